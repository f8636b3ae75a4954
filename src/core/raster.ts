import type { Size } from "./geometry.js";

/** A byte a cell, row by row from the top. */
export interface Grid extends Size {
  cells: Uint8Array;
}

/** The buffer is padded to whole 32-bit words, so that hot loops can compare four cells at once. */
export function emptyGrid({ width, height }: Size): Grid {
  const buffer = new ArrayBuffer(Math.ceil((width * height) / 4) * 4);
  return { width, height, cells: new Uint8Array(buffer, 0, width * height) };
}

export function countLive({ cells }: Grid): number {
  let count = 0;
  for (let index = 0; index < cells.length; index++) if (cells[index] !== 0) count++;
  return count;
}

/** In the order of the tidy table: by row from the bottom, then by column, both from 1. */
export function forEachLiveCell(
  { width, height, cells }: Grid,
  visit: (r: number, c: number, state: number) => void,
  [firstRow, lastRow] = [1, height],
): void {
  for (let r = firstRow; r <= lastRow; r++) {
    const start = (height - r) * width - 1;
    for (let c = 1; c <= width; c++) if (cells[start + c] !== 0) visit(r, c, cells[start + c]!);
  }
}
