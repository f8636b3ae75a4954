// Lists the files that an argument of a batch stands for: those in a folder, or those that match a
// glob.
import { type Dirent, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { braceExpand, Minimatch, unescape } from "minimatch";
import type { Scheduler } from "../../core/scheduler.js";
import { resolveRealPath, tryStat } from "../files/paths.js";

/** Braces alone make a glob, and a leading # or ! is ordinary text. */
const GLOB_OPTIONS = { magicalBraces: true, nocomment: true, nonegate: true };

export interface WalkEntry {
  /** The path is relative to the root of the walk, and has / between its names on every system. */
  path: string;
  /**
   * A dangling link counts as a `file`. A `special` entry is a device, a pipe or a socket. The
   * other two are folders: one that could not be read, and one that the caller chose not to enter.
   */
  kind: "file" | "special" | "unreadable" | "skipped";
}

/**
 * Lists everything below a folder, following links. No glob library is used for this, because they
 * pass over a dangling link or an unreadable folder in silence, and a batch must report both.
 */
export async function walkFolder(
  root: string,
  shouldEnter: (path: string) => boolean,
  scheduler: Scheduler,
): Promise<WalkEntry[]> {
  const found: WalkEntry[] = [];
  async function visit(folder: string, ancestors: string[]): Promise<void> {
    const real = resolveRealPath(join(root, folder));
    // A link back to an enclosing folder would make the walk endless.
    if (ancestors.includes(real)) return;
    let entries: Dirent[];
    try {
      entries = readdirSync(real, { withFileTypes: true });
    } catch {
      found.push({ path: folder, kind: "unreadable" });
      return;
    }
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      const target = entry.isSymbolicLink() ? tryStat(join(real, entry.name)) : entry;
      if (!target?.isDirectory())
        found.push({ path, kind: !target || target.isFile() ? "file" : "special" });
      else if (shouldEnter(path)) await visit(path, [...ancestors, real]);
      else found.push({ path, kind: "skipped" });
      if (scheduler.due) await scheduler.yield();
    }
  }
  await visit("", []);
  return found;
}

/**
 * Rewrites an argument in minimatch's syntax. On Windows a backslash separates folders, and escapes
 * nothing.
 */
export function normaliseGlob(argument: string, platform = process.platform): string {
  const slashed = platform === "win32" ? argument.replaceAll("\\", "/") : argument;
  // (a|b) is a choice, as in zsh. Other brackets are text, as in "dl (1)".
  return slashed.replace(/(?<![@?*+!\\])\((?=[^()]*\|)/g, "@(");
}

export function isGlob(glob: string): boolean {
  return new Minimatch(glob, GLOB_OPTIONS).hasMagic();
}

/**
 * Splits a glob into the folder that it starts from, which is empty or ends in a slash, and the
 * rest. The name of an existing folder is taken as text even if it looks like a glob, as "dl [1]"
 * does.
 */
export function splitGlob(glob: string): { root: string; rest: string } {
  const parts = glob.split("/");
  let root = "";
  while (parts.length > 1) {
    const part = parts[0]!;
    const isExistingFolder = tryStat(`${root}${part}/`)?.isDirectory();
    if (!isExistingFolder && (isGlob(part) || /(?<!\\)\{/.test(part))) break;
    root += `${isExistingFolder ? part : unescape(part)}/`;
    parts.shift();
  }
  return { root, rest: parts.join("/") };
}

/** Lists the files that match, and any unreadable folder that might have held a match. */
export async function expandGlob(
  glob: string,
  scheduler: Scheduler,
  mayEnter: (folder: string) => boolean = () => true,
): Promise<string[]> {
  const found: string[][] = [];
  const start = splitGlob(glob);
  for (const choice of braceExpand(start.rest)) {
    const { root, rest } = splitGlob(start.root + posix.normalize(choice).replace(/\/$/, ""));
    if (!tryStat(root || ".")?.isDirectory()) continue;
    const matcher = new Minimatch(rest, GLOB_OPTIONS);
    const depth = rest.includes("**") ? Infinity : rest.split("/").length;
    const mayHoldMatch = (folder: string) =>
      folder.split("/").length < depth &&
      matcher.match(folder, true) &&
      mayEnter(join(root, folder));
    const entries = await walkFolder(root, mayHoldMatch, scheduler);
    const matches = entries.filter(
      ({ path, kind }) => kind === "unreadable" || (kind === "file" && matcher.match(path)),
    );
    found.push(matches.map(({ path }) => join(root, path)));
  }
  return found.flat();
}
