import { dirname, join } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { LifeError } from "../core/errors.js";
import { statOf } from "./stat.js";

/** An input, and the folder that its argument named or started from. */
export interface Found {
  argument: string;
  root: string;
}

/** Formats go by content, so a folder's files are all tried but those that plainly are not patterns. */
const NOT_PATTERNS =
  /\.(gif|png|jpe?g|webp|svg|mp4|pdf|zip|md|json|html?|js|ts|py|lua|sh|r|ya?ml)$|(^|\/)(readme|licen[cs]e|thumbs\.db)[^/]*$/i;

/** The files in a folder or matching a glob, in a fixed order. Anything else stands for itself. */
export function findInputs(argument: string): Found[] {
  const stats = statOf(argument);
  if (stats?.isDirectory()) {
    const files = filesMatching("**", argument).filter((file) => !NOT_PATTERNS.test(file));
    return inFolder(argument, files, `the folder has no pattern files`, argument);
  }
  if (stats || !isDynamicPattern(argument)) return [{ argument, root: dirname(argument) }];

  const parts = argument.split("/");
  const firstWild = parts.findIndex((part) => part !== "" && isDynamicPattern(part));
  const root = firstWild <= 0 ? "." : parts.slice(0, firstWild).join("/") || "/";
  const files = filesMatching(parts.slice(Math.max(0, firstWild)).join("/"), root);
  return inFolder(root, files, "no file matches", argument);
}

function filesMatching(glob: string, folder: string): string[] {
  return globSync(glob, { cwd: folder, expandDirectories: false }).sort();
}

function inFolder(root: string, files: string[], problem: string, argument: string): Found[] {
  if (files.length === 0)
    throw new LifeError("input", problem, "Check the path.", { file: argument });
  // Without "./", a file named "-" would be taken for standard input.
  return files.map((file) => ({ argument: join(root, file).replace(/^-$/, "./-"), root }));
}
