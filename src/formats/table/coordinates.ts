// One cell a row, as the post's tidy table has them.
import { LifeError, located } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import type { Draft } from "../pattern.js";
import { type Columns, columnsNamed, isHeader } from "./columns.js";
import { eachRow, FieldError, type Table } from "./rows.js";
import { StateLikeColumns } from "./state-like.js";
import { isValues, numberIn, stateIn } from "./values.js";

interface Header extends Columns {
  r: number;
  c: number;
  /** Its number of fields; 0 when the table has no header. */
  length: number;
  /** 1 when each row starts with a name that has no heading. The first row decides. */
  shift?: number;
}

/** Numbers kept for each cell: r, c, state and line. */
const RECORD = 4;

export function readCoordinates(table: Table): Draft {
  let header: Header | undefined;
  let title: { fields: string[]; line: number } | undefined;
  let stateLike: StateLikeColumns | undefined;
  let records: number[] = [];
  let [firstTick, lastTick] = [Infinity, -Infinity];

  eachRow(table, (row, line) => {
    if (row.every(isFiller)) return undefined;
    if (!header && isHeader(row)) {
      header = { ...(columnsNamed(row) as Header), length: row.length };
      if (header.v === undefined)
        stateLike = new StateLikeColumns(row, Object.values(columnsNamed(row)));
      return undefined;
    }
    if (!header && (title || !isValues(row, table.delimiter))) {
      // Of the lines above the numbers, the last is the likeliest to be a failed header.
      if (!isValues(row, table.delimiter) && (!title || line < title.line + 5)) {
        title = { fields: row, line };
      }
      return line > (title?.line ?? 0) + 50 ? "stop" : undefined;
    }
    header ??= positionalHeader(row);
    const { r, c, state, tick } = readRow(row, header, table.delimiter);
    stateLike?.see(row.slice(header.shift), table.delimiter);
    if (tick < firstTick) [firstTick, records] = [tick, []];
    if (tick === firstTick) records.push(r, c, state, line);
    lastTick = Math.max(lastTick, tick);
    return undefined;
  });
  if (!header) throw noHeader(title, table.delimiter);

  const scan: Draft["scan"] = (sink) => {
    for (let at = 0; at < records.length; at += RECORD) {
      try {
        sink(records[at + 1]!, -records[at]!, 1, records[at + 2]!);
      } catch (error) {
        throw located(error, { line: records[at + 3], column: 1 });
      }
    }
    return undefined;
  };
  const warnings = lastTick > firstTick ? [`took the table's first tick, ${firstTick}`] : [];
  return { format: "csv", scan, warnings: [...warnings, ...(stateLike?.warnings() ?? [])] };
}

/** An empty field, a Markdown table's rule or a printed tibble's <int>. */
function isFiller(field: string): boolean {
  return field === "" || /^(:?-{2,80}:?|<[a-z]{3}>)$/.test(field);
}

function filledLength(row: string[]): number {
  return row.findLastIndex((field) => field !== "") + 1;
}

function positionalHeader(row: string[]): Header {
  return { r: 0, c: 1, v: filledLength(row) > 2 ? 2 : undefined, length: 0 };
}

function readRow(row: string[], header: Header, delimiter: string) {
  const filled = filledLength(row);
  // R's write.table and print give the row names no heading.
  const shift = (header.shift ??= Number(header.length > 0 && filled === header.length + 1));
  const expected = header.length || (header.v ?? header.c) + 1;
  if (filled > expected + shift) {
    const remedy = "Give each row one cell, under a header such as r,c,v.";
    throw new FieldError(
      expected,
      `this row has ${filled} values, not ${expected + shift}`,
      remedy,
    );
  }

  const whole = (column: number, name: string, read = numberIn) => {
    const field = row[column + shift] ?? "";
    const value = read(field, delimiter);
    if (Number.isSafeInteger(value) && (name !== "v" || value >= 0)) return value;
    const kind = Number.isNaN(value) ? "not a number" : value % 1 ? "a fraction" : "out of range";
    const problem = field === "" ? `${name} is missing` : `${name} is ${quoted(field)}, ${kind}`;
    const remedy =
      name === "v"
        ? "v is 0 or 1, TRUE or FALSE, yes or no, or a Generations state."
        : `${name} must be a whole number.`;
    throw new FieldError(column + shift, problem, remedy);
  };
  return {
    r: whole(header.r, "r"),
    c: whole(header.c, "c"),
    state: header.v === undefined ? 1 : whole(header.v, "v", stateIn),
    tick: header.tick === undefined ? 0 : whole(header.tick, "tick"),
  };
}

function noHeader(
  title: { fields: string[]; line: number } | undefined,
  delimiter: string,
): LifeError {
  const isNumber = (field: string) => !Number.isNaN(numberIn(field, delimiter));
  if (title?.fields.some(isNumber)) {
    const word = title.fields.find((field) => field !== "" && !isValues([field], delimiter)) ?? "";
    const remedy = "Without a header such as r,c,v, a table holds only numbers.";
    return new LifeError("input", `${quoted(word)} is not a number`, remedy, {
      line: title.line,
      column: 1,
    });
  }
  const { r, c } = columnsNamed(title?.fields ?? []);
  const missing = [r === undefined && "r", c === undefined && "c"].filter(Boolean);
  return new LifeError(
    "input",
    `the table's header is missing column ${missing.join(" and ")}`,
    "Name the columns r,c or row,col or x,y; v is optional.",
    { line: title?.line ?? 1, column: 1 },
  );
}
