// Reads a table that has one cell in each row, like the CSV that we write:
//
//     My glider       any titles
//     tick,r,c,v      the header. Without one, the columns are r, c and perhaps v
//     1,3,2,1         in tick 1, the cell in row 3 and column 2 has state 1
//
// r grows upward. If there is a tick column, only the rows of the lowest tick are read.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";
import {
  areValues,
  type Columns,
  findColumns,
  isHeader,
  parseNumber,
  parseState,
} from "./fields.js";
import { titleWarning } from "./labels.js";
import { filledLength, readFirstRows, type Row, type Table, withFieldPlace } from "./rows.js";

interface Header extends Columns {
  r: number;
  c: number;
  /** The name of each field. This is empty if the table has no header row. */
  names: string[];
  /** The most fields that a row may fill. */
  maxFields: number;
  /** The number of rows before the cells: any titles and the header, but not comments or blanks. */
  rowsAbove: number;
}

/** We look for the header below at most this many other rows. */
const MAX_TITLES = 50;

/** Whether the table has a header such as r,c, or two or three values a row below any title. */
export function looksLikeCoordinates(table: Table): boolean {
  const rows = readFirstRows(table).filter(({ isComment }) => !isComment);
  const isCell = ({ fields }: Row) =>
    [2, 3].includes(filledLength(fields)) && areValues(fields, table.delimiter);
  const first = rows.findIndex(isCell);
  return (
    rows.some(({ fields }) => isHeader(fields)) || (first >= 0 && rows.slice(first).every(isCell))
  );
}

/** No rows are kept. Each pass reads the text again, so memory stays near the text's own size. */
export function readCoordinates(table: Table): ParsedPattern {
  const { header, warnings } = readHeader(table);
  const { delimiter } = table;

  /** Visits each row of cells. A second header ends them, since it starts another table. */
  function forEachCellRow(visit: (row: Row) => void): void {
    let rowsToSkip = header.rowsAbove;
    for (const row of table.rows()) {
      if (row.isComment || filledLength(row.fields) === 0 || rowsToSkip-- > 0) continue;
      try {
        visit(row);
      } catch (error) {
        // A row is tested for being a header only once it has failed as a cell, which is faster.
        if (!isHeader(row.fields) && !row.repeatsLabels) throw withFieldPlace(error, row, 0);
        warnings.push(firstOnlyWarning(row.line));
        return;
      }
    }
  }

  const readTick = (row: Row) =>
    header.tick === undefined ? undefined : readInteger(row, header.tick, "tick", delimiter);
  let firstTick: number | undefined;
  let lastTick = -Infinity;
  if (header.tick !== undefined) {
    forEachCellRow((row) => {
      const tick = readTick(row)!;
      firstTick = Math.min(firstTick ?? tick, tick);
      lastTick = Math.max(lastTick, tick);
    });
    if (lastTick > firstTick!) warnings.push(`took the table's first tick, ${firstTick}`);
  }

  const scan = (sink: RunSink) => {
    const stateColumns = new StateColumnDetector(header);
    forEachCellRow((row) => {
      checkFieldCount(row, header);
      const r = readInteger(row, header.r, "r", delimiter);
      const c = readInteger(row, header.c, "c", delimiter);
      const state = header.v === undefined ? 1 : readInteger(row, header.v, "v", delimiter);
      stateColumns.addRow(row.fields, delimiter);
      if (readTick(row) === firstTick) sink(c, -r, 1, state);
    });
    warnings.push(...stateColumns.warnings());
    return undefined;
  };
  return { format: "csv", scan, warnings };
}

function checkFieldCount(row: Row, { maxFields }: Header): void {
  const filled = filledLength(row.fields);
  if (filled <= maxFields) return;
  const remedy = "Give each row one cell, under a header such as r,c,v.";
  const error = new LifeError("input", `this row has ${filled} values, not ${maxFields}`, remedy);
  throw withFieldPlace(error, row, maxFields);
}

