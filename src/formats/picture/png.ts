// A PNG as a cell a pixel. Alive is a pixel that is more dark than light, and more opaque than not.
import { LifeError } from "../../core/errors.js";
import { areaOf } from "../../core/geometry.js";
import type { Pacer } from "../../core/pacer.js";
import type { Draft } from "../reader/reader.js";
import { bitmapDraft, checkBitmapSize, rowBytesOf } from "./bitmap.js";
import { rowsOf, sizeOfPng } from "./png-rows.js";

const NOTHING_DARK =
  "no pixel is both dark and opaque; for a light drawing, invert its colours first";

export async function readPng(bytes: Buffer, pacer: Pacer): Promise<Draft> {
  const size = sizeOfPng(bytes);
  if (!size) throw damaged();
  checkBitmapSize(size);
  pacer.weigh(areaOf(size));
  const bits = new Uint8Array(rowBytesOf(size) * size.height);
  const rows = rowsOf(bytes);
  const nextRow = () => rows.next().catch(() => Promise.reject(damaged()));
  for (let next = await nextRow(); !next.done; next = await nextRow()) {
    const { x: first, y, step, pixels } = next.value;
    const row = y * rowBytesOf(size);
    for (let at = 0, x = first; at < pixels.length; at++, x += step) {
      if (isAlive(pixels[at]!)) bits[row + (x >> 3)]! |= 0x80 >> (x & 7);
    }
    if (pacer.due) await pacer.rest();
  }
  return bitmapDraft("png", { ...size, bits }, bits.some(Boolean) ? [] : [NOTHING_DARK]);
}

function isAlive(rgba: number): boolean {
  const brightness = 299 * (rgba >>> 24) + 587 * ((rgba >> 16) & 0xff) + 114 * ((rgba >> 8) & 0xff);
  return (rgba & 0xff) >= 128 && brightness < 128_000;
}

function damaged(): LifeError {
  return new LifeError("input", "the PNG is damaged or cut short", "Save or download it again.");
}
