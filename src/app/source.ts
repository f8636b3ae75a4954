import type { Scheduler } from "../core/scheduler.js";
import { quoted } from "../core/text.js";
import type { RuleFinder } from "../formats/find-rule.js";
import { isApgcode } from "../formats/readers/apgcode.js";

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

/** How a platform finds and reads patterns and rule files. */
export interface Sources {
  /** Works out what a user means by a name, such as a path, a bundled pattern or "random". */
  find(name: string | URL): Source;
  /** Reads a source that has no `content`. */
  read(source: Source, scheduler: Scheduler): Promise<Uint8Array>;
  /** Gives the rule files that the source's pattern may name. `rulePath` lists more folders. */
  ruleFiles(source: Source, rulePath: string[] | undefined, scheduler?: Scheduler): RuleFinder;
  bundledNames(): string[];
  /** What to tell a user whose pattern is not found. */
  missingRemedy: string;
}

const WORDS = /^text:(.*)$/s;
const LONGEST_STEM = 100;

/** Recognises the names that say all there is to a pattern: "random", an apgcode and "text:WORDS". */
export function parseGeneratedSource(input: string): Source | undefined {
  if (input === "random") return { kind: "random", input, stem: input, extension: "" };
  if (isApgcode(input))
    return {
      kind: "apgcode",
      input,
      content: input,
      stem: input.slice(0, LONGEST_STEM),
      extension: "",
    };
  const words = WORDS.exec(input)?.[1];
  if (words === undefined) return undefined;
  return { kind: "words", input, content: words, stem: stemOf(words), extension: "text" };
}

/** Only letters, digits and dashes, so that no words can make a path. They may take four bytes each. */
function stemOf(words: string): string {
  const letters = Array.from(words.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)?.join("-") ?? "text");
  return letters.slice(0, LONGEST_STEM / 2).join("");
}

export function splitFileName(name: string): { stem: string; extension: string } {
  const [, stem = "", extension = ""] = /^(.+?)(?:\.((?:[^.]+\.)?gz|[^.]+))?$/is.exec(name) ?? [];
  // As a folder's name in an output, ".." would lead out of the output's folder.
  return { stem: /^\.*$/.test(stem) ? "pattern" : stem, extension };
}

export function errorPlaceOf({ kind, input }: Source): { file: string } {
  if (kind === "words") return { file: quoted(input) };
  return { file: kind === "stdin" ? "<stdin>" : input };
}
