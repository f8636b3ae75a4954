import { join, posix } from "node:path";
import { braceExpand, Minimatch, unescape } from "minimatch";
import type { Pacer } from "../core/pacer.js";
import { statOf } from "./stat.js";
import { walk } from "./walk.js";

const SYNTAX = { magicalBraces: true, nocomment: true, nonegate: true };

/**
 * Rewrites an argument in minimatch's syntax. On Windows a backslash parts folders and escapes
 * nothing.
 */
export function portableGlob(argument: string, platform = process.platform): string {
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
    const isItself = statOf(`${root}${part}/`)?.isDirectory();
    if (!isItself && (isGlob(part) || /(?<!\\)\{/.test(part))) break;
    root += `${isItself ? part : unescape(part)}/`;
    parts.shift();
  }
  return { root, rest: parts.join("/") };
}

/** The files that match, and any folder that could hold one and cannot be read. */
export async function pathsMatching(glob: string, pacer: Pacer): Promise<string[]> {
  const found: string[][] = [];
  const start = splitGlob(glob);
  for (const choice of braceExpand(start.rest)) {
    const { root, rest } = splitGlob(start.root + posix.normalize(choice).replace(/\/$/, ""));
    if (!statOf(root || ".")?.isDirectory()) continue;
    const matcher = new Minimatch(rest, SYNTAX);
    const depth = rest.includes("**") ? Infinity : rest.split("/").length;
    const mayHoldOne = (folder: string) =>
      folder.split("/").length < depth && matcher.match(folder, true);
    const entries = await walk(root, mayHoldOne, pacer);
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
