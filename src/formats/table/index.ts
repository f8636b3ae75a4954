import { LifeError } from "../../core/errors.js";
import type { Draft } from "../pattern.js";
import { tableOf } from "./cleanup.js";
import { readCoordinates } from "./coordinates.js";
import { drawingWidth, readMatrix } from "./matrix.js";

/** Reads a table of either kind. Without `kind`, what its fields hold decides. */
export function readTable(text: string, kind?: "csv" | "matrix"): Draft {
  const table = tableOf(text);
  const width = kind ? undefined : drawingWidth(table);
  if (width === 3) {
    throw new LifeError(
      "input",
      "three columns of 0 and 1 are ambiguous: they could be r,c,v coordinates or a drawing",
      "Say which with --input-format csv or --input-format matrix.",
      { line: 1, column: 1 },
    );
  }
  const draft = kind === "matrix" || (width ?? 0) > 3 ? readMatrix(table) : readCoordinates(table);
  return { ...draft, warnings: [...(table.warnings ?? []), ...(draft.warnings ?? [])] };
}
