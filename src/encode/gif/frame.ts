import type { Scratch } from "../../core/bytes.js";
import type { Box } from "../../core/geometry.js";

/** GIF's disposal methods: leave a frame on show, clear its box, or put back what it covered. */
export const [KEEP, ERASE, RESTORE] = [1, 2, 3];
/** The bytes that begin each kind of block. */
export const [EXTENSION, CONTROL, APPLICATION, IMAGE, TRAILER] = [0x21, 0xf9, 0xff, 0x2c, 0x3b];

export interface GifFrame {
  box: Box;
  centiseconds: number;
  disposal: number;
  /** The transparent index, if it has one. */
  clear: number | undefined;
  depth: number;
  codes: Uint8Array;
}

/** The bytes of a graphic control extension, an image descriptor and the code size. */
const HEAD = 19;
const BLOCK = 255;

/** The blocks of one positioned frame (GIF89a sections 20 to 23), which gifenc cannot write. */
export function frameBytes(frame: GifFrame, scratch: Scratch): Uint8Array {
  const { box, centiseconds, disposal, clear, depth, codes } = frame;
  // Each block of codes is led by its length, and an empty block ends them.
  const bytes = scratch.take(HEAD + codes.length + Math.ceil(codes.length / BLOCK) + 1);
  bytes[bytes.length - 1] = 0;
  const { x, y, width, height } = box;
  const flags = (disposal << 2) | (clear === undefined ? 0 : 1);
  // prettier-ignore
  bytes.set([
    EXTENSION, CONTROL, 4, flags, centiseconds, centiseconds >> 8, clear ?? 0, 0,
    IMAGE, x, x >> 8, y, y >> 8, width, width >> 8, height, height >> 8, 0,
    depth,
  ]);
  for (let from = 0, to = HEAD; from < codes.length; from += BLOCK, to += BLOCK + 1) {
    const block = codes.subarray(from, from + BLOCK);
    bytes[to] = block.length;
    bytes.set(block, to + 1);
  }
  return bytes;
}
