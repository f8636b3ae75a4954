import { GIFEncoder } from "gifenc";
import { bitLength } from "../../core/arithmetic.js";
import type { Scratch } from "../../core/bytes.js";
import type { Box } from "../../core/geometry.js";
import type { Film } from "../../render/film/film.js";

/** GIF's disposal methods: leave a frame on show, clear its box, or put back what it covered. */
export const [DISPOSE_KEEP, DISPOSE_ERASE, DISPOSE_RESTORE] = [1, 2, 3];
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
export function writeFrameBlocks(
  frame: GifFrame,
  blocks: Uint8Array,
  scratch: Scratch,
): Uint8Array {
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

/** The bytes of the signature with the screen's size, and of the block that says how often to play. */
const [SCREEN, REPEAT] = [13, 19];

/** GIF's minimum code size for indices up to this one. */
export function minCodeSizeOf(highest: number): number {
  return Math.max(2, bitLength(highest));
}

/** The start of a GIF, which gifenc writes: all that comes before the frames, and a whole first frame. */
export function writeHeaderAndFirstFrame(
  { size, palette, timing }: Pick<Film, "size" | "palette" | "timing">,
  pixels: Uint8Array,
  centiseconds: number,
): { head: Uint8Array; frame: Uint8Array } {
  const { plays } = timing;
  const depth = minCodeSizeOf(palette.colours.length - 1);
  const gif = GIFEncoder({ auto: false });
  gif.writeHeader();
  gif.writeFrame(pixels, size.width, size.height, {
    first: true,
    palette: palette.colours,
    colorDepth: depth,
    repeat: plays === "forever" ? 0 : plays === 1 ? -1 : plays - 1,
    delay: centiseconds * 10,
    transparent: palette.hasTransparency,
    transparentIndex: palette.transparent,
    dispose: DISPOSE_KEEP,
  });
  const bytes = gif.bytesView();
  const headLength = SCREEN + (3 << depth) + (plays === 1 ? 0 : REPEAT);
  return { head: bytes.subarray(0, headLength), frame: bytes.subarray(headLength) };
}
