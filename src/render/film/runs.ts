import { type Box, boxBetween } from "../../core/geometry.js";
import { FOUND } from "../../wasm/assembly/picture-layout.js";

/** One box of a frame, as runs of pixels in reading order. It is valid until the next. */
export interface Runs {
  box: Box;
  /** As wasm/assembly/picture-layout.ts says. */
  stripes: Uint8Array;
}

/** A frame in which nothing changed is still written, and a frame has at least one pixel. */
export const ONE_PIXEL: Box = { x: 0, y: 0, width: 1, height: 1 };

/** The box of differences that a kernel has left in its memory. */
export function boxFoundIn(words: Int32Array): Box | undefined {
  const at = FOUND / 4;
  if (words[at + 1]! >= words[at + 3]!) return undefined;
  return boxBetween(words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
}
