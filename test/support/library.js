import { parsePattern, ticks } from "../../dist/lib/index.js";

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

export const drawingOf = async (text, options) => drawing(await parsePattern(text, options));
