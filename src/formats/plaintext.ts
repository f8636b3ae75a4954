// LifeWiki's plaintext format, .cells.
import { looksLikeDrawnRow, scanDrawnRow } from "./drawn-row.js";
import { readDrawingComments } from "./reader/drawing-comments.js";
import { type DrawingLine, firstOnlyWarning, partingIn } from "./reader/first-pattern.js";
import { isComment, linesOf } from "./reader/lines.js";
import type { Draft, RunSink, Sample } from "./reader/reader.js";

/** Nothing but dots and cells. A drawing in any other marks is left to `table/`. */
export function isPlaintext({ comments, body }: Sample): boolean {
  if (body.length === 0 || !body.every((line) => /^[.Oo*]+$/.test(line))) return false;
  const marks = body.join("");
  if (!marks.includes(".")) return !marks.includes("*") || !/o/i.test(marks);
  return /[^.]/.test(marks) || !comments.some((line) => /^#[#.\s]*$/.test(line));
}

export function readPlaintext(text: string, isNamed: boolean): Draft {
  const hasHeader = /^\s{0,200}[!#]/.test(text);
  const found = partingIn(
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
  for (const { text: whole, number: line } of linesOf(text)) {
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
  for (const line of linesOf(text)) {
    if (line.number >= endLine) break;
    if (!isComment(line.text.trimStart())) scanDrawnRow(line, 0, y++, sink);
  }
  return y;
}
