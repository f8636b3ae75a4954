// LifeWiki's plaintext format, .cells.
import { withPlace } from "../../core/errors.js";
import { readDrawingComments } from "../common/comments.js";
import { type DrawingLine, findBoundary, firstOnlyWarning } from "../common/first-pattern.js";
import { isComment, type Line, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { FileHead, ParsedPattern, RunSink } from "../common/reader.js";

/** Nothing but dots and cells. A drawing in any other marks is left to `table/`. */
export function isPlaintext({ comments, body }: FileHead): boolean {
  if (body.length === 0 || !body.every((line) => /^[.Oo*]+$/.test(line))) return false;
  const marks = body.join("");
  if (!marks.includes(".")) return !marks.includes("*") || !/o/i.test(marks);
  return /[^.]/.test(marks) || !comments.some((line) => /^#[#.\s]*$/.test(line));
}

export function readPlaintext(text: string, isNamed: boolean): ParsedPattern {
  const hasHeader = /^\s{0,200}[!#]/.test(text);
  const found = findBoundary(
    drawingLinesOf(text),
    hasHeader ? "always a dead row" : "dead row",
    isNamed,
  );
  const end = found?.line ?? Infinity;
  return {
    format: "cells",
    ...readDrawingComments(text),
    endLine: end,
    warnings: found ? [firstOnlyWarning(end, found.isSure ? undefined : "cells")] : [],
    scan: (sink) => scanRows(text, end, sink),
  };
}

function* drawingLinesOf(text: string): Generator<DrawingLine> {
  let width = 0;
  for (const { text: whole, number: line } of splitLines(text)) {
    const row = whole.trimEnd();
    const start = row.trimStart().slice(0, 200);
    if (row === "") yield { kind: "empty", line };
    else if (isComment(start)) yield { kind: "comment", line, text: start };
    else if (row.length !== width && /[a-z]{3}/i.test(start) && !looksLikeDrawnRow(start)) {
      yield { kind: "caption", line };
    } else
      yield { kind: "row", line, width: (width = row.length), endsInDeadMark: row.endsWith(".") };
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

const DOT = ".".charCodeAt(0);
const BIG_O = "O".charCodeAt(0);
const STAR = "*".charCodeAt(0);
const SMALL_O = "o".charCodeAt(0);

/** Mostly dots and cells. A row with a typo counts too, so that the error can point at the typo. */
export function looksLikeDrawnRow(line: string | undefined): boolean {
  const cells = line?.replace(/[^.*Oo]/g, "").length ?? 0;
  return line !== undefined && !/[\d,;$]/.test(line) && cells > line.length * 0.6;
}

/** Reads a row of `.` and `O` or `*`. Blanks before it count as dead cells. */
export function scanDrawnRow(line: Line, x: number, y: number, sink: RunSink): void {
  const row = line.text.trimEnd();
  let column = row.length - row.trimStart().length;
  try {
    while (column < row.length) {
      const character = row.charCodeAt(column);
      let end = column + 1;
      while (end < row.length && row.charCodeAt(end) === character) end++;
      if (character === BIG_O || character === STAR || character === SMALL_O) {
        sink(x + column, y, end - column, 1);
      } else if (character !== DOT) {
        throw unexpectedCharacter(
          row,
          column,
          "the drawing",
          "Draw dead cells as . and live as O or *.",
        );
      }
      column = end;
    }
  } catch (error) {
    throw withPlace(error, { line: line.number, column: column + 1 });
  }
}
