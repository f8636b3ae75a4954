// Reads a GIF one frame at a time (GIF89a, sections 17 to 27 and appendix F). blocks.ts shows the
// layout. No library is used, because they want the whole file in memory, and omggif prints to
// standard output when a file is damaged.
import {
  type ByteReader,
  concat,
  Damaged,
  decodeLatin1,
  readRgb,
  viewOf,
} from "../../core/bytes.js";
import { areaOf, type Box, encloses, type Size } from "../../core/geometry.js";
import { MAX_CODES } from "../../wasm/assembly/picture-layout.js";
import {
  APPLICATION,
  DISPOSE_KEEP,
  EXTENSION,
  GRAPHIC_CONTROL,
  IMAGE,
  SCREEN_HEADER_BYTES,
  TRAILER,
} from "./blocks.js";

/** What a graphic control extension says about the frame that follows it. */
interface GraphicControl {
  centiseconds: number;
  disposal: number;
  /** The palette index that is transparent, if there is one. */
  transparent: number | undefined;
}

export interface DecodedFrame extends GraphicControl {
  box: Box;
  /** The frame's palette, with each colour as 0xRRGGBB. */
  colours: number[];
  /** The palette index of each pixel in `box`, row by row. */
  indices: Uint8Array;
}

interface CompressedImage extends Pick<DecodedFrame, "box" | "colours"> {
  minCodeSize: number;
  codes: Uint8Array;
}

const IMAGE_DESCRIPTOR_BYTES = 9;
/** A flag of the logical screen descriptor and of an image descriptor. */
const HAS_PALETTE = 0x80;
/** A flag of an image descriptor. */
const IS_INTERLACED = 0x40;
const DEFAULT_CONTROL: GraphicControl = {
  centiseconds: 0,
  disposal: DISPOSE_KEEP,
  transparent: undefined,
};

/** Its methods throw `Damaged` at anything that they cannot read, including an interlaced frame. */
export class GifReader {
  /** The file's repeat count, where 0 means for ever. It is certain only after the last frame. */
  repeats: number | undefined;

  private constructor(
    private readonly bytes: ByteReader,
    readonly size: Size,
    /** The global palette, with each colour as 0xRRGGBB. */
    readonly colours: number[],
  ) {}

  static async open(bytes: ByteReader): Promise<GifReader> {
    const header = await bytes.take(SCREEN_HEADER_BYTES);
    if (decodeLatin1(header, 0, 4) !== "GIF8") throw new Damaged();
    const size = { width: readUint16(header, 6), height: readUint16(header, 8) };
    return new GifReader(bytes, size, (await readPalette(bytes, header[10]!)) ?? []);
  }

  async nextFrame(): Promise<DecodedFrame | undefined> {
    const compressed = await this.nextCompressedFrame();
    if (!compressed) return undefined;
    const { minCodeSize, codes, ...frame } = compressed;
    return { ...frame, indices: decompress(codes, minCodeSize, areaOf(frame.box)) };
  }

  /** Reads all the frames that are left, without decompressing them. */
  async countFrames(): Promise<number> {
    let count = 0;
    while (await this.nextCompressedFrame()) count++;
    return count;
  }

  private async nextCompressedFrame(): Promise<(GraphicControl & CompressedImage) | undefined> {
    const { bytes } = this;
    let control = DEFAULT_CONTROL;
    for (;;) {
      const kind = await bytes.byte();
      if (kind === TRAILER) return undefined;
      if (kind === IMAGE) return { ...control, ...(await this.readImage()) };
      if (kind !== EXTENSION) throw new Damaged();
      const label = await bytes.byte();
      const data = await readSubBlocks(bytes);
      if (label === GRAPHIC_CONTROL && data.length === 4) control = parseGraphicControl(data);
      else if (label === APPLICATION && isRepeatExtension(data))
        this.repeats = readUint16(data, 12);
    }
  }

