// Expands an argument of `life batch`, which may be a folder or a glob, into the files to render.
import { basename, dirname, join } from "node:path";
import { loadSource } from "../../app/load-source.js";
import { LifeError } from "../../core/errors.js";
import { Scheduler } from "../../core/scheduler.js";
import { isLink, tryStat } from "../../io/files/paths.js";
import { NODE } from "../../io/platform.js";
import {
  expandGlob,
  isGlob,
  normaliseGlob,
  splitGlob,
  type WalkEntry,
  walkFolder,
} from "../../io/read/find-files.js";
import { findSource } from "../../io/sources.js";

export interface FoundInputs {
  paths: string[];
  /** The folder that the argument names, that holds its file, or where its glob starts. */
  root: string;
  /** The entries of a folder that are hidden or are not patterns. */
  leftOut: string[];
}

/** A pattern's file can have any name, so only files with these names are left out unread. */
const NEVER_A_PATTERN =
  /\.(gif|a?png|jpe?g|webp|svg|mp4|webm|pdf|zip|rule|table|tree|colors|icons|md|html?|js|ts|py|lua|sh|r|ya?ml)$|^(readme|licen[cs]e)(\.txt)?$|^thumbs\.db$/i;
/** A file with one of these names is read as a trial, and left out if it is not a pattern. */
const RARELY_A_PATTERN =
  /\.json$|^(readme|licen[cs]e)(?!.*\.(rle|mc|cells|life?|csv|tsv|pbm|gz)$)/is;
/** Such a file is left out unread if it is larger than this. */
const MAX_TRIAL_READ_BYTES = 2 ** 21;

/** Finds the files that are in a folder or match a glob. Any other argument is one input. */
export async function findInputs(argument: string, scheduler: Scheduler): Promise<FoundInputs> {
  const stats = tryStat(argument);
  if (stats?.isDirectory()) {
    const found = await findInFolder(argument, scheduler);
    return requireInputs(found, "the folder has no pattern files", argument);
  }
  const glob = normaliseGlob(argument);
  if (stats || isLink(argument) || !isGlob(glob) || findSource(argument).kind === "words") {
    return { paths: [argument], root: dirname(argument), leftOut: [] };
  }
  const paths = await expandGlob(glob, scheduler);
  const { root } = splitGlob(glob);
  return requireInputs({ paths, root, leftOut: [] }, "no file matches", argument);
}

async function findInFolder(root: string, scheduler: Scheduler): Promise<FoundInputs> {
  const found: FoundInputs = { paths: [], root, leftOut: [] };
  for (const entry of await walkFolder(root, (folder) => !isHidden(folder), scheduler)) {
    const path = join(root, entry.path);
    if (await shouldBeJob(entry, path)) found.paths.push(path);
    else found.leftOut.push(path);
    if (scheduler.due) await scheduler.yield();
  }
  return found;
}

function isHidden(path: string): boolean {
  return basename(path).startsWith(".");
}

/** A folder that cannot be read becomes a job too, so that its failure is in the report. */
async function shouldBeJob({ kind }: WalkEntry, path: string): Promise<boolean> {
  if (kind !== "file") return kind === "unreadable";
  if (isHidden(path) || NEVER_A_PATTERN.test(basename(path))) return false;
  if (!RARELY_A_PATTERN.test(basename(path))) return true;
  if ((tryStat(path)?.size ?? 0) > MAX_TRIAL_READ_BYTES) return false;
  try {
    await loadSource(findSource(path), {}, { ...NODE, scheduler: new Scheduler(NODE.system) });
    return true;
  } catch (error) {
    if (error instanceof LifeError) return false;
    throw error;
  }
}

function requireInputs(found: FoundInputs, problem: string, argument: string): FoundInputs {
  if (found.paths.length === 0)
    throw new LifeError("input", problem, "Check the path.", { file: argument });
  // Without "./", a file named "-" would be taken for standard input.
  return { ...found, paths: found.paths.map((path) => (path === "-" ? "./-" : path)) };
}
