// A pattern drawn in two marks, top row first: in characters, in a spreadsheet or in nested lists.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { type DrawingLine, findBoundary, firstOnlyWarning } from "../common/first-pattern.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";
import {
  type Drawing,
  extractNumbers,
  isDrawingComment,
  MIN_MARK_SHARE,
  sizeFits,
} from "./find-drawing.js";
import { titleWarning } from "./labels.js";
import type { Marks } from "./marks.js";
import { atField, type Row } from "./rows.js";

export function readDrawing(
  drawing: Drawing,
  isNamed: boolean,
  liveMark: string | undefined,
): ParsedPattern {
  const { table, marks, titles } = drawing;
  const isCharacters = table.delimiter === "";
  const format = isCharacters ? "cells" : "matrix";
  const { live, warning } = marks.choose(liveMark);
  const parting = findBoundary(
    drawingLinesOf(drawing, live),
    isCharacters ? "dead row" : "nothing",
    isNamed,
  );
  const endLine = parting?.line ?? Infinity;
  const warnings = [
    warning,
    parting && firstOnlyWarning(endLine, parting.isSure ? undefined : format),
  ];

  const { width, height, isSpaced, firstLine } = measured(drawing, endLine);
  const isExact = !isCharacters || marks.found.length === 2;
  const size = titles.slice(-2).flatMap((title) => extractNumbers(title, table));
  if (titles.length > 0 && !sizeFits(size, width, height, isExact)) {
    warnings.push(titleWarning(firstLine));
  }
  const step = isSpaced && !isNamed ? 2 : 1;
  if (step === 2)
    warnings.push(
      "took every second column for spacing; if each is a cell, give --input-format cells",
    );

  const scan = (sink: RunSink) => {
    let y = 0;
    for (const row of rowsOf(drawing, endLine))
      scanRow(row, y++, { marks, live, step, isCharacters }, sink);
    return y;
  };
  return { format, scan, endLine, warnings: warnings.filter((each) => each !== undefined) };
}

function isEmptyLine({ fields }: Row): boolean {
  return fields.length < 2 && !fields[0];
}

/** An empty line is a dead row among characters. Among fields it is skipped, as in any CSV. */
function* rowsOf({ table, marks, titles }: Drawing, endLine: number): Generator<Row> {
  const titleLine = titles.at(-1)?.line ?? 0;
  for (const row of table.rows()) {
    if (row.line >= endLine) return;
    if (row.line <= titleLine || isDrawingComment(marks, row)) continue;
    if (table.delimiter === "" || !isEmptyLine(row)) yield row;
  }
}

function* drawingLinesOf(
  { table, marks, titles }: Drawing,
  live: string | undefined,
): Generator<DrawingLine> {
  const titleLine = titles.at(-1)?.line ?? 0;
  let width = 0;
  for (const row of table.rows()) {
    const { line, fields } = row;
    if (line <= titleLine) continue;
    if (isEmptyLine(row)) yield { kind: "empty", line };
    else if (isDrawingComment(marks, row))
      yield { kind: "comment", line, text: fields.slice(0, 80).join(table.delimiter) };
    else if (fields.length !== width && marks.shareOf(row) <= MIN_MARK_SHARE)
      yield { kind: "caption", line };
    else {
      const endsInDeadMark = table.delimiter !== "" || marks.markOf(fields.at(-1)!) !== live;
      yield { kind: "row", line, width: (width = fields.length), endsInDeadMark };
    }
  }
}

/** `isSpaced` is for one mark among blanks, with never a mark in every second column. */
function measured(drawing: Drawing, endLine: number) {
  const { table, marks, titles } = drawing;
  let [width, height, firstLine, columns] = [0, 0, 0, 0];
  let hasGaps = false;
  const maySpace = table.delimiter === "" && marks.found.length < 2;
  for (const { fields, line } of maySpace || titles.length > 0 ? rowsOf(drawing, endLine) : []) {
    if (height === 0 && fields.length === 0) continue;
    firstLine ||= line;
    height++;
    width = Math.max(width, fields.length);
    if (!maySpace) continue;
    hasGaps ||= fields.includes(" ");
    for (const [x, field] of fields.entries()) if (!marks.isBlank(field)) columns |= 1 << (x % 2);
  }
  return { width, height, firstLine, isSpaced: hasGaps && columns !== 0b11 };
}

interface Style {
  marks: Marks;
  live: string | undefined;
  step: number;
  isCharacters: boolean;
}

function scanRow(
  row: Row,
  y: number,
  { marks, live, step, isCharacters }: Style,
  sink: RunSink,
): void {
  let x = 0;
  try {
    for (; x < row.fields.length; x++) {
      const field = row.fields[x]!;
      if (marks.isBlank(field)) continue;
      const mark = marks.markOf(field);
      if (mark === undefined || !marks.found.includes(mark)) {
        const remedy = `Use only its marks: ${marks.found.map(quoted).join(" and ")}.`;
        throw new LifeError("input", `unexpected ${quoted(field)} in the drawing`, remedy);
      }
      // Dead fields are reported too, so that they widen the pattern's box. Dead characters are
      // not.
      if (mark === live || !isCharacters) sink(Math.floor(x / step), y, 1, Number(mark === live));
    }
  } catch (error) {
    throw atField(error, row, x);
  }
}
