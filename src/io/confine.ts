// Keeps reads and writes inside the working folder. `life docs` needs this, because its pages may
// come from a stranger's pull request, and so may the links beside them.
import { dirname, isAbsolute, relative, sep } from "node:path";
import type { Source, Sources } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import type { RuleFile } from "../formats/rule-text.js";
import { foldFileName, isLink, isStream, resolveRealPath } from "./files/paths.js";
import type { Stamps } from "./files/stamps.js";

/** Says whether the path is outside the working folder by its text alone, following no link. */
export function isLexicallyOutside(path: string): boolean {
  const way = relative(".", path);
  return isAbsolute(way) || way.split(sep)[0] === "..";
}

/** Gives the way from the working folder to where the path leads, once its links are followed. */
export function toRealPath(path: string): string {
  return relative(".", resolveRealPath(path));
}

/** Says whether the path stays in the working folder once its links are followed. */
export function staysInside(path: string): boolean {
  const real = toRealPath(path);
  if (isLexicallyOutside(real)) return false;
  const names = real.split(sep);
  // A checkout keeps its credentials and its hooks in .git.
  if (names.some((name) => foldFileName(name) === ".git")) return false;
  // Links that go too deep to resolve are still in the path, and might lead anywhere.
  return !names.some((_, at) => isLink(names.slice(0, at + 1).join(sep)));
}

export function checkStaysInside(path: string): void {
  const place = { file: path };
  if (!staysInside(path)) {
    const problem = "this path leads out of the folder that life docs was started in, or into .git";
    const remedy = "Use a file in that folder, or start from a folder that holds this one.";
    throw new LifeError("input", problem, remedy, place);
  }
  if (isStream(path))
    throw new LifeError("input", "life docs uses no pipe or device", "Use a plain file.", place);
}

/**
 * Gives sources that refuse any file outside the working folder, other than the `trustedPaths`.
 * Each file that they do use is added to `stamps`.
 */
export function confineSources(sources: Sources, trustedPaths: string[], stamps: Stamps): Sources {
  function checkFolder(path: string): void {
    if (!trustedPaths.includes(path)) checkStaysInside(path);
  }

  /** Rule files are looked for beside a file, so its folder is checked too. */
  function useFile(path: string): void {
    if (!trustedPaths.includes(path)) [path, dirname(path)].forEach(checkStaysInside);
    stamps.add(path);
  }

  /** A missing file is checked too, so that no error tells what exists outside. */
  function useSource(source: Source): Source {
    if (source.kind !== "bundled" && source.path !== undefined) useFile(source.path);
    return source;
  }

  /** The finder has already refused any link that leads out of the folder that it searched. */
  function stampRule<File extends RuleFile>(file: File): File {
    stamps.add(file.path);
    if (file.colours) stampRule(file.colours);
    return file;
  }

  return {
    ...sources,
    find: (name, base) => useSource(sources.find(name, base)),
    read: (source, scheduler) => sources.read(useSource(source), scheduler),
    readFont(path) {
      useFile(path);
      return sources.readFont(path);
    },
    ruleFiles(source, rulePath, scheduler) {
      rulePath?.forEach(checkFolder);
      const finder = sources.ruleFiles(useSource(source), rulePath, scheduler);
      return {
        findByPath(path) {
          useFile(path);
          return stampRule(finder.findByPath(path));
        },
        findByName: (name) =>
          finder
            .findByName(name)
            .filter(({ isFromGolly }) => !isFromGolly)
            .map(stampRule),
      };
    },
  };
}
