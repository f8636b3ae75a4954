import { basename, isAbsolute, join } from "node:path";
import { quoted } from "../core/text.js";
import { isApgcode } from "../formats/apgcode.js";
import { bundledPath } from "../io/package-files.js";
import { isLink, statOf } from "../io/stat.js";

/** Where a pattern comes from. */
export interface Source {
  kind:
    | "file"
    | "bundled"
    | "stdin"
    | "apgcode"
    | "words"
    | "random"
    | "memory"
    | "missing"
    | "folder"
    | "comparison";
  /** As messages and summaries show it. */
  input: string;
  /** The file to read, if there is one. */
  path?: string;
  /** What needs no reading: an apgcode, words, a program's text, or what came down a pipe earlier. */
  content?: Uint8Array | string;
  /** For naming outputs. It comes from the input's name and never from its content. */
  stem: string;
  extension: string;
}

const WORDS = /^text:(.*)$/s;
const LONGEST_STEM = 100;

/** A file wins over any other meaning of its name. Relative paths start from `base`. */
export function sourceOf(argument: string, base = ""): Source {
  if (argument === "-") return { kind: "stdin", input: "-", stem: "stdin", extension: "" };
  const path = base === "" || isAbsolute(argument) ? argument : join(base, argument);
  const stats = statOf(path);
  const named = nameParts(argument);
  if (stats ? !stats.isDirectory() : isLink(path))
    return { kind: "file", input: path, path, ...named };

  const bundled = bundledPath(argument);
  if (bundled) return { kind: "bundled", input: argument, path: bundled, ...nameParts(bundled) };
  if (argument === "random") return { kind: "random", input: argument, ...named };
  if (isApgcode(argument)) {
    const stem = argument.slice(0, LONGEST_STEM);
    return { kind: "apgcode", input: argument, content: argument, stem, extension: "" };
  }
  const words = WORDS.exec(argument)?.[1];
  if (words !== undefined)
    return {
      kind: "words",
      input: argument,
      content: words,
      stem: stemOf(words),
      extension: "text",
    };
  return { kind: stats ? "folder" : "missing", input: path, path, ...named };
}

/** Only letters, digits and dashes, so that no words can make a path. They may take four bytes each. */
function stemOf(words: string): string {
  const letters = Array.from(words.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)?.join("-") ?? "text");
  return letters.slice(0, LONGEST_STEM / 2).join("");
}

function nameParts(path: string): { stem: string; extension: string } {
  const [, stem = "", extension = ""] =
    /^(.+?)(?:\.((?:[^.]+\.)?gz|[^.]+))?$/is.exec(basename(path)) ?? [];
  // As a folder's name in an output, ".." would lead out of the output's folder.
  return { stem: /^\.*$/.test(stem) ? "pattern" : stem, extension };
}

export function placeOf({ kind, input }: Source): { file: string } {
  if (kind === "words") return { file: quoted(input) };
  return { file: kind === "stdin" ? "<stdin>" : input };
}
