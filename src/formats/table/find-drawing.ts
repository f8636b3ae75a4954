// Whether a table is a drawing, and where the drawing starts.
import { LifeError } from "../../core/errors.js";
import { isHeader, isValues } from "./fields.js";
import { Marks, startsLikeComment } from "./marks.js";
import { filledLength, readFirstRows, type Row, type Table } from "./rows.js";

/**
 * A line is a row when this share of it is marks. So a typo gets an error, and is not taken for a
 * title.
 */
export const MIN_MARK_SHARE = 0.6;

/** A table that holds a drawing, judged by its first rows. */
export interface Drawing {
  table: Table;
  marks: Marks;
  /** The lines above it, without the comments. */
  titles: Row[];
}

/** `isNamed` says that the user called it a drawing, so it cannot be coordinates. */
export function findDrawing(table: Table, isNamed: boolean): Drawing | undefined {
  const head = readFirstRows(table);
  const marks = new Marks(head, table.delimiter);
  const lines = head.filter((row) => !isDrawingComment(marks, row));
  const start = lines.findIndex(
    (row, at) => marks.shareOf(row) > MIN_MARK_SHARE && !isSizeOf(row, lines[at + 1], table),
  );
  if (start < 0) return undefined;
  const [titles, rows] = [lines.slice(0, start), lines.slice(start)];
  const drawn = rows.filter((row) => marks.shareOf(row) > MIN_MARK_SHARE);
  if (2 * drawn.length <= rows.length) return undefined;

  const drawing = { table, marks, titles };
  if (table.delimiter === "")
    return isNamed || isInCharacters(marks, drawn, head) ? drawing : undefined;
  // A header such as x,y looks like a row of two marks, so the first row is checked too.
  const headings = isNamed ? titles : [...titles, rows[0]!];
  if (headings.some(({ fields }) => isHeader(fields))) return undefined;
  // One mark among blanks must be read by characters: splitting at the blanks would lose the dead
  // cells.
  if (!marks.areNumbers)
    return widthOf(rows) > 1 && (table.delimiter !== " " || marks.found.length === 2)
      ? drawing
      : undefined;
  if (isNamed || drawn.some(({ fields }) => filledLength(fields) > 3)) return drawing;
  return isNarrowDrawing(drawing, rows) ? drawing : undefined;
}

function widthOf(rows: Row[]): number {
  return Math.max(0, ...rows.map(({ fields }) => fields.length));
}

export function isDrawingComment(marks: Marks, row: Row): boolean {
  return (
    startsLikeComment(row) &&
    !(marks.hasHash && marks.found.includes("#") && marks.shareOf(row) > MIN_MARK_SHARE)
  );
}

export function extractNumbers({ fields }: Row, { delimiter }: Table): number[] {
  // The type in Julia's "3×3 Matrix{Int64}:" is no part of the size.
  return (
    fields
      .slice(0, 200)
      .join(delimiter)
      .replace(/\{.*\}/, "")
      .match(/\d+/g) ?? []
  ).map(Number);
}

/** Whether a line of 0s and 1s, such as "11 10", is the drawing's size and not its first row. */
function isSizeOf(row: Row, next: Row | undefined, table: Table): boolean {
  const width = next?.fields.length ?? 0;
  return width > 1 && row.fields.length < width && extractNumbers(row, table).includes(width);
}

/** Keeps prose, lone comment marks and tables of numbers from passing for a drawing. */
function isInCharacters(marks: Marks, drawn: Row[], head: Row[]): boolean {
  if (marks.areNumbers && drawn.some(({ fields }) => fields.some((field) => /\s/.test(field))))
    return false;
  const others = head.filter((row) => !drawn.includes(row));
  const couldBeBanner = drawn.every(({ isComment }) => isComment) && others.length > 0;
  if (
    couldBeBanner &&
    (drawn.length === 1 ||
      others.some((row) => !startsLikeComment(row) && row.line > drawn[0]!.line))
  )
    return false;
  return drawn.length > 1 || !marks.found.some((mark) => /[^\P{L}xo]/u.test(mark));
}

/** With at most three numbers a row it could be coordinates, so more evidence is needed. */
function isNarrowDrawing({ table, marks, titles }: Drawing, rows: Row[]): boolean {
  const width = widthOf(rows);
  const isSized = titles.some(
    (title) =>
      extractNumbers(title, table).length < 3 &&
      sizeFits(extractNumbers(title, table), width, rows.length, true),
  );
  if (width < 3 || !rows.every((row) => marks.shareOf(row) === 1)) return false;
  if (isSized) return true;
  if (titles.some(({ fields }) => fields.some((field) => isValues([field], table.delimiter))))
    return false;
  if (width > 3) return true;
  throw new LifeError(
    "input",
    "three columns of 0 and 1 are ambiguous: they could be r,c,v coordinates or a drawing",
    "Say which with --input-format csv or --input-format matrix.",
    { line: rows[0]!.line, column: 1 },
  );
}

/**
 * Whether a title's numbers give this size, in either order or as one number for a square. Unless
 * `isExact`, the drawing may be smaller, since its dead cells need not be drawn.
 */
export function sizeFits(
  numbers: number[],
  width: number,
  height: number,
  isExact: boolean,
): boolean {
  const holds = (side: number, cells: number) => (isExact ? side === cells : side >= cells);
  return numbers.some((a, at) => {
    const b = numbers[at + 1] ?? a;
    return (holds(a, width) && holds(b, height)) || (holds(b, width) && holds(a, height));
  });
}
