import { crc32 } from "node:zlib";
import { PNG, type PackerOptions } from "pngjs";
import { bufferOf } from "../../core/bytes.js";
import type { Size } from "../../core/geometry.js";
import type { Film } from "../../render/film.js";
import { Painter } from "../../render/paint.js";
import type { Palette } from "../../render/palette.js";

/** Tiles repeat the row above, so the Up filter leaves little but zeros. */
const GREY: PackerOptions = {
  colorType: 0,
  inputColorType: 0,
  inputHasAlpha: false,
  filterType: 2,
  deflateStrategy: 0,
  deflateLevel: 6,
};
const [HEADER_DATA, HEADER_END, AFTER_HEADER] = [16, 29, 33];
const [COLOUR_TYPE_AT, INDEXED] = [9, 3];

/** One whole file a frame. */
export async function* encodePngs(film: Film): AsyncGenerator<Uint8Array> {
  const painter = new Painter(film);
  for await (const frame of film.frames)
    yield encodePng(painter.paint(frame), film.size, film.palette);
}

/**
 * pngjs writes no indexed PNG, but an 8-bit grey one has the same pixel data. So it packs the
 * indices as greys, and a palette is spliced in. That is a third of the bytes that RGB would be.
 */
function encodePng(pixels: Uint8Array, { width, height }: Size, palette: Palette): Uint8Array {
  const data = bufferOf(pixels);
  const grey = PNG.sync.write({ width, height, data } as PNG, GREY);
  const header = Buffer.from(grey.subarray(HEADER_DATA, HEADER_END));
  header[COLOUR_TYPE_AT] = INDEXED;
  const alphas = palette.colours.map((_, index) => (index === palette.clear ? 0 : 0xff));
  return Buffer.concat([
    grey.subarray(0, 8),
    chunk("IHDR", header),
    chunk("PLTE", Buffer.from(palette.colours.with(palette.clear, [0, 0, 0]).flat())),
    ...(palette.isSeeThrough ? [chunk("tRNS", Buffer.from(alphas))] : []),
    grey.subarray(AFTER_HEADER),
  ]);
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, "latin1");
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}