function readInteger(row: Row, index: number, name: keyof Columns, delimiter: string): number {
  const field = row.fields[index] ?? "";
  const value = name === "v" ? parseState(field, delimiter) : parseNumber(field, delimiter);
  if (Number.isSafeInteger(value) && (name !== "v" || value >= 0)) return value;
  const fault = Number.isNaN(value) ? "not a number" : value % 1 ? "a fraction" : "out of range";
  const problem = field === "" ? `${name} is missing` : `${name} is ${quoted(field)}, ${fault}`;
  const remedy =
    name === "v"
      ? "v is 0 or 1, TRUE or FALSE, yes or no, or a Generations state."
      : `${name} must be a whole number.`;
  throw withFieldPlace(new LifeError("input", problem, remedy), row, index);
}

/** Finds the header row, or supplies the default columns if the cells start without one. */
function readHeader(table: Table): { header: Header; warnings: string[] } {
  const above: Row[] = [];
  for (const row of table.rows()) {
    const { fields, line } = row;
    if (row.isComment || filledLength(fields) === 0) continue;
    const previous = above.at(-1);
    if (previous && isHeader(previous.fields))
      return { header: parseHeader(above, row), warnings: [] };
    if (areValues(fields, table.delimiter) && above.every(isTitle)) {
      const v = filledLength(fields) > 2 ? 2 : undefined;
      const header = { r: 0, c: 1, v, names: [], maxFields: v ? 3 : 2, rowsAbove: above.length };
      return { header, warnings: previous ? [titleWarning(line)] : [] };
    }
    above.push(row);
    if (above.length > MAX_TITLES) break;
  }
  // A header with no rows below it is a pattern with no cells.
  if (isHeader(above.at(-1)?.fields ?? []))
    return { header: parseHeader(above, undefined), warnings: [] };
  throw missingHeader(above, table.delimiter);
}

/** A title is a single field that starts with a word. */
function isTitle({ fields }: Row): boolean {
  const filled = fields.filter(Boolean);
  return filled.length === 1 && /^[a-z]{2}/i.test(filled[0]!);
}

/** The header row is the last of the rows `above` the cells. */
function parseHeader(above: Row[], firstCellRow: Row | undefined): Header {
  const { fields } = above.at(-1)!;
  // R's write.table and print start each row with its name, and put no field above those names.
  const hasRowNames = filledLength(firstCellRow?.fields ?? []) === fields.length + 1;
  const names = hasRowNames ? ["", ...fields] : fields;
  const { r, c, v, tick } = findColumns(names);
  return { r: r!, c: c!, v, tick, names, maxFields: names.length, rowsAbove: above.length };
}

function missingHeader(rows: Row[], delimiter: string): LifeError {
  // The row just above the first numbers is the likeliest to have been meant as the header.
  const firstValues = rows.findIndex(({ fields }) => areValues(fields, delimiter));
  const { fields, line } = rows[Math.max(0, firstValues - 1)] ?? { fields: [], line: 1 };
  const place = { line, column: 1 };
  if (fields.some((field) => !Number.isNaN(parseNumber(field, delimiter)))) {
    const word = fields.find((field) => field !== "" && !areValues([field], delimiter)) ?? "";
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

/**
 * In a table with no v column, every row is a live cell. This warns if an unused column holds only
 * 0 and 1, with at least one 0, since that column may be the state under a name that we don't know.
 */
class StateColumnDetector {
  private candidates: { name: string; index: number; hasZero: boolean }[];

  constructor({ names, r, c, v, tick }: Header) {
    const all =
      v === undefined ? names.map((name, index) => ({ name, index, hasZero: false })) : [];
    this.candidates = all.filter(({ name, index }) => name !== "" && ![r, c, tick].includes(index));
  }

  addRow(fields: string[], delimiter: string): void {
    if (this.candidates.length === 0) return;
    this.candidates = this.candidates.filter((column) => {
      const state = parseState(fields[column.index] ?? "", delimiter);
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
