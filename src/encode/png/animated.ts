// APNG (PNG specification, third edition, sections 4.9 and 11.3.6), which pngjs does not write.
import { deflateSync } from "node:zlib";
import { Scratch } from "../../core/bytes.js";
import { areaOf, type Size } from "../../core/geometry.js";
import type { Film } from "../../render/film.js";
import { overlaysOf } from "../../render/overlays.js";
import { chunk, indexedHead, words } from "./chunks.js";

const NO_DISPOSAL = 0;
/** The default does not look far enough for the row above, and 9 takes twice as long for 1% less. */
const LEVEL = 8;

export async function* encodeApng(film: Film): AsyncGenerator<Uint8Array> {
  const { size, palette, count, timing } = film;
  // Each row begins with a zero, so a run of index 0 goes on from one row to the next. The commonest
  // colour changes places with it: among standing tiles that is "unchanged".
  const commonest = film.hasStandingTiles ? palette.clear : 0;
  const indices = [...palette.colours.keys()].with(0, commonest).with(commonest, 0);
  const colours = indices.map((index) => palette.colours[index]!);
  const bits = [2, 4].find((each) => colours.length <= 2 ** each) ?? 8;
  yield indexedHead(size, { colours, clear: indices[palette.clear]!, isSeeThrough: true }, bits);
  yield chunk("acTL", words(count, timing.plays === "forever" ? 0 : timing.plays));
  const [unpacked, packed] = [new Scratch(), new Scratch()];
  let sequence = 0;
  for await (const { patch, blends, milliseconds } of overlaysOf(film)) {
    const { x, y, width, height } = patch.box;
    const isFirst = sequence === 0;
    const place = words(sequence++, width, height, x, y);
    yield chunk("fcTL", place, delayBytes(milliseconds), Buffer.of(NO_DISPOSAL, blends ? 1 : 0));
    const pixels = unpacked.take(areaOf(patch.box));
    patch.spread(indices, pixels);
    const data = deflateSync(packedRows(pixels, patch.box, bits, packed), { level: LEVEL });
    yield isFirst ? chunk("IDAT", data) : chunk("fdAT", words(sequence++), data);
  }
  yield chunk("IEND");
}

/** A fraction of two 16-bit numbers. */
function delayBytes(milliseconds: number): Buffer {
  const unit = milliseconds > 0xffff ? 10 : 1;
  return words(Math.round(milliseconds / unit) * 2 ** 16 + 1000 / unit);
}

/** Each is led by a zero, for no filter. A filter would only hide the repeats of indices. */
function packedRows(pixels: Uint8Array, size: Size, bits: number, scratch: Scratch): Buffer {
  const { width, height } = size;
  const rowBytes = 1 + Math.ceil((width * bits) / 8);
  const rows = scratch.take(rowBytes * height).fill(0);
  for (let y = 0, from = 0; y < height; y++) {
    for (let bit = 0, start = y * rowBytes + 1; bit < width * bits; bit += bits, from++)
      rows[start + (bit >> 3)]! |= pixels[from]! << (8 - bits - (bit & 7));
  }
  return rows;
}
