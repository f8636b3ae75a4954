// One cell a row, as the post's tidy table has them.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { firstOnlyWarning } from "../reader/first-pattern.js";
import type { Draft, RunSink } from "../reader/reader.js";
import { isHeader } from "./columns.js";
import { type Header, headerOf } from "./header.js";
import { atField, filledLength, headOf, type Row, type Table } from "./rows.js";
import { StateLikeColumns } from "./state-like.js";
import { isValues, numberIn, stateIn } from "./values.js";

/**
 * True when it has a header such as r,c, or when each row below any title is two or three values.
 */
export function looksLikeCoordinates(table: Table): boolean {
  const head = headOf(table).filter(({ isComment }) => !isComment);
  const isCell = ({ fields }: Row) =>
    [2, 3].includes(filledLength(fields)) && isValues(fields, table.delimiter);
  const first = head.findIndex(isCell);
  return (
    head.some(({ fields }) => isHeader(fields)) || (first >= 0 && head.slice(first).every(isCell))
  );
}

/** No row is kept: a scan reads the text again, so memory stays near the text's own size. */
export function readCoordinates(table: Table): Draft {
  const { header, warnings } = headerOf(table);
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
  const value = name === "v" ? stateIn(field, delimiter) : numberIn(field, delimiter);
  if (Number.isSafeInteger(value) && (name !== "v" || value >= 0)) return value;
  const kind = Number.isNaN(value) ? "not a number" : value % 1 ? "a fraction" : "out of range";
  const problem = field === "" ? `${name} is missing` : `${name} is ${quoted(field)}, ${kind}`;
  const remedy =
    name === "v"
      ? "v is 0 or 1, TRUE or FALSE, yes or no, or a Generations state."
      : `${name} must be a whole number.`;
  throw atField(new LifeError("input", problem, remedy), row, column);
}
