// Decides from a table's first rows whether it is a drawing, and where the drawing starts.
//
//     Glider        a title
//     3 4           a title too, which gives the size
//     0 1 0 0       the first row that is mostly made of the two marks starts the drawing
//     0 0 1 0
//     1 1 1 0
//
// From there on, more than half of the rows must be mostly marks. Further checks keep out the
// things that can look like a drawing: prose, comment banners, and coordinates.
import { LifeError } from "../../core/errors.js";
import { areValues, isHeader } from "./fields.js";
import { Marks, startsLikeComment } from "./marks.js";
import { filledLength, readFirstRows, type Row, type Table } from "./rows.js";

export interface Drawing {
  table: Table;
  marks: Marks;
  /** The rows above the drawing, apart from comments. */
  titles: Row[];
}

/**
 * `cannotBeCoordinates` is true when the table is meant as a drawing, as when the user has said so.
 * Fewer checks are then made. This throws if the table could as well be a drawing as coordinates.
 */
export function findDrawing(table: Table, cannotBeCoordinates: boolean): Drawing | undefined {
  const firstRows = readFirstRows(table);
  const marks = new Marks(firstRows, table.delimiter);
  const uncommented = firstRows.filter((row) => !marks.isComment(row));
  const start = uncommented.findIndex(
    (row, index) => marks.mostlyFill(row) && !isSizeLine(row, uncommented[index + 1], table),
  );
  if (start < 0) return undefined;
  const titles = uncommented.slice(0, start);
  const rows = uncommented.slice(start);
  const drawnRows = rows.filter((row) => marks.mostlyFill(row));
  if (2 * drawnRows.length <= rows.length) return undefined;

  const drawing = { table, marks, titles };
  if (table.delimiter === "") {
    const isDrawing = cannotBeCoordinates || isCharacterDrawing(marks, drawnRows, firstRows);
    return isDrawing ? drawing : undefined;
  }
  // A header such as x,y looks like a row of two marks, so the first row is checked too.
  const possibleHeaders = cannotBeCoordinates ? titles : [...titles, rows[0]!];
  if (possibleHeaders.some(({ fields }) => isHeader(fields))) return undefined;
  if (!marks.areNumbers) {
    // One mark among spaces must be read by characters, as splitting at the spaces would lose the
    // dead cells.
    const losesDeadCells = table.delimiter === " " && marks.found.length !== 2;
    return widthOf(rows) > 1 && !losesDeadCells ? drawing : undefined;
  }
  // A row of coordinates with no header has at most three numbers.
  if (cannotBeCoordinates || drawnRows.some(({ fields }) => filledLength(fields) > 3))
    return drawing;
  return isNarrowDrawing(drawing, rows) ? drawing : undefined;
}

function widthOf(rows: Row[]): number {
  return Math.max(0, ...rows.map(({ fields }) => fields.length));
}

/** Whether a line of 0s and 1s, such as "11 10", is the drawing's size and not its first row. */
function isSizeLine(row: Row, next: Row | undefined, table: Table): boolean {
  const width = next?.fields.length ?? 0;
  return width > 1 && row.fields.length < width && extractNumbers(row, table).includes(width);
}

/** Keeps tables of numbers, comment banners and prose from passing for a drawing in characters. */
function isCharacterDrawing(marks: Marks, drawnRows: Row[], firstRows: Row[]): boolean {
  // Digits with whitespace between them are the fields of a table.
  if (marks.areNumbers && drawnRows.some(({ fields }) => fields.some((field) => /\s/.test(field))))
    return false;

  // Rows such as "####" are a banner if there is just one, or if ordinary text comes after them.
  const others = firstRows.filter((row) => !drawnRows.includes(row));
  if (drawnRows.every(({ isComment }) => isComment) && others.length > 0) {
    const isTextBelow = (row: Row) => !startsLikeComment(row) && row.line > drawnRows[0]!.line;
    if (drawnRows.length === 1 || others.some(isTextBelow)) return false;
  }

  // A single row that has letters other than x and o is a word.
  return drawnRows.length > 1 || !marks.found.some((mark) => /[^\P{L}xo]/u.test(mark));
}

/**
 * With at most three numbers in each row, the table could be coordinates. It is a drawing only if a
 * title gives its size, or if empty fields make it wider than three.
 */
function isNarrowDrawing({ table, marks, titles }: Drawing, rows: Row[]): boolean {
  const width = widthOf(rows);
  if (width < 3 || !rows.every((row) => marks.shareOf(row) === 1)) return false;
  const hasSizeTitle = titles.some((title) => {
    const numbers = extractNumbers(title, table);
    return numbers.length < 3 && givesSize(numbers, width, rows.length, true);
  });
  if (hasSizeTitle) return true;
  // A "title" with other numbers in it is really a row of coordinates.
  if (titles.some(({ fields }) => fields.some((field) => areValues([field], table.delimiter))))
    return false;
  if (width > 3) return true;
  throw new LifeError(
    "input",
    "three columns of 0 and 1 are ambiguous: they could be r,c,v coordinates or a drawing",
    "Say which with --input-format csv or --input-format matrix.",
    { line: rows[0]!.line, column: 1 },
  );
}

/** Returns the numbers in a title, which may be the drawing's size. */
export function extractNumbers({ fields }: Row, { delimiter }: Table): number[] {
  // The type in Julia's "3×3 Matrix{Int64}:" is no part of the size.
  const text = fields
    .slice(0, 200)
    .join(delimiter)
    .replace(/\{.*\}/, "");
  return (text.match(/\d+/g) ?? []).map(Number);
}

/**
 * Whether a title's numbers give this size, in either order or as one number for a square. Unless
 * `isExact`, the drawing may be smaller than they say, since its dead cells need not be drawn.
 */
export function givesSize(
  numbers: number[],
  width: number,
  height: number,
  isExact: boolean,
): boolean {
  const fits = (stated: number, drawn: number) => (isExact ? stated === drawn : stated >= drawn);
  return numbers.some((first, index) => {
    const second = numbers[index + 1] ?? first;
    return (
      (fits(first, width) && fits(second, height)) || (fits(second, width) && fits(first, height))
    );
  });
}
