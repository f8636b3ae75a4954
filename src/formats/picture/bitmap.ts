// The one-bit picture into which a PNG or a binary PBM is read, before it becomes cells.
import { LifeError } from "../../core/errors.js";
import type { Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";
import { livePixelWarnings } from "./live-pixels.js";

interface Bitmap extends Size {
  /**
   * A bit for each pixel, with 1 for alive. As in a binary PBM, the leftmost pixel of a byte is its
   * highest bit, and each row is padded to whole bytes.
   */
  bits: Uint8Array;
}

export function bytesPerRow({ width }: Size): number {
  return Math.ceil(width / 8);
}

/** Call this with the size from a picture's header, before any pixel is decoded. */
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
    let livePixels = 0;
    for (let y = 0; y < height; y++) {
      const rowStart = y * bytesPerRow(bitmap);
      for (let x = 0; x < width; x++) {
        const runStart = x;
        while (x < width && bits[rowStart + (x >> 3)]! & (0x80 >> (x & 7))) x++;
        if (x > runStart) sink(runStart, y, x - runStart, 1);
        livePixels += x - runStart;
      }
    }
    warnings.push(...livePixelWarnings(livePixels, bitmap, liveMark));
    return height;
  }
  return { format, pictureSize: { width, height }, scan, warnings };
}
