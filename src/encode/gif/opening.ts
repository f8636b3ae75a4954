import { GIFEncoder } from "gifenc";
import { bitLength } from "../../core/arithmetic.js";
import type { Film } from "../../render/film/film.js";
import { KEEP } from "./frame.js";

/** The bytes of the signature with the screen's size, and of the block that says how often to play. */
const [SCREEN, REPEAT] = [13, 19];

/** GIF's minimum code size for indices up to this one. */
export function depthFor(highest: number): number {
  return Math.max(2, bitLength(highest));
}

/** The start of a GIF, which gifenc writes: all that comes before the frames, and a whole first frame. */
export function openingOf(
  { size, palette, timing }: Pick<Film, "size" | "palette" | "timing">,
  pixels: Uint8Array,
  centiseconds: number,
): { head: Uint8Array; frame: Uint8Array } {
  const { plays } = timing;
  const depth = depthFor(palette.colours.length - 1);
  const gif = GIFEncoder({ auto: false });
  gif.writeHeader();
  gif.writeFrame(pixels, size.width, size.height, {
    first: true,
    palette: palette.colours,
    colorDepth: depth,
    repeat: plays === "forever" ? 0 : plays === 1 ? -1 : plays - 1,
    delay: centiseconds * 10,
    transparent: palette.isSeeThrough,
    transparentIndex: palette.clear,
    dispose: KEEP,
  });
  const bytes = gif.bytesView();
  const headLength = SCREEN + (3 << depth) + (plays === 1 ? 0 : REPEAT);
  return { head: bytes.subarray(0, headLength), frame: bytes.subarray(headLength) };
}
