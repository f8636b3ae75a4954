// Reads a PNG as a pattern, with a cell for each pixel.
import { LifeError } from "../../core/errors.js";
import { areaOf } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { Zlib } from "../../core/system.js";
import type { ParsedPattern } from "../common/reader.js";
import { bitmapToPattern, bytesPerRow, checkBitmapSize } from "./bitmap.js";
import { isLightAlive } from "./live-pixels.js";
import { readPngRows, readPngSize } from "./png-rows.js";

export async function readPng(
  bytes: Uint8Array,
  liveMark: string | undefined,
  zlib: Zlib,
  scheduler: Scheduler,
): Promise<ParsedPattern> {
  const size = readPngSize(bytes);
  if (!size) throw damagedPng();
  checkBitmapSize(size);
  scheduler.expectCost(areaOf(size));
  const bits = new Uint8Array(bytesPerRow(size) * size.height);
  const isLight = isLightAlive(liveMark);
  const rows = readPngRows(bytes, zlib);
  // Only an error from the decoder means damage. One from the scheduler must pass through as it is.
  const nextRow = () => rows.next().catch(() => Promise.reject(damagedPng()));
  for (let next = await nextRow(); !next.done; next = await nextRow()) {
    const { x: firstX, y, step, pixels } = next.value;
    const rowStart = y * bytesPerRow(size);
    for (let at = 0, x = firstX; at < pixels.length; at++, x += step) {
      if (isAlive(pixels[at]!, isLight)) bits[rowStart + (x >> 3)]! |= 0x80 >> (x & 7);
    }
    if (scheduler.due) await scheduler.yield();
  }
  return bitmapToPattern("png", { ...size, bits }, liveMark);
}

/** A pixel that is less than half opaque is dead, whatever its colour. */
function isAlive(rgba: number, isLightAlive: boolean): boolean {
  // This is the luma of Rec. 601, in thousandths.
  const luma = 299 * (rgba >>> 24) + 587 * ((rgba >> 16) & 0xff) + 114 * ((rgba >> 8) & 0xff);
  const isDark = luma < 128_000;
  return (rgba & 0xff) >= 128 && isDark !== isLightAlive;
}

function damagedPng(): LifeError {
  return new LifeError("input", "the PNG is damaged or cut short", "Save or download it again.");
}
