// Reads the cells of a drawing that find-drawing.ts has found. A drawing is rows of two marks, with
// the top row first. Its marks may be single characters, or the fields of a CSV or of nested lists.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { type DrawingLine, findBoundary, firstOnlyWarning } from "../common/first-pattern.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";
import { type Drawing, extractNumbers, givesSize } from "./find-drawing.js";
import { titleWarning } from "./labels.js";
import type { Marks } from "./marks.js";
import { type Row, withFieldPlace } from "./rows.js";

/** What is needed to turn a row's fields into cells. */
interface RowFormat {
  marks: Marks;
  /** The mark of a live cell, or undefined if the drawing has none. */
  live: string | undefined;
  /** This is 2 if every second column is only spacing, and otherwise 1. */
  fieldsPerCell: number;
  isCharacters: boolean;
}

export function readDrawing(
  drawing: Drawing,
  isFormatGiven: boolean,
  liveMark: string | undefined,
): ParsedPattern {
  const { table, marks, titles } = drawing;
  const isCharacters = table.delimiter === "";
  const format = isCharacters ? "cells" : "matrix";
  const { live, warning } = marks.chooseLive(liveMark);
  const warnings = warning === undefined ? [] : [warning];

  const emptyLine = isCharacters ? "dead row" : "nothing";
  const boundary = findBoundary(classifyRows(drawing, live), emptyLine, isFormatGiven);
  const endLine = boundary?.line ?? Infinity;
  if (boundary) warnings.push(firstOnlyWarning(endLine, boundary.isCertain ? undefined : format));

  // A title that gives the drawing's size needs no warning. The size may take two lines.
  const { width, height, isSpaced, firstLine } = measureDrawing(drawing, endLine);
  const drawsDeadCells = !isCharacters || marks.found.length === 2;
  const titleNumbers = titles.slice(-2).flatMap((title) => extractNumbers(title, table));
  if (titles.length > 0 && !givesSize(titleNumbers, width, height, drawsDeadCells))
    warnings.push(titleWarning(firstLine));

  const fieldsPerCell = isSpaced && !isFormatGiven ? 2 : 1;
  if (fieldsPerCell === 2)
    warnings.push(
      "took every second column for spacing; if each is a cell, give --input-format cells",
    );

  const rowFormat = { marks, live, fieldsPerCell, isCharacters };
  const scan = (sink: RunSink) => {
    let y = 0;
    for (const row of readDrawnRows(drawing, endLine)) scanRow(row, y++, rowFormat, sink);
    return y;
  };
  return { format, scan, endLine, warnings };
}

function isEmptyLine({ fields }: Row): boolean {
  return fields.length < 2 && !fields[0];
}

/**
 * Yields the rows of cells, without titles and comments. In a drawing of characters, an empty line
 * is a dead row. In a drawing of fields it is skipped, as in any CSV.
 */
function* readDrawnRows({ table, marks, titles }: Drawing, endLine: number): Generator<Row> {
  const lastTitleLine = titles.at(-1)?.line ?? 0;
  for (const row of table.rows()) {
    if (row.line >= endLine) return;
    if (row.line <= lastTitleLine || marks.isComment(row)) continue;
    if (table.delimiter === "" || !isEmptyLine(row)) yield row;
  }
}

function* classifyRows(
  { table, marks, titles }: Drawing,
  live: string | undefined,
): Generator<DrawingLine> {
  const lastTitleLine = titles.at(-1)?.line ?? 0;
  let width = 0;
  for (const row of table.rows()) {
    const { line, fields } = row;
    if (line <= lastTitleLine) continue;
    if (isEmptyLine(row)) yield { kind: "empty", line };
    else if (marks.isComment(row))
      yield { kind: "comment", line, text: fields.slice(0, 80).join(table.delimiter) };
    // A line as wide as the row above it counts as a row, so that a typo in it gets an error.
    else if (fields.length !== width && !marks.mostlyFill(row)) yield { kind: "caption", line };
    else {
      width = fields.length;
      const endsInDeadMark = table.delimiter !== "" || marks.toMark(fields.at(-1)!) !== live;
      yield { kind: "row", line, width, endsInDeadMark };
    }
  }
}

/**
 * Measures the drawing, and finds whether it `isSpaced`: drawn with one mark among spaces, and with
 * marks only in the even columns or only in the odd ones. This takes a pass over the rows, so it
 * gives zeros if there is no title to compare the size with and no chance of spacing.
 */
function measureDrawing(drawing: Drawing, endLine: number) {
  const { table, marks, titles } = drawing;
  const mayBeSpaced = table.delimiter === "" && marks.found.length < 2;
  const rows = mayBeSpaced || titles.length > 0 ? readDrawnRows(drawing, endLine) : [];
  let width = 0;
  let height = 0;
  let firstLine = 0;
  let hasSpaces = false;
  // Bit 0 is set by a mark in an even column, and bit 1 by a mark in an odd one.
  let parities = 0;
  for (const { fields, line } of rows) {
    if (height === 0 && fields.length === 0) continue;
    firstLine ||= line;
    height++;
    width = Math.max(width, fields.length);
    if (!mayBeSpaced) continue;
    hasSpaces ||= fields.includes(" ");
    for (const [x, field] of fields.entries()) if (!marks.isBlank(field)) parities |= 1 << (x % 2);
  }
  return { width, height, firstLine, isSpaced: hasSpaces && parities !== 0b11 };
}

function scanRow(
  row: Row,
  y: number,
  { marks, live, fieldsPerCell, isCharacters }: RowFormat,
  sink: RunSink,
): void {
  let index = 0;
  try {
    for (; index < row.fields.length; index++) {
      const field = row.fields[index]!;
      if (marks.isBlank(field)) continue;
      const mark = marks.toMark(field);
      if (mark === undefined || !marks.found.includes(mark)) {
        const remedy = `Use only its marks: ${marks.found.map(quoted).join(" and ")}.`;
        throw new LifeError("input", `unexpected ${quoted(field)} in the drawing`, remedy);
      }
      // Dead fields are reported too, so that they widen the pattern's box. Dead characters are
      // not, as in plaintext.
      if (mark === live || !isCharacters)
        sink(Math.floor(index / fieldsPerCell), y, 1, Number(mark === live));
    }
  } catch (error) {
    throw withFieldPlace(error, row, index);
  }
}
