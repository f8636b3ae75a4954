// Reads LifeWiki's plaintext format (.cells): a drawing with . for a dead cell and O or * for a
// live one, under comments that start with !. Life 1.05 draws its rows in the same way.
import { withPlace } from "../../core/errors.js";
import { readDrawingComments } from "../common/comments.js";
import { type DrawingLine, findBoundary, firstOnlyWarning } from "../common/first-pattern.js";
import { isComment, type Line, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { FileHead, ParsedPattern, RunSink } from "../common/reader.js";

const DOT = ".".charCodeAt(0);
const STAR = "*".charCodeAt(0);
const UPPER_O = "O".charCodeAt(0);
const LOWER_O = "o".charCodeAt(0);

/** Whether the file has only plaintext's own marks. A drawing in others is left to `table/`. */
export function isPlaintext({ comments, body }: FileHead): boolean {
  if (body.length === 0 || !body.every((line) => /^[.Oo*]+$/.test(line))) return false;
  const marks = body.join("");
  // In a drawing of * and O with no dots, one of those two must be the dead mark.
  if (!marks.includes(".")) return !marks.includes("*") || !/o/i.test(marks);
  // If there is nothing but dots, what look like comments may be rows with # for their live cells.
  return /[^.]/.test(marks) || !comments.some((line) => /^#[#.\s]*$/.test(line));
}

export function readPlaintext(text: string, isFormatGiven: boolean): ParsedPattern {
  // A file that starts with a comment is taken to follow the format, where an empty line is a row.
  const startsWithComment = /^\s{0,200}[!#]/.test(text);
  const emptyLine = startsWithComment ? "always a dead row" : "dead row";
  const boundary = findBoundary(classifyLines(text), emptyLine, isFormatGiven);
  const endLine = boundary?.line ?? Infinity;
  return {
    format: "cells",
    ...readDrawingComments(text),
    endLine,
    warnings: boundary ? [firstOnlyWarning(endLine, boundary.isCertain ? undefined : "cells")] : [],
    scan: (sink) => scanRows(text, endLine, sink),
  };
}

function* classifyLines(text: string): Generator<DrawingLine> {
  let width = 0;
  for (const { text: lineText, number: line } of splitLines(text)) {
    const row = lineText.trimEnd();
    const start = row.trimStart().slice(0, 200);
    if (row === "") yield { kind: "empty", line };
    else if (isComment(start)) yield { kind: "comment", line, text: start };
    // A line as wide as the row above it counts as a row, so that a typo in it gets an error.
    else if (row.length !== width && /[a-z]{3}/i.test(start) && !looksLikeDrawnRow(start))
      yield { kind: "caption", line };
    else {
      width = row.length;
      yield { kind: "row", line, width, endsInDeadMark: row.endsWith(".") };
    }
  }
}

function scanRows(text: string, endLine: number, sink: RunSink): number {
  let y = 0;
  for (const line of splitLines(text)) {
    if (line.number >= endLine) break;
    if (!isComment(line.text.trimStart())) scanDrawnRow(line, 0, y++, sink);
  }
  return y;
}

/**
 * Whether a line is mostly dots and live marks. A row with a typo passes too, so that the error can
 * point at the typo.
 */
export function looksLikeDrawnRow(line: string | undefined): boolean {
  if (line === undefined) return false;
  const marks = line.replace(/[^.*Oo]/g, "").length;
  return !/[\d,;$]/.test(line) && marks > line.length * 0.6;
}

/** Reads one row, whose first character is at (x, y). Leading spaces count as dead cells. */
export function scanDrawnRow(line: Line, x: number, y: number, sink: RunSink): void {
  const row = line.text.trimEnd();
  let column = row.length - row.trimStart().length;
  try {
    while (column < row.length) {
      const character = row.charCodeAt(column);
      let end = column + 1;
      while (end < row.length && row.charCodeAt(end) === character) end++;
      if (character === UPPER_O || character === STAR || character === LOWER_O) {
        sink(x + column, y, end - column, 1);
      } else if (character !== DOT) {
        const remedy = "Draw dead cells as . and live as O or *.";
        throw unexpectedCharacter(row, column, "the drawing", remedy);
      }
      column = end;
    }
  } catch (error) {
    throw withPlace(error, { line: line.number, column: column + 1 });
  }
}
