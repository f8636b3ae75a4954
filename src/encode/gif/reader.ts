// Reads a GIF a frame at a time (GIF89a, sections 17 to 27 and appendix F). Libraries want the whole
// file in memory, and omggif prints to standard output when one is damaged.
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
import { APPLICATION, CONTROL, DISPOSE_KEEP, EXTENSION, IMAGE, TRAILER } from "./blocks.js";

export interface DecodedFrame {
  box: Box;
  centiseconds: number;
  disposal: number;
  clear: number | undefined;
  /** Each as 0xRRGGBB. */
  colours: number[];
  /** Row by row, as wide as `box`. */
  indices: Uint8Array;
}

type PackedFrame = Omit<DecodedFrame, "indices"> & { depth: number; codes: Uint8Array };

const [HAS_COLOURS, IS_INTERLACED] = [0x80, 0x40];
const PLAIN = { centiseconds: 0, disposal: DISPOSE_KEEP, clear: undefined };

/** It throws `Damaged` at what it cannot read, which includes an interlaced frame. */
export class GifReader {
  /** As the file has it: 0 is for ever. It is known by the last frame. */
  repeats: number | undefined;

  private constructor(
    private readonly bytes: ByteReader,
    readonly size: Size,
    readonly colours: number[],
  ) {}

  static async open(bytes: ByteReader): Promise<GifReader> {
    const head = await bytes.take(13);
    if (decodeLatin1(head, 0, 4) !== "GIF8") throw new Damaged();
    const size = {
      width: viewOf(head).getUint16(6, true),
      height: viewOf(head).getUint16(8, true),
    };
    return new GifReader(bytes, size, (await coloursIn(bytes, head[10]!)) ?? []);
  }

  async nextFrame(): Promise<DecodedFrame | undefined> {
    const packed = await this.nextPacked();
    if (!packed) return undefined;
    const { depth, codes, ...frame } = packed;
    return { ...frame, indices: expanded(codes, depth, areaOf(frame.box)) };
  }

  /** Reads all that are left, and decodes none. */
  async countFrames(): Promise<number> {
    let count = 0;
    while (await this.nextPacked()) count++;
    return count;
  }

  private async nextPacked(): Promise<PackedFrame | undefined> {
    const { bytes } = this;
    let control: Pick<DecodedFrame, keyof typeof PLAIN> = PLAIN;
    for (;;) {
      const kind = await bytes.byte();
      if (kind === TRAILER) return undefined;
      if (kind === IMAGE) return { ...control, ...(await this.image()) };
      if (kind !== EXTENSION) throw new Damaged();
      const [label, data] = [await bytes.byte(), await blocksIn(bytes)];
      if (label === CONTROL && data.length === 4) {
        const clear = data[0]! & 1 ? data[3] : undefined;
        control = {
          centiseconds: viewOf(data).getUint16(1, true),
          disposal: (data[0]! >> 2) & 7,
          clear,
        };
      } else if (
        label === APPLICATION &&
        data.length === 14 &&
        decodeLatin1(data, 0, 14).includes("NETSCAPE2.0")
      )
        this.repeats = viewOf(data).getUint16(12, true);
    }
  }

  private async image(): Promise<Omit<PackedFrame, keyof typeof PLAIN>> {
    const { bytes } = this;
    const head = await bytes.take(9);
    const [x, y, width, height] = [0, 2, 4, 6].map((at) => viewOf(head).getUint16(at, true));
    const box = { x: x!, y: y!, width: width!, height: height! };
    if (head[8]! & IS_INTERLACED || !encloses({ x: 0, y: 0, ...this.size }, box))
      throw new Damaged();
    const colours = (await coloursIn(bytes, head[8]!)) ?? this.colours;
    const depth = await bytes.byte();
    return { box, colours, depth, codes: await blocksIn(bytes) };
  }
}

async function coloursIn(bytes: ByteReader, flags: number): Promise<number[] | undefined> {
  if (!(flags & HAS_COLOURS)) return undefined;
  const table = await bytes.take(6 << (flags & 7));
  return Array.from({ length: table.length / 3 }, (_, index) => readRgb(table, 3 * index));
}

async function blocksIn(bytes: ByteReader): Promise<Uint8Array> {
  const blocks: Uint8Array[] = [];
  for (let length = await bytes.byte(); length > 0;) {
    const withNextLength = await bytes.take(length + 1);
    blocks.push(withNextLength.subarray(0, length));
    length = withNextLength[length]!;
  }
  return concat(blocks);
}

/** A code's string is a piece of the pixels so far: an earlier code's, and the one pixel after it. */
function expanded(codes: Uint8Array, depth: number, count: number): Uint8Array {
  if (depth < 2 || depth > 8) throw new Damaged();
  const pixels = new Uint8Array(count);
  const [starts, lengths] = [new Int32Array(MAX_CODES), new Int32Array(MAX_CODES)];
  const clearCode = 1 << depth;
  let [nextCode, codeBits] = [clearCode + 2, depth + 1];
  for (let bit = 0, at = 0; at < count;) {
    if (bit + codeBits > 8 * codes.length) throw new Damaged();
    const byte = Math.floor(bit / 8);
    const bits = codes[byte]! | ((codes[byte + 1] ?? 0) << 8) | ((codes[byte + 2] ?? 0) << 16);
    const code = (bits >> (bit % 8)) & ((1 << codeBits) - 1);
    bit += codeBits;
    if (code === clearCode) {
      [nextCode, codeBits] = [clearCode + 2, depth + 1];
      continue;
    }
    if (code === clearCode + 1 || code >= nextCode) throw new Damaged();
    const length = code < clearCode ? 1 : lengths[code]!;
    if (code < clearCode) pixels[at] = code;
    else
      for (let step = 0; step < length; step++) pixels[at + step] = pixels[starts[code]! + step]!;
    if (nextCode < MAX_CODES) {
      if (nextCode === 1 << codeBits) codeBits++;
      starts[nextCode] = at;
      lengths[nextCode++] = length + 1;
    }
    at += length;
  }
  return pixels;
}
