// One cell a row, as the post's tidy table has them.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";
import {
  type Columns,
  findColumns,
  isHeader,
  isValues,
  parseNumber,
  parseState,
} from "./fields.js";
import { titleWarning } from "./labels.js";
import { atField, filledLength, readFirstRows, type Row, type Table } from "./rows.js";

/**
 * True when it has a header such as r,c, or when each row below any title is two or three values.
 */
export function looksLikeCoordinates(table: Table): boolean {
  const head = readFirstRows(table).filter(({ isComment }) => !isComment);
  const isCell = ({ fields }: Row) =>
    [2, 3].includes(filledLength(fields)) && isValues(fields, table.delimiter);
  const first = head.findIndex(isCell);
  return (
    head.some(({ fields }) => isHeader(fields)) || (first >= 0 && head.slice(first).every(isCell))
  );
}

/** No row is kept: a scan reads the text again, so memory stays near the text's own size. */
export function readCoordinates(table: Table): ParsedPattern {
  const { header, warnings } = readHeader(table);
  const { delimiter } = table;

  /** `visit` gets each row of cells. A second header ends them. */
  function eachRow(visit: (row: Row) => void): void {
    let rowsAbove = header.rowsAbove;
    for (const row of table.rows()) {
      if (row.isComment || filledLength(row.fields) === 0 || rowsAbove-- > 0) continue;
      try {
        visit(row);
      } catch (error) {
        if (!isHeader(row.fields) && !row.isHeading) throw atField(error, row, 0);
        return void warnings.push(firstOnlyWarning(row.line));
      }
    }
  }

  let firstTick: number | undefined;
  let lastTick = -Infinity;
  const tickOf = (row: Row) =>
    header.tick === undefined ? undefined : whole(row, header.tick, "tick", delimiter);
  if (header.tick !== undefined) {
    eachRow((row) => {
      const tick = tickOf(row)!;
      firstTick = Math.min(firstTick ?? tick, tick);
      lastTick = Math.max(lastTick, tick);
    });
    if (lastTick > firstTick!) warnings.push(`took the table's first tick, ${firstTick}`);
  }

  const scan = (sink: RunSink) => {
    const stateLike = new StateLikeColumns(header);
    eachRow((row) => {
      checkLength(row, header);
      const r = whole(row, header.r, "r", delimiter);
      const c = whole(row, header.c, "c", delimiter);
      const state = header.v === undefined ? 1 : whole(row, header.v, "v", delimiter);
      stateLike.see(row.fields, delimiter);
      if (tickOf(row) === firstTick) sink(c, -r, 1, state);
    });
    warnings.push(...stateLike.warnings());
    return undefined;
  };
  return { format: "csv", scan, warnings };
}

function checkLength(row: Row, { length }: Header): void {
  const filled = filledLength(row.fields);
  if (filled <= length) return;
  const remedy = "Give each row one cell, under a header such as r,c,v.";
  throw atField(
    new LifeError("input", `this row has ${filled} values, not ${length}`, remedy),
    row,
    length,
  );
}

function whole(row: Row, column: number, name: string, delimiter: string): number {
  const field = row.fields[column] ?? "";
  const value = name === "v" ? parseState(field, delimiter) : parseNumber(field, delimiter);
  if (Number.isSafeInteger(value) && (name !== "v" || value >= 0)) return value;
  const kind = Number.isNaN(value) ? "not a number" : value % 1 ? "a fraction" : "out of range";
  const problem = field === "" ? `${name} is missing` : `${name} is ${quoted(field)}, ${kind}`;
  const remedy =
    name === "v"
      ? "v is 0 or 1, TRUE or FALSE, yes or no, or a Generations state."
      : `${name} must be a whole number.`;
  throw atField(new LifeError("input", problem, remedy), row, column);
}

/** Where a coordinate table's columns are, by the fields of its rows. */
export interface Header extends Columns {
  r: number;
  c: number;
  /** Empty when the table has no header. */
  names: string[];
  /** The most fields that a row may fill. */
  length: number;
  /** Titles and the header itself, not counting empty rows and comments. */
  rowsAbove: number;
}

const MAX_TITLES = 50;

export function readHeader(table: Table): { header: Header; warnings: string[] } {
  const above: Row[] = [];
  for (const row of table.rows()) {
    const { fields, line } = row;
    if (row.isComment || filledLength(fields) === 0) continue;
    const last = above.at(-1);
    if (last && isHeader(last.fields)) return { header: named(above, row), warnings: [] };
    if (isValues(fields, table.delimiter) && above.every((title) => isTitle(title))) {
      const v = filledLength(fields) > 2 ? 2 : undefined;
      const header = { r: 0, c: 1, v, names: [], length: v ? 3 : 2, rowsAbove: above.length };
      return { header, warnings: last ? [titleWarning(line)] : [] };
    }
    if (above.push(row) > MAX_TITLES) break;
  }
  if (isHeader(above.at(-1)?.fields ?? []))
    return { header: named(above, undefined), warnings: [] };
  throw noHeader(above, table.delimiter);
}

function isTitle({ fields }: Row): boolean {
  const filled = fields.filter(Boolean);
  return filled.length === 1 && /^[a-z]{2}/i.test(filled[0]!);
}

function named(above: Row[], first: Row | undefined): Header {
  const { fields } = above.at(-1)!;
  // R's write.table and print give the row names no heading.
  const names = filledLength(first?.fields ?? []) === fields.length + 1 ? ["", ...fields] : fields;
  const { r, c, v, tick } = findColumns(names);
  return { r: r!, c: c!, v, tick, names, length: names.length, rowsAbove: above.length };
}

function noHeader(above: Row[], delimiter: string): LifeError {
  // Of the lines above the numbers, the last is the likeliest to be a failed header.
  const firstValues = above.findIndex(({ fields }) => isValues(fields, delimiter));
  const { fields, line } = above[Math.max(0, firstValues - 1)] ?? { fields: [], line: 1 };
  const place = { line, column: 1 };
  if (fields.some((field) => !Number.isNaN(parseNumber(field, delimiter)))) {
    const word = fields.find((field) => field !== "" && !isValues([field], delimiter)) ?? "";
    const remedy = "Without a header such as r,c,v, a table holds only numbers.";
    return new LifeError("input", `${quoted(word)} is not a number`, remedy, place);
  }
  const { r, c } = findColumns(fields);
  const missing = [r === undefined && "r", c === undefined && "c"].filter(Boolean);
  return new LifeError(
    "input",
    `the table's header is missing column ${missing.join(" and ")}`,
    "Name the columns r,c or row,col or x,y; v is optional.",
    place,
  );
}

/** In a table without a v column, finds an unused one that looks like v under another name. */
export class StateLikeColumns {
  private candidates: { name: string; index: number; hasZero: boolean }[];

  constructor({ names, r, c, v, tick }: Header) {
    const all =
      v === undefined ? names.map((name, index) => ({ name, index, hasZero: false })) : [];
    this.candidates = all.filter(({ name, index }) => name !== "" && ![r, c, tick].includes(index));
  }

  see(row: string[], delimiter: string): void {
    if (this.candidates.length === 0) return;
    this.candidates = this.candidates.filter((column) => {
      const state = parseState(row[column.index] ?? "", delimiter);
      column.hasZero ||= state === 0;
      return state === 0 || state === 1;
    });
  }

  warnings(): string[] {
    return this.candidates
      .filter(({ hasZero }) => hasZero)
      .map(
        ({ name }) =>
          `every row is taken as alive; if column ${quoted(name)} says which are, name it v`,
      );
  }
}
