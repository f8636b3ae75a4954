import { findNamedObject } from "../analysis/objects/names.js";
import type { Scheduler } from "../core/scheduler.js";
import { quoted } from "../core/text.js";
import type { RuleFinder } from "../formats/find-rule.js";
import { isApgcode } from "../formats/readers/apgcode.js";

/** Where a pattern comes from. */
export interface Source {
  /**
   * "object" is an object's common name, "words" is text:WORDS, "rle" is rle:CELLS or the empty
   * pattern, and "memory" is text or bytes that a program passed in. "missing" and "folder" are
   * paths with no pattern, which fail when they are loaded. A "comparison" is never loaded, and
   * only names one.
   */
  kind:
    | "file"
    | "bundled"
    | "stdin"
    | "apgcode"
    | "object"
    | "words"
    | "rle"
    | "random"
    | "memory"
    | "missing"
    | "folder"
    | "comparison";
  /** The name that messages and summaries show. */
  input: string;
  /** The file to read, if there is one. */
  path?: string;
  /**
   * The content, if there is nothing to read: an apgcode, words, cells, a program's text, or what
   * was read from a pipe earlier.
   */
  content?: Uint8Array | string;
  /**
   * The name without its folder or extension, which outputs are named after. It comes from the
   * input's name and never from its content.
   */
  stem: string;
  extension: string;
}

/** One of the patterns that come with the package. `id` is its name as it is typed. */
export interface BundledPattern {
  id: string;
  name: string;
  discoverer: string;
  description: string;
}

/** How a platform finds and reads patterns and rule files. */
export interface Sources {
  /**
   * Works out what a user means by a name, such as a path, a bundled pattern or "random". A
   * relative path starts from `base`.
   */
  find(name: string | URL, base?: string): Source;
  /** Reads a source that has no `content`. */
  read(source: Source, scheduler: Scheduler): Promise<Uint8Array>;
  readFont(path: string): Promise<Uint8Array>;
  /** Gives the rule files that the source's pattern may name. `rulePath` lists more folders. */
  ruleFiles(source: Source, rulePath: string[] | undefined, scheduler?: Scheduler): RuleFinder;
  bundledNames(): string[];
  /** What to tell a user whose pattern is not found. */
  missingRemedy: string;
}

/** The stem of a source that has no name. */
export const UNNAMED_STEM = "pattern";

const WORDS_SOURCE = /^text:(.*)$/s;
/** The closing ! may be left out, since a shell may act on it. */
const RLE_SOURCE = /^rle:(.*?)!?$/s;
/** An apgcode can be longer than a file name may be, so its stem is cut to this length. */
const MAX_STEM_LENGTH = 100;

/**
 * Recognises the names that need no file: random, empty, an apgcode, an object's name, rle:CELLS
 * and text:WORDS.
 */
export function parseGeneratedSource(input: string): Source | undefined {
  if (input === "random") return { kind: "random", input, stem: input, extension: "" };
  if (input === "empty")
    return { kind: "rle", input, content: "x = 0, y = 0\n!", stem: input, extension: "" };
  const cells = RLE_SOURCE.exec(input)?.[1];
  if (cells !== undefined)
    return { kind: "rle", input, content: `${cells}!`, stem: UNNAMED_STEM, extension: "" };
  if (isApgcode(input))
    return {
      kind: "apgcode",
      input,
      content: input,
      stem: input.slice(0, MAX_STEM_LENGTH),
      extension: "",
    };
  const words = WORDS_SOURCE.exec(input)?.[1];
  if (words !== undefined)
    return { kind: "words", input, content: words, stem: slugify(words), extension: "text" };
  const object = findNamedObject(input);
  return object && { kind: "object", input, content: object.code, stem: object.id, extension: "" };
}

/** The source of a pattern that is given whole, by a program or in a Markdown fence. */
export function createMemorySource(content: string | Uint8Array): Source {
  return { kind: "memory", input: UNNAMED_STEM, content, stem: UNNAMED_STEM, extension: "" };
}

/**
 * Makes a stem from words. It keeps only letters and digits, joined by dashes, so that no words can
 * make a path. It is cut to half the usual length, since a letter may take four bytes.
 */
export function slugify(words: string): string {
  const letters = Array.from(words.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)?.join("-") ?? "text");
  return letters.slice(0, MAX_STEM_LENGTH / 2).join("");
}

/** Gives a path's last part. The path may have been written on another system. */
export function baseNameOf(path: string): string {
  return path.split(/[/\\]/).at(-1)!;
}

/** A compressed file keeps both parts of its extension, as in "rle.gz". */
export function splitFileName(name: string): { stem: string; extension: string } {
  const [, stem = "", extension = ""] = /^(.+?)(?:\.((?:[^.]+\.)?gz|[^.]+))?$/is.exec(name) ?? [];
  // As a folder's name in an output, ".." would lead out of the output's folder.
  return { stem: /^\.*$/.test(stem) ? UNNAMED_STEM : stem, extension };
}

/** The name that errors and warnings give for the source. */
export function errorPlaceOf({ kind, input }: Source): { file: string } {
  if (kind === "words" || (kind === "rle" && input !== "empty")) return { file: quoted(input) };
  return { file: kind === "stdin" ? "<stdin>" : input };
}
