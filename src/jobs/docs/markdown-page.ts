// Reads a Markdown page, and saves it with some parts replaced and every other byte as it was.
import { dirname } from "node:path";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { bytesToText } from "../../formats/decode.js";
import { checkStaysInside } from "../../io/confine.js";
import { readFile, readInput } from "../../io/read/input.js";
import { replaceFile } from "../../io/write/staged-file.js";
import type { Span } from "../markdown/markers.js";

/** Replaces a span of the page's bytes by this text. */
export interface Edit extends Span {
  text: string;
}

/** A page that does not match this has no marker, and need not be parsed. */
const POSSIBLE_MARKER = /(?:<!--|```|~~~)[\s>]*\/?life/;

export class MarkdownPage {
  readonly folder: string;

  /**
   * `text` has one character for each byte. Markdown's structure is all ASCII, so it parses the
   * same that way, and bytes that are not valid UTF-8 survive.
   */
  private constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.folder = dirname(path);
  }

  static async read(path: string): Promise<MarkdownPage> {
    checkStaysInside(path);
    return new MarkdownPage(path, Buffer.from(await readInput(path)).toString("latin1"));
  }

  /** Throws if the page seems to have blocks, and cannot be parsed. */
  mayHaveBlocks(): boolean {
    if (!POSSIBLE_MARKER.test(this.text.replaceAll("\0", ""))) return false;
    if (!POSSIBLE_MARKER.test(this.text))
      throw new LifeError("input", "this page is in UTF-16", "Save it as UTF-8.");
    if (this.text.length <= LIMITS.markdownBytes) return true;
    const problem = `the page is over the limit of ${LIMITS.markdownBytes / 2 ** 20} MB`;
    throw new LifeError(
      "limit",
      problem,
      "Keep a large pattern in a file, and name it in a comment.",
    );
  }

  /** The edits must be in the page's order. */
  withEdits(edits: Edit[]): MarkdownPage {
    let done = 0;
    const pieces = edits.map(({ start, end, text }) => {
      const kept = this.text.slice(done, start);
      done = end;
      return kept + Buffer.from(text).toString("latin1");
    });
    return new MarkdownPage(this.path, pieces.join("") + this.text.slice(done));
  }

  /** Replaces the file in one step, unless it is no longer as it was when `old` was read. */
  saveOver(old: MarkdownPage): void {
    replaceFile(this.path, Buffer.from(this.text, "latin1"), () => {
      checkStaysInside(this.path);
      if (Buffer.from(readFile(this.path)).toString("latin1") === old.text) return;
      const problem = "the page was edited while its images were made, so it is left alone";
      throw new LifeError("io", problem, "Run life docs again.");
    });
  }
}

/** Turns a part of a page's text into the text that the user sees, with its lines ending in LF. */
export function decodePart(part: string): string {
  return bytesToText(Buffer.from(part, "latin1")).replace(/\r\n?/g, "\n");
}
