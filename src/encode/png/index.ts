import { PNG, type PackerOptions } from "pngjs";
import { bufferOf } from "../../core/bytes.js";
import type { Size } from "../../core/geometry.js";
import type { Palette } from "../../render/colours/palette.js";
import type { Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { indexedHead } from "./chunks.js";

/** Tiles repeat the row above, so the Up filter leaves little but zeros. */
const GREY: PackerOptions = {
  colorType: 0,
  inputColorType: 0,
  inputHasAlpha: false,
  filterType: 2,
  deflateStrategy: 0,
  deflateLevel: 6,
};
const AFTER_HEADER = 33;

/** One whole file a frame. */
export async function* encodePngs(film: Film): AsyncGenerator<Uint8Array> {
  const painter = new Painter(film);
  for await (const frame of film.frames)
    yield encodePng(painter.paint(frame), film.size, film.palette);
}

/**
 * pngjs writes no indexed PNG, but an 8-bit grey one has the same pixel data. So it packs the
 * indices as greys, under another head. That is a third of the bytes that RGB would be.
 */
function encodePng(pixels: Uint8Array, size: Size, palette: Palette): Uint8Array {
  const grey = PNG.sync.write({ ...size, data: bufferOf(pixels) } as PNG, GREY);
  return Buffer.concat([indexedHead(size, palette), grey.subarray(AFTER_HEADER)]);
}
