// Reads a PNG a row at a time (PNG specification, sections 5 to 9). pngjs decodes only whole
// pictures, at four bytes a pixel, which for a large one is a gigabyte.
import { Readable } from "node:stream";
import { crc32, createInflate } from "node:zlib";
import { ByteReader, Damaged } from "../../core/byte-reader.js";
import type { Size } from "../../core/geometry.js";

/** Pixels at x, x + step, ... of one row, each as 0xRRGGBBAA and a transparent one as 0. */
export interface Row {
  x: number;
  y: number;
  step: number;
  /** Refilled for the next row. */
  pixels: Int32Array;
}

const [GREY, RGB, INDEXED, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];
const CHANNELS = { [GREY]: 1, [RGB]: 3, [INDEXED]: 1, [GREY_ALPHA]: 2, [RGBA]: 4 };

const DEPTHS = [1, 2, 4, 8, 16];
const AFTER_HEADER = 33;

type Pass = [x: number, y: number, across: number, down: number];
const WHOLE: Pass[] = [[0, 0, 1, 1]];
// prettier-ignore
const INTERLACED: Pass[] = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];

/** From the header alone. Undefined if that is missing or wrong. */
export function sizeOfPng(png: Buffer): Size | undefined {
  if (png.length < AFTER_HEADER || png.toString("latin1", 12, 16) !== "IHDR") return undefined;
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const isKnown = DEPTHS.includes(png[24]!) && png[25]! in CHANNELS;
  return isKnown && width > 0 && height > 0 ? { width, height } : undefined;
}

/** Throws on a file that is damaged or cut short. */
export async function* rowsOf(png: Buffer): AsyncGenerator<Row, undefined> {
  const chunks = chunksOf(png);
  const header = chunks.get("IHDR")![0]!;
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, type] = [header[8]!, header[9]!];
  const bits = depth * CHANNELS[type]!;
  const colourAt = colourReader(depth, type, chunks.get("PLTE")?.[0], chunks.get("tRNS")?.[0]);
  const inflated = Readable.from(chunks.get("IDAT")!).pipe(createInflate({ chunkSize: 1 << 16 }));
  const bytes = new ByteReader(inflated);
  try {
    for (const [x, top, step, down] of header[12] ? INTERLACED : WHOLE) {
      const pixels = new Int32Array(Math.max(0, Math.ceil((width - x) / step)));
      const length = 1 + Math.ceil((pixels.length * bits) / 8);
      let above: Buffer = Buffer.alloc(length);
      for (let y = top; y < height && pixels.length > 0; y += down) {
        const row = await bytes.take(length);
        unfilter(row[0]!, row.subarray(1), above.subarray(1), Math.ceil(bits / 8));
        for (let at = 0; at < pixels.length; at++) pixels[at] = colourAt(row, at);
        yield { x, y, step, pixels };
        above = row;
      }
    }
  } finally {
    inflated.destroy();
  }
}

function chunksOf(png: Buffer): Map<string, Buffer[]> {
  const chunks = new Map<string, Buffer[]>();
  for (let at = 8; !chunks.has("IEND");) {
    const [type, end] = [png.toString("latin1", at + 4, at + 8), at + 8 + png.readUInt32BE(at)];
    // As in a viewer, a chunk that says nothing of the pixels may be damaged.
    const matters = /^(?:[A-Z]|tRNS)/.test(type);
    if (matters && png.readUInt32BE(end) !== crc32(png.subarray(at + 4, end))) throw new Damaged();
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)!.push(png.subarray(at + 8, end));
    at = end + 4;
  }
  return chunks;
}

/** `back` is the distance in bytes to the pixel on the left. */
function unfilter(filter: number, row: Buffer, above: Buffer, back: number): void {
  if (filter > 4) throw new Damaged();
  for (let at = 0; filter !== 0 && at < row.length; at++) {
    const left = at < back ? 0 : row[at - back]!;
    const up = above[at]!;
    if (filter === 1) row[at]! += left;
    else if (filter === 2) row[at]! += up;
    else if (filter === 3) row[at]! += (left + up) >> 1;
    else row[at]! += paeth(left, up, at < back ? 0 : above[at - back]!);
  }
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Gives a pixel of a row that still has its filter's byte in front. */
function colourReader(
  depth: number,
  type: number,
  palette: Buffer | undefined,
  clear: Buffer | undefined,
): (row: Buffer, pixel: number) => number {
  const most = 2 ** depth - 1;
  const sample = (row: Buffer, at: number) =>
    depth === 16
      ? row.readUInt16BE(1 + 2 * at)
      : (row[1 + ((at * depth) >> 3)]! >> (8 - depth - ((at * depth) & 7))) & most;
  const packed = (rgb: number, alpha: number) => (alpha === 0 ? 0 : (rgb << 8) | alpha);
  if (type === INDEXED) {
    const colours = Int32Array.from({ length: palette!.length / 3 }, (_, index) =>
      packed(palette!.readUIntBE(3 * index, 3), clear?.[index] ?? 0xff),
    );
    return (row, pixel) => colours[sample(row, pixel)]!;
  }

  const channels = CHANNELS[type]!;
  const byte = (value: number) => Math.round((value * 0xff) / most);
  return (row, pixel) => {
    let rgb = 0;
    let isClear = clear !== undefined;
    for (let part = 0; part < 3; part++) {
      const channel = channels < 3 ? 0 : part;
      const value = sample(row, pixel * channels + channel);
      isClear &&= value === clear!.readUInt16BE(2 * channel);
      rgb = (rgb << 8) | byte(value);
    }
    const hasAlpha = type === GREY_ALPHA || type === RGBA;
    const alpha = hasAlpha ? byte(sample(row, (pixel + 1) * channels - 1)) : 0xff;
    return packed(rgb, isClear ? 0 : alpha);
  };
}
