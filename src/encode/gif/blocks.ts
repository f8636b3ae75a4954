// Writes the blocks that a GIF is made of (GIF89a, sections 17 to 27):
//
//   header        "GIF89a", the size, the palette, and how often to repeat
//   each frame    graphic control extension: the delay, disposal method and transparent index
//                 image descriptor: the box that the frame covers
//                 image data: LZW codes, in sub-blocks of up to 255 bytes
//   trailer       one byte
import { GIFEncoder } from "gifenc";
import { bitLength } from "../../core/arithmetic.js";
import type { Scratch } from "../../core/bytes.js";
import type { Box } from "../../core/geometry.js";
import type { Film } from "../../render/film/film.js";

// A frame's disposal method says what becomes of its box before the next frame is drawn.
/** The frame stays on show. */
export const DISPOSE_KEEP = 1;
/** The box turns transparent. */
export const DISPOSE_ERASE = 2;
/** The box goes back to what it was before the frame. */
export const DISPOSE_RESTORE = 3;

// The byte that begins each kind of block.
export const EXTENSION = 0x21;
export const IMAGE = 0x2c;
export const TRAILER = 0x3b;

// The byte that follows EXTENSION, and says which extension it is.
export const GRAPHIC_CONTROL = 0xf9;
export const APPLICATION = 0xff;

/** The length of "GIF89a" and the logical screen descriptor, which the palette follows. */
export const SCREEN_HEADER_BYTES = 13;
/** The length of the application extension that says how often to repeat. */
const REPEAT_EXTENSION_BYTES = 19;
/** The length of a graphic control extension, an image descriptor and the minimum code size. */
const FRAME_HEADER_BYTES = 19;

export interface GifFrame {
  box: Box;
  centiseconds: number;
  disposal: number;
  /** The palette index that is transparent in this frame, if there is one. */
  transparent: number | undefined;
  /** The bits that an index takes, from 2 to 8. The LZW codes start one bit wider. */
  minCodeSize: number;
}

export function minCodeSizeOf(highestIndex: number): number {
  return Math.max(2, bitLength(highestIndex));
}

/** Writes a frame that covers only a box, which gifenc cannot do. The result lies in `scratch`. */
export function writeFrameBlocks(
  frame: GifFrame,
  imageData: Uint8Array,
  scratch: Scratch,
): Uint8Array {
  const { box, centiseconds, disposal, transparent, minCodeSize } = frame;
  const bytes = scratch.take(FRAME_HEADER_BYTES + imageData.length);
  const { x, y, width, height } = box;
  const flags = (disposal << 2) | (transparent === undefined ? 0 : 1);
  // prettier-ignore
  bytes.set([
    EXTENSION, GRAPHIC_CONTROL, 4, flags, centiseconds, centiseconds >> 8, transparent ?? 0, 0,
    IMAGE, x, x >> 8, y, y >> 8, width, width >> 8, height, height >> 8, 0,
    minCodeSize,
  ]);
  bytes.set(imageData, FRAME_HEADER_BYTES);
  return bytes;
}

/** Uses gifenc to write the header, and a first frame that covers the whole picture. */
export function writeHeaderAndFirstFrame(
  { size, palette, timing }: Pick<Film, "size" | "palette" | "timing">,
  pixels: Uint8Array,
  centiseconds: number,
): { header: Uint8Array; frame: Uint8Array } {
  const { plays } = timing;
  const bitsPerIndex = minCodeSizeOf(palette.colours.length - 1);
  const gif = GIFEncoder({ auto: false });
  gif.writeHeader();
  gif.writeFrame(pixels, size.width, size.height, {
    first: true,
    palette: palette.colours,
    colorDepth: bitsPerIndex,
    repeat: plays === "forever" ? 0 : plays === 1 ? -1 : plays - 1,
    delay: centiseconds * 10,
    transparent: palette.hasTransparency,
    transparentIndex: palette.transparent,
    dispose: DISPOSE_KEEP,
  });
  const bytes = gif.bytesView();
  const paletteBytes = 3 << bitsPerIndex;
  const headerLength =
    SCREEN_HEADER_BYTES + paletteBytes + (plays === 1 ? 0 : REPEAT_EXTENSION_BYTES);
  return { header: bytes.subarray(0, headerLength), frame: bytes.subarray(headerLength) };
}
