import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import type { FileHead } from "./reader.js";

export interface Line {
  text: string;
  /** From 1. */
  number: number;
  /** Where the line starts in the whole text. */
  offset: number;
}

/** One at a time, since a large file may have millions, and without their carriage returns. */
export function* splitLines(text: string): Generator<Line, undefined> {
  for (let offset = 0, number = 1; offset < text.length; number++) {
    const end = findLineEnd(text, offset);
    let last = end;
    while (last > offset && text[last - 1] === "\r") last--;
    yield { text: text.slice(offset, last), number, offset };
    offset = end + 1;
  }
}

export function findLineEnd(text: string, from: number): number {
  const found = text.indexOf("\n", from);
  return found < 0 ? text.length : found;
}

/** How many lines further down `to` is than `from`. */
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

/** A comment such as "#N Glider", as its letter and its value. Some programs put no blank before a rule. */
export function parseKeyedComment(trimmedLine: string): (string | undefined)[] {
  return /^#([A-Za-z])(?:\s+|(?<=[Rr])(?=[BSbs]?\d*\/[BSbs]?\d))(\S.*)/.exec(trimmedLine) ?? [];
}

const SAMPLE_LINES = 50;
const SAMPLE_WIDTH = 1000;

export function readFileHead(text: string): FileHead {
  const sample: FileHead = { comments: [], body: [] };
  for (const line of splitLines(text)) {
    const trimmed = line.text.trim().slice(0, SAMPLE_WIDTH);
    const list = isComment(trimmed) ? sample.comments : sample.body;
    if (trimmed !== "" && list.length < SAMPLE_LINES) list.push(trimmed);
    if (sample.body.length === SAMPLE_LINES) break;
  }
  return sample;
}

export function unexpectedCharacter(
  text: string,
  at: number,
  format: string,
  remedy: string,
): LifeError {
  const character = String.fromCodePoint(text.codePointAt(at) ?? 0x20);
  return new LifeError("input", `unexpected ${quoted(character)} in ${format}`, remedy);
}
