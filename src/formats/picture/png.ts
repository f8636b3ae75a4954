// A PNG as a cell a pixel. A pixel that is more clear than opaque is dead, whatever its colour.
import { LifeError } from "../../core/errors.js";
import { areaOf } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { Zlib } from "../../core/system.js";
import type { ParsedPattern } from "../common/reader.js";
import { bitmapToPattern, checkBitmapSize, rowBytesOf } from "./bitmap.js";
import { isLightAlive } from "./live-pixels.js";
import { readPngRows, readPngSize } from "./png-rows.js";

export async function readPng(
  bytes: Uint8Array,
  liveMark: string | undefined,
  zlib: Zlib,
  scheduler: Scheduler,
): Promise<ParsedPattern> {
  const size = readPngSize(bytes);
  if (!size) throw damaged();
  checkBitmapSize(size);
  scheduler.expectCost(areaOf(size));
  const bits = new Uint8Array(rowBytesOf(size) * size.height);
  const isLight = isLightAlive(liveMark);
  const rows = readPngRows(bytes, zlib);
  const nextRow = () => rows.next().catch(() => Promise.reject(damaged()));
  for (let next = await nextRow(); !next.done; next = await nextRow()) {
    const { x: first, y, step, pixels } = next.value;
    const row = y * rowBytesOf(size);
    for (let at = 0, x = first; at < pixels.length; at++, x += step) {
      if (isAlive(pixels[at]!, isLight)) bits[row + (x >> 3)]! |= 0x80 >> (x & 7);
    }
    if (scheduler.due) await scheduler.yield();
  }
  return bitmapToPattern("png", { ...size, bits }, liveMark);
}

function isAlive(rgba: number, isLight: boolean): boolean {
  const brightness = 299 * (rgba >>> 24) + 587 * ((rgba >> 16) & 0xff) + 114 * ((rgba >> 8) & 0xff);
  const isDark = brightness < 128_000;
  return (rgba & 0xff) >= 128 && isDark !== isLight;
}

function damaged(): LifeError {
  return new LifeError("input", "the PNG is damaged or cut short", "Save or download it again.");
}