  private async readImage(): Promise<CompressedImage> {
    const { bytes } = this;
    const descriptor = await bytes.take(IMAGE_DESCRIPTOR_BYTES);
    const box = {
      x: readUint16(descriptor, 0),
      y: readUint16(descriptor, 2),
      width: readUint16(descriptor, 4),
      height: readUint16(descriptor, 6),
    };
    const flags = descriptor[8]!;
    if (flags & IS_INTERLACED || !encloses({ x: 0, y: 0, ...this.size }, box)) throw new Damaged();
    const colours = (await readPalette(bytes, flags)) ?? this.colours;
    const minCodeSize = await bytes.byte();
    return { box, colours, minCodeSize, codes: await readSubBlocks(bytes) };
  }
}

function readUint16(bytes: Uint8Array, at: number): number {
  return viewOf(bytes).getUint16(at, true);
}

function parseGraphicControl(data: Uint8Array): GraphicControl {
  const flags = data[0]!;
  return {
    centiseconds: readUint16(data, 1),
    disposal: (flags >> 2) & 7,
    transparent: flags & 1 ? data[3] : undefined,
  };
}

function isRepeatExtension(data: Uint8Array): boolean {
  return data.length === 14 && decodeLatin1(data, 0, 14).includes("NETSCAPE2.0");
}

/** A descriptor's flags say whether a palette follows it, and their low bits give its size. */
async function readPalette(bytes: ByteReader, flags: number): Promise<number[] | undefined> {
  if (!(flags & HAS_PALETTE)) return undefined;
  const count = 2 << (flags & 7);
  const table = await bytes.take(3 * count);
  return Array.from({ length: count }, (_, index) => readRgb(table, 3 * index));
}

/** Joins a series of sub-blocks. Each starts with its length, and an empty one ends the series. */
async function readSubBlocks(bytes: ByteReader): Promise<Uint8Array> {
  const blocks: Uint8Array[] = [];
  let length = await bytes.byte();
  while (length > 0) {
    const withNextLength = await bytes.take(length + 1);
    blocks.push(withNextLength.subarray(0, length));
    length = withNextLength[length]!;
  }
  return concat(blocks);
}

/**
 * Decodes `count` pixels of LZW. Each new code stands for the string of the code just read, plus
 * the one pixel that follows it. That string is already in the output, so the table need hold only
 * where it starts there, and its length.
 */
function decompress(codes: Uint8Array, minCodeSize: number, count: number): Uint8Array {
  if (minCodeSize < 2 || minCodeSize > 8) throw new Damaged();
  const pixels = new Uint8Array(count);
  const starts = new Int32Array(MAX_CODES);
  const lengths = new Int32Array(MAX_CODES);
  const clearCode = 1 << minCodeSize;
  const endCode = clearCode + 1;
  let nextCode = endCode + 1;
  let codeBits = minCodeSize + 1;
  for (let bit = 0, at = 0; at < count;) {
    if (bit + codeBits > 8 * codes.length) throw new Damaged();
    const byte = Math.floor(bit / 8);
    const bits = codes[byte]! | ((codes[byte + 1] ?? 0) << 8) | ((codes[byte + 2] ?? 0) << 16);
    const code = (bits >> (bit % 8)) & ((1 << codeBits) - 1);
    bit += codeBits;
    if (code === clearCode) {
      nextCode = endCode + 1;
      codeBits = minCodeSize + 1;
      continue;
    }
    if (code === endCode || code >= nextCode) throw new Damaged();
    const length = code < clearCode ? 1 : lengths[code]!;
    if (code < clearCode) pixels[at] = code;
    else copyString(pixels, starts[code]!, at, length);
    if (nextCode < MAX_CODES) {
      if (nextCode === 1 << codeBits) codeBits++;
      starts[nextCode] = at;
      lengths[nextCode++] = length + 1;
    }
    at += length;
  }
  return pixels;
}

/** From about this length, a native copy is quicker than a loop. */
const LONG_STRING = 32;

/** The string's last pixel may be the first one written here, so that pixel is copied last. */
function copyString(pixels: Uint8Array, from: number, to: number, length: number): void {
  const copied = length < LONG_STRING ? 0 : length - 1;
  if (copied > 0) pixels.copyWithin(to, from, from + copied);
  for (let step = copied; step < length; step++) pixels[to + step] = pixels[from + step]!;
}
