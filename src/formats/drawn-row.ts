import { located } from "../core/errors.js";
import { type Line, unexpected } from "./reader/lines.js";
import type { RunSink } from "./reader/reader.js";

const DOT = ".".charCodeAt(0);
const BIG_O = "O".charCodeAt(0);
const STAR = "*".charCodeAt(0);
const SMALL_O = "o".charCodeAt(0);

/** Mostly dots and cells. A row with a typo counts too, so that the error can point at the typo. */
export function looksLikeDrawnRow(line: string | undefined): boolean {
  const cells = line?.replace(/[^.*Oo]/g, "").length ?? 0;
  return line !== undefined && !/[\d,;$]/.test(line) && cells > line.length * 0.6;
}

/** Reads a row of `.` and `O` or `*`. Blanks before it count as dead cells. */
export function scanDrawnRow(line: Line, x: number, y: number, sink: RunSink): void {
  const row = line.text.trimEnd();
  let column = row.length - row.trimStart().length;
  try {
    while (column < row.length) {
      const character = row.charCodeAt(column);
      let end = column + 1;
      while (end < row.length && row.charCodeAt(end) === character) end++;
      if (character === BIG_O || character === STAR || character === SMALL_O) {
        sink(x + column, y, end - column, 1);
      } else if (character !== DOT) {
        throw unexpected(row, column, "the drawing", "Draw dead cells as . and live as O or *.");
      }
      column = end;
    }
  } catch (error) {
    throw located(error, { line: line.number, column: column + 1 });
  }
}
