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
}

/** The bytes of a graphic control extension, an image descriptor and the code size. */
const HEAD = 19;

/** The blocks of one positioned frame (GIF89a sections 20 to 23), which gifenc cannot write. */
export function frameBytes(frame: GifFrame, blocks: Uint8Array, scratch: Scratch): Uint8Array {
  const { box, centiseconds, disposal, clear, depth } = frame;
  const bytes = scratch.take(HEAD + blocks.length);
  const { x, y, width, height } = box;
  const flags = (disposal << 2) | (clear === undefined ? 0 : 1);
  // prettier-ignore
  bytes.set([
    EXTENSION, CONTROL, 4, flags, centiseconds, centiseconds >> 8, clear ?? 0, 0,
    IMAGE, x, x >> 8, y, y >> 8, width, width >> 8, height, height >> 8, 0,
    depth,
  ]);
  bytes.set(blocks, HEAD);
  return bytes;
}
