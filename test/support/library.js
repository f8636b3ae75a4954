import { ticks } from "../../dist/lib/index.js";
import { readPattern } from "./context.js";

export async function allTicks(pattern, options) {
  const all = [];
  for await (const tick of ticks(pattern, options)) all.push(tick);
  return all;
}

/** A pattern's box as rows of text: . for dead, O for alive, and a digit for any other state. */
export function drawing({ cells, size: { width, height } }) {
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  cells.forEach((x, y, state) => (rows[y][x] = state === 1 ? "O" : `(${state})`));
  return rows.map((row) => row.join("")).join("/");
}

export const drawingOf = async (text, options) =>
  drawing(await readPattern(text, { name: "test", ...options }));
