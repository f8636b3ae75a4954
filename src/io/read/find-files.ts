import { type Dirent, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { braceExpand, Minimatch, unescape } from "minimatch";
import type { Scheduler } from "../../core/scheduler.js";
import { resolveRealPath, tryStat } from "../files/paths.js";

export interface WalkEntry {
  /** From the walk's root, with / between the names on every system. */
  path: string;
  /** A link that leads nowhere counts as a file. `closed` is a folder that was not entered. */
  kind: "file" | "special" | "unreadable" | "closed";
}

/**
 * Everything below a folder, through links. The glob libraries pass over a dangling link and an
 * unreadable folder without a word, and a batch must report both.
 */
export async function walkFolder(
  root: string,
  enters: (path: string) => boolean,
  scheduler: Scheduler,
): Promise<WalkEntry[]> {
  const found: WalkEntry[] = [];
  async function visit(folder: string, above: string[]): Promise<void> {
    const real = resolveRealPath(join(root, folder));
    if (above.includes(real)) return;
    let entries: Dirent[];
    try {
      entries = readdirSync(real, { withFileTypes: true });
    } catch {
      return void found.push({ path: folder, kind: "unreadable" });
    }
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      const what = entry.isSymbolicLink() ? tryStat(join(real, entry.name)) : entry;
      if (!what?.isDirectory())
        found.push({ path, kind: !what || what.isFile() ? "file" : "special" });
      else if (enters(path)) await visit(path, [...above, real]);
      else found.push({ path, kind: "closed" });
      if (scheduler.due) await scheduler.yield();
    }
  }
  await visit("", []);
  return found;
}

const SYNTAX = { magicalBraces: true, nocomment: true, nonegate: true };

/**
 * Rewrites an argument in minimatch's syntax. On Windows a backslash parts folders and escapes
 * nothing.
 */
export function normaliseGlob(argument: string, platform = process.platform): string {
  const slashed = platform === "win32" ? argument.replaceAll("\\", "/") : argument;
  // (a|b) is a choice, as in zsh. Other brackets are text, as in "dl (1)".
  return slashed.replace(/(?<![@?*+!\\])\((?=[^()]*\|)/g, "@(");
}

export function isGlob(glob: string): boolean {
  return new Minimatch(glob, SYNTAX).hasMagic();
}

/**
 * The folder that a glob starts from, empty or ending in a slash, and the rest. The name of a
 * folder that exists is taken as text, even if it looks like a glob, as "dl [1]" does.
 */
export function splitGlob(glob: string): { root: string; rest: string } {
  const parts = glob.split("/");
  let root = "";
  while (parts.length > 1) {
    const part = parts[0]!;
    const isItself = tryStat(`${root}${part}/`)?.isDirectory();
    if (!isItself && (isGlob(part) || /(?<!\\)\{/.test(part))) break;
    root += `${isItself ? part : unescape(part)}/`;
    parts.shift();
  }
  return { root, rest: parts.join("/") };
}

/** The files that match, and any folder that could hold one and cannot be read. */
export async function expandGlob(glob: string, scheduler: Scheduler): Promise<string[]> {
  const found: string[][] = [];
  const start = splitGlob(glob);
  for (const choice of braceExpand(start.rest)) {
    const { root, rest } = splitGlob(start.root + posix.normalize(choice).replace(/\/$/, ""));
    if (!tryStat(root || ".")?.isDirectory()) continue;
    const matcher = new Minimatch(rest, SYNTAX);
    const depth = rest.includes("**") ? Infinity : rest.split("/").length;
    const mayHoldOne = (folder: string) =>
      folder.split("/").length < depth && matcher.match(folder, true);
    const entries = await walkFolder(root, mayHoldOne, scheduler);
    found.push(
      entries
        .filter(
          ({ path, kind }) => kind === "unreadable" || (kind === "file" && matcher.match(path)),
        )
        .map(({ path }) => join(root, path)),
    );
  }
  return found.flat();
}
