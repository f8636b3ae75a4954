// Decodes a PNG one row at a time (PNG specification, sections 5 to 9). We do not use pngjs because
// it decodes only whole pictures, at four bytes a pixel, which for a large one is a gigabyte.
//
// A PNG is an 8-byte signature and then chunks. The data of all its IDAT chunks make one zlib
// stream, which inflates to the rows:
//
//     chunk:  | length (4 bytes) | type (4) | data ... | CRC of the type and the data (4) |
//     row:    | filter (1 byte)  | samples ...                                            |
//
// A row's filter says how each of its bytes was predicted from those to the left and above, and the
// row holds the differences. So decoding a row needs only the row before it. An interlaced picture
// is stored as seven passes, each a smaller picture made of a regular grid of the pixels.
import { crc32 } from "@exodus/bytes/crc.js";
import { ByteReader, Damaged, decodeLatin1, readRgb, viewOf } from "../../core/bytes.js";
import type { Size } from "../../core/geometry.js";
import type { Zlib } from "../../core/system.js";

/** The pixels of row `y` that lie at x, x + step, x + 2 * step and so on. */
export interface PngRow {
  x: number;
  y: number;
  step: number;
  /** Each is 0xRRGGBBAA, or 0 if it is fully transparent. The array is reused for the next row. */
  pixels: Int32Array;
}

// The colour types.
const GREY = 0;
const RGB = 2;
const INDEXED = 3;
const GREY_ALPHA = 4;
const RGBA = 6;

const SAMPLES_PER_PIXEL: Record<number, number> = {
  [GREY]: 1,
  [RGB]: 3,
  [INDEXED]: 1,
  [GREY_ALPHA]: 2,
  [RGBA]: 4,
};
const BIT_DEPTHS = [1, 2, 4, 8, 16];

// The filter types.
const FILTER_NONE = 0;
const FILTER_SUB = 1;
const FILTER_UP = 2;
const FILTER_AVERAGE = 3;
const FILTER_PAETH = 4;

const SIGNATURE_LENGTH = 8;
/** The IHDR chunk always comes first. Its data starts at this offset in the file. */
const HEADER_DATA_START = 16;
/** The IHDR chunk ends at this offset, after its CRC. */
const HEADER_END = 33;

type Pass = [firstX: number, firstY: number, stepX: number, stepY: number];
const SINGLE_PASS: Pass[] = [[0, 0, 1, 1]];
// prettier-ignore
const ADAM7_PASSES: Pass[] = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];

/** Reads only the header. It returns undefined if that is missing or invalid. */
export function readPngSize(png: Uint8Array): Size | undefined {
  if (png.length < HEADER_END || decodeLatin1(png, 12, 16) !== "IHDR") return undefined;
  const { width, height, bitDepth, colourType } = parseHeader(png.subarray(HEADER_DATA_START));
  const isKnown = BIT_DEPTHS.includes(bitDepth) && colourType in SAMPLES_PER_PIXEL;
  return isKnown && width > 0 && height > 0 ? { width, height } : undefined;
}

function parseHeader(data: Uint8Array) {
  return {
    width: viewOf(data).getUint32(0),
    height: viewOf(data).getUint32(4),
    bitDepth: data[8]!,
    colourType: data[9]!,
    isInterlaced: Boolean(data[12]),
  };
}

/** Yields the rows in the file's order. It throws if the file is damaged or cut short. */
export async function* readPngRows(png: Uint8Array, zlib: Zlib): AsyncGenerator<PngRow, undefined> {
  const chunks = splitChunks(png);
  const { width, height, bitDepth, colourType, isInterlaced } = parseHeader(
    chunks.get("IHDR")![0]!,
  );
  const bitsPerPixel = bitDepth * SAMPLES_PER_PIXEL[colourType]!;
  const palette = chunks.get("PLTE")?.[0];
  const transparency = chunks.get("tRNS")?.[0];
  const readPixel = createPixelReader(bitDepth, colourType, palette, transparency);
  const inflated = zlib.inflate(chunks.get("IDAT")!);
  const bytes = new ByteReader(inflated);
  try {
    for (const [x, firstY, step, stepY] of isInterlaced ? ADAM7_PASSES : SINGLE_PASS) {
      const pixels = new Int32Array(Math.max(0, Math.ceil((width - x) / step)));
      const rowLength = 1 + Math.ceil((pixels.length * bitsPerPixel) / 8);
      let above: Uint8Array = new Uint8Array(rowLength);
      for (let y = firstY; y < height && pixels.length > 0; y += stepY) {
        const row = await bytes.take(rowLength);
        unfilter(row[0]!, row.subarray(1), above.subarray(1), Math.ceil(bitsPerPixel / 8));
        for (let at = 0; at < pixels.length; at++) pixels[at] = readPixel(row, at);
        yield { x, y, step, pixels };
        above = row;
      }
    }
  } finally {
    await inflated.return();
  }
}

