// Finds and reads the patterns that come from a bundled file, a file of the user's or a pipe.
import { basename, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseGeneratedSource, type Source, type Sources, splitFileName } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import { READ_COST_PER_BYTE } from "../formats/decode.js";
import { isLink, tryStat } from "./files/paths.js";
import { findBundledFile, listBundledNames } from "./package-files.js";
import { readFile, readInput, readStandardInput } from "./read/input.js";
import { createRuleFinder } from "./read/rule-files.js";

export const NODE_SOURCES: Sources = {
  find: (name, base) => findSource(name instanceof URL ? toPath(name) : name, base),
  read: readSource,
  readFont,
  ruleFiles: ({ kind, path }, rulePath = [], scheduler) =>
    createRuleFinder(kind === "file" ? [dirname(path!), ...rulePath] : rulePath, scheduler),
  bundledNames: listBundledNames,
  missingRemedy: "Check the path, or see the bundled patterns with: life list",
};

/** A file wins over any other meaning of its name. A relative path starts from `base`. */
export function findSource(argument: string, base = ""): Source {
  if (argument === "-") return { kind: "stdin", input: "-", stem: "stdin", extension: "" };
  const path = base === "" || isAbsolute(argument) ? argument : join(base, argument);
  const stats = tryStat(path);
  const names = splitFileName(basename(argument));
  if (stats ? !stats.isDirectory() : isLink(path))
    return { kind: "file", input: path, path, ...names };

  const bundled = findBundledFile(argument);
  if (bundled)
    return { kind: "bundled", input: argument, path: bundled, ...splitFileName(basename(bundled)) };
  const kind = stats ? "folder" : "missing";
  return parseGeneratedSource(argument) ?? { kind, input: path, path, ...names };
}

async function readSource(source: Source, scheduler: Scheduler): Promise<Uint8Array> {
  const { path, input } = source;
  const stats = path === undefined ? undefined : tryStat(path);
  if (stats?.isFile()) {
    if (stats.size <= LIMITS.inputBytes) scheduler.expectCost(stats.size * READ_COST_PER_BYTE);
    return readInput(path!, input);
  }
  // A pipe can be read only once, and heavy work starts again on a worker. So its bytes are kept.
  const bytes = await (path === undefined ? readStandardInput() : readInput(path, input));
  source.content = bytes;
  return bytes;
}

async function readFont(file: string): Promise<Uint8Array> {
  const stats = tryStat(file);
  if (stats?.isFile() && stats.size <= LIMITS.fontBytes) return readFile(file);
  if (!stats?.isFile()) {
    const remedy = "Give the path of a TTF, an OTF or a TTC file, and not a font's name.";
    throw new LifeError("io", "no such font file", remedy, { file });
  }
  const problem = `the font is over the limit of ${LIMITS.fontBytes / 2 ** 20} MB`;
  throw new LifeError("limit", problem, "Give a smaller one.", { file });
}

function toPath(url: URL): string {
  try {
    return fileURLToPath(url);
  } catch {
    const remedy = "Give a path or a local file: URL. Pass what you download to parsePattern.";
    throw new LifeError("usage", `${url.href} is not a file on this machine`, remedy);
  }
}
