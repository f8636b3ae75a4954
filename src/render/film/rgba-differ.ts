// Finds what changes from frame to frame, as pixels of four bytes.
import { Scratch } from "../../core/bytes.js";
import { areaOf, type Box } from "../../core/geometry.js";
import type { Film } from "./film.js";
import { diffFrames, type FrameDelta } from "./pixel-differ.js";

export interface RgbaDelta extends Omit<FrameDelta, "patch"> {
  box: Box;
  /** The box's pixels, row by row. They are valid until the next frame. */
  rgba: Uint8Array;
}

/** The first box is the whole picture. The x and y of each are multiples of `alignment`. */
export async function* diffAsRgba(film: Film, alignment = 1): AsyncGenerator<RgbaDelta> {
  const { colours, transparent } = film.palette;
  const entries = colours.flatMap((colour, index) =>
    index === transparent ? [0, 0, 0, 0] : [...colour, 0xff],
  );
  const values = new Uint32Array(Uint8Array.from(entries).buffer);
  const scratch = new Scratch();
  for await (const { patch, ...rest } of diffFrames(film, alignment)) {
    const rgba = scratch.take(4 * areaOf(patch.box));
    patch.expand(values, new Uint32Array(rgba.buffer));
    yield { ...rest, box: patch.box, rgba };
  }
}
