import { PNG, type PackerOptions } from "pngjs";
import type { Grid } from "../core/grid.js";
import type { Film } from "../render/film.js";
import { paintFrame } from "../render/paint.js";
import type { Palette } from "../render/palette.js";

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
  const { width, height } = film.layout;
  const cells = new Uint8Array(width * height);
  for await (const frame of film.frames) {
    yield encodePng({ width, height, cells: paintFrame(film, frame, cells) }, film.palette);
  }
}

/**
 * pngjs writes no indexed PNG, but an 8-bit grey one has the same pixel data. So it packs the
 * indices as greys, and a palette is spliced in: a third of RGB's work.
 */
export function encodePng({ width, height, cells }: Grid, palette: Palette): Uint8Array {
  const data = Buffer.from(cells.buffer, cells.byteOffset, cells.length);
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

/** zlib's bytes differ between Node builds, so two PNGs are the same when their pixels are. */
export function samePng(oldBytes: Uint8Array, freshBytes: Uint8Array): boolean {
  const [old, fresh] = [Buffer.from(oldBytes), Buffer.from(freshBytes)];
  if (old.equals(fresh)) return true;
  const sizeOf = (png: Buffer) => png.subarray(HEADER_DATA, HEADER_DATA + 8);
  if (!sizeOf(old).equals(sizeOf(fresh))) return false;
  try {
    const [a, b] = [PNG.sync.read(old).data, PNG.sync.read(fresh).data];
    // What colour a transparent pixel has does not matter.
    return a.every((value, at) => value === b[at] || (a[at | 3] === 0 && b[at | 3] === 0));
  } catch {
    return false;
  }
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, "latin1");
  bytes.set(data, 8);
  bytes.writeInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

/** Node's own arrived only in 20.15. */
function crc32(bytes: Buffer): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb8_8320 : 0);
  }
  return ~crc;
}
