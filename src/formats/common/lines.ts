// Splits a text into lines, and tells comment lines from the others.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import type { FileHead } from "./reader.js";

/** A `FileHead` holds at most this many comments, and as many other lines. */
const MAX_HEAD_LINES = 50;
/** Each line of a `FileHead` is cut to this many characters. */
const MAX_HEAD_LINE_LENGTH = 1000;

export interface Line {
  text: string;
  /** The first line is number 1. */
  number: number;
  /** Where the line starts in the whole text. */
  offset: number;
}

/**
 * Yields the lines without their line feeds and carriage returns. They come one at a time because a
 * large file may have millions.
 */
export function* splitLines(text: string): Generator<Line, undefined> {
  for (let offset = 0, number = 1; offset < text.length; number++) {
    const end = findLineEnd(text, offset);
    let textEnd = end;
    while (textEnd > offset && text[textEnd - 1] === "\r") textEnd--;
    yield { text: text.slice(offset, textEnd), number, offset };
    offset = end + 1;
  }
}

/** Returns the offset of the next line feed, or the text's length if there is none. */
export function findLineEnd(text: string, from: number): number {
  const found = text.indexOf("\n", from);
  return found < 0 ? text.length : found;
}

export function countLineBreaks(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = findLineEnd(text, from); at < to; at = findLineEnd(text, at + 1)) count++;
  return count;
}

export function isComment(trimmedLine: string): boolean {
  // "#.." is a drawing's row with the wrong sign for a cell, and must not vanish as a comment.
  return (
    trimmedLine.startsWith("!") ||
    (trimmedLine.startsWith("#") && !/^#+[.O*][#.O*]+$/.test(trimmedLine.slice(0, 200)))
  );
}

export function readFileHead(text: string): FileHead {
  const head: FileHead = { comments: [], body: [] };
  for (const line of splitLines(text)) {
    const trimmed = line.text.trim().slice(0, MAX_HEAD_LINE_LENGTH);
    const list = isComment(trimmed) ? head.comments : head.body;
    if (trimmed !== "" && list.length < MAX_HEAD_LINES) list.push(trimmed);
    if (head.body.length === MAX_HEAD_LINES) break;
  }
  return head;
}

/** Makes the error for the character at offset `at`. `where` is a phrase such as "the RLE". */
export function unexpectedCharacter(
  text: string,
  at: number,
  where: string,
  remedy: string,
): LifeError {
  const character = String.fromCodePoint(text.codePointAt(at) ?? 0x20);
  return new LifeError("input", `unexpected ${quoted(character)} in ${where}`, remedy);
}
