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

/** Each array has a value for each place of its box. Copies those that both boxes have. */
export function copyOverlap<Values extends Uint8Array | Uint16Array>(
  from: Values,
  fromBox: Box,
  to: Values,
  toBox: Box,
): void {
  const { x, y: top, width, height } = overlap(fromBox, toBox);
  const placeIn = (box: Box, y: number) => (y - box.y) * box.width + (x - box.x);
  for (let y = top; width > 0 && y < top + height; y++)
    to.set(from.subarray(placeIn(fromBox, y), placeIn(fromBox, y) + width), placeIn(toBox, y));
}
