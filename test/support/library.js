import { ticks } from "../../dist/lib/index.js";
import { readPattern } from "../../src/formats/read.ts";

export async function allTicks(pattern, options) {
  const all = [];
  for await (const tick of ticks(pattern, options)) all.push(tick);
  return all;
}

/** A pattern's box as rows of text: . for dead, O for alive, and a digit for any other state. */
export function drawing({ grid: { width, height, cells } }) {
  const row = (y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (state) => ".O"[state] ?? `(${state})`);
  return Array.from({ length: height }, (_, y) => row(y).join("")).join("/");
}

export const drawingOf = async (text, options) =>
  drawing(await readPattern(text, { name: "test", ...options }));
