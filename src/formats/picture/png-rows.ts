// Reads a PNG a row at a time (PNG specification, sections 5 to 9). pngjs decodes only whole
// pictures, at four bytes a pixel, which for a large one is a gigabyte.
import { crc32 } from "@exodus/bytes/crc.js";
import { ByteReader, Damaged, decodeLatin1, readRgb, viewOf } from "../../core/bytes.js";
import type { Size } from "../../core/geometry.js";
import type { Zlib } from "../../core/system.js";

/** Pixels at x, x + step, ... of one row, each as 0xRRGGBBAA and a transparent one as 0. */
export interface PngRow {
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
export function readPngSize(png: Uint8Array): Size | undefined {
  if (png.length < AFTER_HEADER || decodeLatin1(png, 12, 16) !== "IHDR") return undefined;
  const [width, height] = [viewOf(png).getUint32(16), viewOf(png).getUint32(20)];
  const isKnown = DEPTHS.includes(png[24]!) && png[25]! in CHANNELS;
  return isKnown && width > 0 && height > 0 ? { width, height } : undefined;
}

/** Throws on a file that is damaged or cut short. */
export async function* readPngRows(png: Uint8Array, zlib: Zlib): AsyncGenerator<PngRow, undefined> {
  const chunks = chunksOf(png);
  const header = chunks.get("IHDR")![0]!;
  const [width, height] = [viewOf(header).getUint32(0), viewOf(header).getUint32(4)];
  const [depth, type] = [header[8]!, header[9]!];
  const bits = depth * CHANNELS[type]!;
  const colourAt = colourReader(depth, type, chunks.get("PLTE")?.[0], chunks.get("tRNS")?.[0]);
  const inflated = zlib.inflate(chunks.get("IDAT")!);
  const bytes = new ByteReader(inflated);
  try {
    for (const [x, top, step, down] of header[12] ? INTERLACED : WHOLE) {
      const pixels = new Int32Array(Math.max(0, Math.ceil((width - x) / step)));
      const length = 1 + Math.ceil((pixels.length * bits) / 8);
      let above: Uint8Array = new Uint8Array(length);
      for (let y = top; y < height && pixels.length > 0; y += down) {
        const row = await bytes.take(length);
        unfilter(row[0]!, row.subarray(1), above.subarray(1), Math.ceil(bits / 8));
        for (let at = 0; at < pixels.length; at++) pixels[at] = colourAt(row, at);
        yield { x, y, step, pixels };
        above = row;
      }
    }
  } finally {
    await inflated.return();
  }
}

function chunksOf(png: Uint8Array): Map<string, Uint8Array[]> {
  const chunks = new Map<string, Uint8Array[]>();
  for (let at = 8; !chunks.has("IEND");) {
    const [type, end] = [decodeLatin1(png, at + 4, at + 8), at + 8 + viewOf(png).getUint32(at)];
    // As in a viewer, a chunk that says nothing of the pixels may be damaged.
    const matters = /^(?:[A-Z]|tRNS)/.test(type);
    if (matters && viewOf(png).getUint32(end) !== crc32(png.subarray(at + 4, end)))
      throw new Damaged();
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)!.push(png.subarray(at + 8, end));
    at = end + 4;
  }
  return chunks;
}

/** `back` is the distance in bytes to the pixel on the left. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, back: number): void {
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
  palette: Uint8Array | undefined,
  clear: Uint8Array | undefined,
): (row: Uint8Array, pixel: number) => number {
  const most = 2 ** depth - 1;
  const sample = (row: Uint8Array, at: number) =>
    depth === 16
      ? (row[1 + 2 * at]! << 8) | row[2 + 2 * at]!
      : (row[1 + ((at * depth) >> 3)]! >> (8 - depth - ((at * depth) & 7))) & most;
  const packed = (rgb: number, alpha: number) => (alpha === 0 ? 0 : (rgb << 8) | alpha);
  if (type === INDEXED) {
    const colours = Int32Array.from({ length: palette!.length / 3 }, (_, index) =>
      packed(readRgb(palette!, 3 * index), clear?.[index] ?? 0xff),
    );
    return (row, pixel) => colours[sample(row, pixel)]!;
  }

  const channels = CHANNELS[type]!;
  const clearSamples = clear && viewOf(clear);
  const byte = (value: number) => Math.round((value * 0xff) / most);
  return (row, pixel) => {
    let rgb = 0;
    let isClear = clear !== undefined;
    for (let part = 0; part < 3; part++) {
      const channel = channels < 3 ? 0 : part;
      const value = sample(row, pixel * channels + channel);
      isClear &&= value === clearSamples!.getUint16(2 * channel);
      rgb = (rgb << 8) | byte(value);
    }
    const hasAlpha = type === GREY_ALPHA || type === RGBA;
    const alpha = hasAlpha ? byte(sample(row, (pixel + 1) * channels - 1)) : 0xff;
    return packed(rgb, isClear ? 0 : alpha);
  };
}
