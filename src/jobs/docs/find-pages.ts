// Expands the arguments of `life docs`, which may be files, folders or globs, into Markdown pages.
import { basename, dirname, join } from "node:path";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { checkStaysInside, staysInside, toRealPath } from "../../io/confine.js";
import { isLink, tryStat } from "../../io/files/paths.js";
import { expandGlob, isGlob, normaliseGlob, walkFolder } from "../../io/read/find-files.js";
import { RECORD_NAME } from "./made-images.js";

const MARKDOWN = /\.(md|markdown|mdx)$/i;

export interface FoundPages {
  /** Each page is listed once, by its real path from the working folder. */
  paths: string[];
  /** The pages' folders, and any whose last page has gone and left its images behind. */
  folders: string[];
}

export async function findPages(inputs: string[], scheduler: Scheduler): Promise<FoundPages> {
  const files: string[] = [];
  for (const input of inputs) files.push(...(await expandArgument(input, scheduler)).sort());
  // One folder may have none, since a shell's docs/* lists the folder of images too.
  if (files.length === 0) throw noPagesError("the folder has no Markdown pages", inputs[0]!);
  const paths = new Set<string>();
  const folders = new Set<string>();
  for (const file of files) {
    const isInside = staysInside(file);
    // A page that leads outside keeps the path that it was found by, for the error that it will
    // get.
    const path = isInside ? toRealPath(file) : file;
    if (basename(path) !== RECORD_NAME) paths.add(path);
    if (isInside) folders.add(dirname(path));
  }
  return { paths: [...paths], folders: [...folders] };
}

/** Lists the working folder's pages, those in hidden folders such as .github too. */
export async function listAllPages(scheduler: Scheduler): Promise<string[]> {
  const files = await listFiles(".", (folder) => !isDependency(folder), scheduler);
  return files
    .filter((path) => MARKDOWN.test(path) && staysInside(path) && tryStat(path))
    .map(toRealPath);
}

async function expandArgument(argument: string, scheduler: Scheduler): Promise<string[]> {
  const stats = tryStat(argument);
  if (stats?.isDirectory()) {
    checkStaysInside(argument);
    const isWanted = (path: string) => !isDependency(path) && !basename(path).startsWith(".");
    return (await listFiles(argument, isWanted, scheduler)).filter(
      (path) => (MARKDOWN.test(path) && isWanted(path)) || basename(path) === RECORD_NAME,
    );
  }
  const glob = normaliseGlob(argument);
  // A page that is missing is reported when it is read, and the others go on.
  if (stats || isLink(argument) || !isGlob(glob)) return [argument];
  const pages = (
    await expandGlob(glob, scheduler, (folder) => !isDependency(folder) && staysInside(folder))
  ).filter((path) => MARKDOWN.test(path));
  if (pages.length === 0) throw noPagesError("no Markdown page matches", argument);
  return pages;
}

async function listFiles(
  root: string,
  isWanted: (folder: string) => boolean,
  scheduler: Scheduler,
): Promise<string[]> {
  const shouldEnter = (folder: string) => isWanted(folder) && staysInside(join(root, folder));
  const entries = await walkFolder(root, shouldEnter, scheduler);
  return entries.flatMap(({ path, kind }) => (kind === "file" ? join(root, path) : []));
}

function isDependency(folder: string): boolean {
  return basename(folder) === "node_modules";
}

function noPagesError(problem: string, argument: string): LifeError {
  return new LifeError("input", problem, "Check the path.", { file: argument });
}
