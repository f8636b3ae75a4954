import { located } from "../core/errors.js";
import { type Line, unexpected } from "./reader/lines.js";
import type { RunSink } from "./reader/reader.js";

/** Mostly dots and cells: a row with one typo is still a row, and gets a row's error. */
export function looksLikeDrawnRow(line: string | undefined): boolean {
  const cells = line?.replace(/[^.*Oo]/g, "").length ?? 0;
  return line !== undefined && !/[\d,;$]/.test(line) && cells > line.length * 0.6;
}

/** Reads a row of `.` and `O` or `*`. Blanks before it count as dead cells. */
export function scanDrawnRow(line: Line, x: number, y: number, sink: RunSink): void {
  const row = line.text.trimEnd();
  let column = row.length - row.trimStart().length;
  try {
    for (; column < row.length; column++) {
      const character = row[column];
      if (character === ".") continue;
      if (character === "O" || character === "*" || character === "o") sink(x + column, y, 1, 1);
      else throw unexpected(row, column, "the drawing", "Draw dead cells as . and live as O or *.");
    }
  } catch (error) {
    throw located(error, { line: line.number, column: column + 1 });
  }
}
