import { type Box, overlap, type Size } from "./geometry.js";

/** A byte for each cell or pixel of a rectangle, row by row from the top. */
export interface Raster extends Size {
  bytes: Uint8Array;
}

export function emptyRaster({ width, height }: Size): Raster {
  return { width, height, bytes: new Uint8Array(width * height) };
}

export function countNonZero({ bytes }: Raster): number {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== 0) count++;
  return count;
}

/**
 * Copies the values that lie in both boxes. Each array has one value for each point of its own box,
 * row by row.
 */
export function copyOverlap<Values extends Uint8Array | Uint16Array>(
  from: Values,
  fromBox: Box,
  to: Values,
  toBox: Box,
): void {
  const { x, y: top, width, height } = overlap(fromBox, toBox);
  const rowStart = (box: Box, y: number) => (y - box.y) * box.width + (x - box.x);
  for (let y = top; width > 0 && y < top + height; y++)
    to.set(from.subarray(rowStart(fromBox, y), rowStart(fromBox, y) + width), rowStart(toBox, y));
}
