import { LifeError } from "../../core/errors.js";
import type { Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";
import { livePixelWarnings } from "./live-pixels.js";

/** A bit for each pixel, as in a binary PBM: from each byte's highest, and each row in whole bytes. */
export interface Bitmap extends Size {
  bits: Uint8Array;
}

export function rowBytesOf({ width }: Size): number {
  return Math.ceil(width / 8);
}

/** For a header's size, before any pixel is decoded. */
export function checkBitmapSize({ width, height }: Size): void {
  if (Math.max(width, height) <= LIMITS.pictureSide) return;
  const problem = `the picture is ${width}x${height} px, over the limit of ${withCommas(LIMITS.pictureSide)} px a side`;
  throw new LifeError("limit", problem, "Scale it down in an image editor first.");
}

export function bitmapToPattern(
  format: string,
  bitmap: Bitmap,
  liveMark: string | undefined,
  warnings: string[] = [],
): ParsedPattern {
  const { width, height, bits } = bitmap;
  function scan(sink: RunSink): number {
    let alive = 0;
    for (let y = 0; y < height; y++) {
      const row = y * rowBytesOf(bitmap);
      for (let x = 0; x < width; x++) {
        const from = x;
        while (x < width && bits[row + (x >> 3)]! & (0x80 >> (x & 7))) x++;
        if (x > from) sink(from, y, x - from, 1);
        alive += x - from;
      }
    }
    warnings.push(...livePixelWarnings(alive, bitmap, liveMark));
    return height;
  }
  return { format, pixels: { width, height }, scan, warnings };
}
