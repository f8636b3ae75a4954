// A pattern drawn in a spreadsheet: 1 for alive, 0 or nothing for dead, top row first.
import { quoted } from "../../core/text.js";
import type { Draft, RunSink } from "../pattern.js";
import { eachRow, FieldError, type Table } from "./rows.js";
import { stateIn } from "./values.js";

export function readMatrix(table: Table): Draft {
  return { format: "matrix", scan: (sink) => scanRows(table, sink) };
}

/** The number of columns, if every field could be part of a drawing. */
export function drawingWidth(table: Table): number | undefined {
  let width: number | undefined = 0;
  eachRow(table, (fields) => {
    const isDrawn = fields.every((field) => drawnState(field, table) !== undefined);
    width = isDrawn ? Math.max(width ?? 0, fields.length) : undefined;
    return isDrawn ? undefined : "stop";
  });
  return width;
}

function drawnState(field: string, { delimiter }: Table): number | undefined {
  const state = field === "" ? 0 : stateIn(field, delimiter);
  return state === 0 || state === 1 ? state : undefined;
}

/** A dead row has delimiters or zeros. A line with nothing at all is no row, as in any CSV. */
function scanRows(table: Table, sink: RunSink): number {
  let y = 0;
  eachRow(table, (fields) => {
    if (fields.length === 1 && fields[0] === "") return undefined;
    for (const [x, field] of fields.entries()) {
      const state = drawnState(field, table);
      if (state === undefined) {
        const remedy = "A drawn table holds only 0, 1 and blanks, with no header.";
        throw new FieldError(x, `${quoted(field)} is not 0 or 1`, remedy);
      }
      if (field !== "") sink(x, y, 1, state);
    }
    y++;
    return undefined;
  });
  return y;
}
