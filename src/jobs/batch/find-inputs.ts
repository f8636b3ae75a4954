import { basename, dirname, join } from "node:path";
import { loadSource } from "../../app/load.js";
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

/** What one argument of a batch stands for. */
export interface FoundInputs {
  paths: string[];
  /** The folder that the argument named or started from. */
  root: string;
  /** What a folder holds besides patterns. */
  leftOut: string[];
}

/** A pattern's file can have any name, so only these names are left out unread. */
const NEVER =
  /\.(gif|a?png|jpe?g|webp|svg|mp4|webm|pdf|zip|rule|table|tree|colors|icons|md|html?|js|ts|py|lua|sh|r|ya?ml)$|^(readme|licen[cs]e)(\.txt)?$|^thumbs\.db$/i;
/** These are seldom patterns. They are read first, and left out if that fails. */
const DOUBTFUL = /\.json$|^(readme|licen[cs]e)(?!.*\.(rle|mc|cells|life?|csv|tsv|pbm|gz)$)/is;
const LARGEST_DOUBTFUL = 2 ** 21;

/** The files in a folder or matching a glob. Any other argument is taken as one input. */
export async function findInputs(argument: string, scheduler: Scheduler): Promise<FoundInputs> {
  const stats = tryStat(argument);
  if (stats?.isDirectory()) {
    return unlessEmpty(
      await inFolder(argument, scheduler),
      "the folder has no pattern files",
      argument,
    );
  }
  const glob = normaliseGlob(argument);
  if (stats || isLink(argument) || !isGlob(glob) || findSource(argument).kind === "words") {
    return { paths: [argument], root: dirname(argument), leftOut: [] };
  }
  const paths = await expandGlob(glob, scheduler);
  return unlessEmpty(
    { paths, root: splitGlob(glob).root, leftOut: [] },
    "no file matches",
    argument,
  );
}

async function inFolder(root: string, scheduler: Scheduler): Promise<FoundInputs> {
  const found: FoundInputs = { paths: [], root, leftOut: [] };
  for (const entry of await walkFolder(root, (folder) => !isHidden(folder), scheduler)) {
    const path = join(root, entry.path);
    ((await isJob(entry, path)) ? found.paths : found.leftOut).push(path);
    if (scheduler.due) await scheduler.yield();
  }
  return found;
}

function isHidden(path: string): boolean {
  return basename(path).startsWith(".");
}

/** A folder that cannot be read is a job too, so that it fails in the report like any other. */
async function isJob({ kind }: WalkEntry, path: string): Promise<boolean> {
  if (kind !== "file") return kind === "unreadable";
  if (isHidden(path) || NEVER.test(basename(path))) return false;
  if (!DOUBTFUL.test(basename(path))) return true;
  if ((tryStat(path)?.size ?? 0) > LARGEST_DOUBTFUL) return false;
  try {
    await loadSource(findSource(path), {}, { ...NODE, scheduler: new Scheduler(NODE.system) });
    return true;
  } catch (error) {
    if (error instanceof LifeError) return false;
    throw error;
  }
}

function unlessEmpty(found: FoundInputs, problem: string, argument: string): FoundInputs {
  if (found.paths.length === 0)
    throw new LifeError("input", problem, "Check the path.", { file: argument });
  // Without "./", a file named "-" would be taken for standard input.
  return { ...found, paths: found.paths.map((path) => (path === "-" ? "./-" : path)) };
}