/** Returns the data of the chunks, grouped by their type. */
function splitChunks(png: Uint8Array): Map<string, Uint8Array[]> {
  const chunks = new Map<string, Uint8Array[]>();
  let at = SIGNATURE_LENGTH;
  while (!chunks.has("IEND")) {
    const type = decodeLatin1(png, at + 4, at + 8);
    const dataEnd = at + 8 + viewOf(png).getUint32(at);
    // Like an image viewer, we put up with damage to a chunk that says nothing about the pixels.
    const isNeeded = /^(?:[A-Z]|tRNS)/.test(type);
    if (isNeeded && viewOf(png).getUint32(dataEnd) !== crc32(png.subarray(at + 4, dataEnd)))
      throw new Damaged();
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)!.push(png.subarray(at + 8, dataEnd));
    at = dataEnd + 4;
  }
  return chunks;
}

/** Undoes a row's filter in place. `pixelBytes` is a pixel's size in bytes, rounded up. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  if (filter > FILTER_PAETH) throw new Damaged();
  if (filter === FILTER_NONE) return;
  for (let at = 0; at < row.length; at++) {
    const left = at < pixelBytes ? 0 : row[at - pixelBytes]!;
    const up = above[at]!;
    if (filter === FILTER_SUB) row[at]! += left;
    else if (filter === FILTER_UP) row[at]! += up;
    else if (filter === FILTER_AVERAGE) row[at]! += (left + up) >> 1;
    else row[at]! += predictPaeth(left, up, at < pixelBytes ? 0 : above[at - pixelBytes]!);
  }
}

/** Returns whichever of the three bytes is nearest to left + up - upLeft. */
function predictPaeth(left: number, up: number, upLeft: number): number {
  const toLeft = Math.abs(up - upLeft);
  const toUp = Math.abs(left - upLeft);
  const toUpLeft = Math.abs(left + up - 2 * upLeft);
  if (toLeft <= toUp && toLeft <= toUpLeft) return left;
  return toUp <= toUpLeft ? up : upLeft;
}

/**
 * Makes the function that reads one pixel, as 0xRRGGBBAA, from a row that still has its filter byte
 * in front. `transparency` is the tRNS chunk. In an indexed picture it has an alpha for each entry
 * of the palette, and in any other it has the one colour that is transparent.
 */
function createPixelReader(
  bitDepth: number,
  colourType: number,
  palette: Uint8Array | undefined,
  transparency: Uint8Array | undefined,
): (row: Uint8Array, pixel: number) => number {
  const maxSample = 2 ** bitDepth - 1;
  const readSample = (row: Uint8Array, at: number) =>
    bitDepth === 16
      ? (row[1 + 2 * at]! << 8) | row[2 + 2 * at]!
      : (row[1 + ((at * bitDepth) >> 3)]! >> (8 - bitDepth - ((at * bitDepth) & 7))) & maxSample;
  const packRgba = (rgb: number, alpha: number) => (alpha === 0 ? 0 : (rgb << 8) | alpha);
  if (colourType === INDEXED) {
    const colours = Int32Array.from({ length: palette!.length / 3 }, (_, index) =>
      packRgba(readRgb(palette!, 3 * index), transparency?.[index] ?? 0xff),
    );
    return (row, pixel) => colours[readSample(row, pixel)]!;
  }

  const channels = SAMPLES_PER_PIXEL[colourType]!;
  const hasAlpha = colourType === GREY_ALPHA || colourType === RGBA;
  const transparentColour = transparency && viewOf(transparency);
  const scaleToByte = (sample: number) => Math.round((sample * 0xff) / maxSample);
  return (row, pixel) => {
    let rgb = 0;
    let isTransparent = transparentColour !== undefined;
    for (let component = 0; component < 3; component++) {
      // A grey pixel's one sample gives all of red, green and blue.
      const channel = channels < 3 ? 0 : component;
      const sample = readSample(row, pixel * channels + channel);
      isTransparent &&= sample === transparentColour!.getUint16(2 * channel);
      rgb = (rgb << 8) | scaleToByte(sample);
    }
    const alpha = hasAlpha ? scaleToByte(readSample(row, (pixel + 1) * channels - 1)) : 0xff;
    return packRgba(rgb, isTransparent ? 0 : alpha);
  };
}
