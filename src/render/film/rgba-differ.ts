// Finds what changes from frame to frame, as pixels of four bytes.
import { Scratch } from "../../core/bytes.js";
import { areaOf, type Box, boxBetween, type Size } from "../../core/geometry.js";
import { listRgbaWords } from "../colours/palette.js";
import { type AnyFilm, createDelayRounder, type Film, type TrueColourFilm } from "./film.js";
import { ONE_PIXEL } from "./patch.js";
import { alignBox, diffFrames, type FrameDelta } from "./pixel-differ.js";

export interface RgbaDelta extends Omit<FrameDelta, "patch"> {
  box: Box;
  /** The box's pixels, row by row. They are valid until the next frame. */
  rgba: Uint8Array;
}

/** The first box is the whole picture. The x and y of each are multiples of `alignment`. */
export function diffAsRgba(film: AnyFilm, alignment = 1): AsyncGenerator<RgbaDelta> {
  return film.isTrueColour ? diffTrueColour(film, alignment) : diffIndices(film, alignment);
}

async function* diffIndices(film: Film, alignment: number): AsyncGenerator<RgbaDelta> {
  const words = listRgbaWords(film.palette);
  const scratch = new Scratch();
  for await (const { patch, ...rest } of diffFrames(film, alignment)) {
    const rgba = scratch.take(4 * areaOf(patch.box));
    patch.expand(words, new Uint32Array(rgba.buffer));
    yield { ...rest, box: patch.box, rgba };
  }
}

/** No pixel is masked, since holes in a gradient cost more than they save. */
async function* diffTrueColour(film: TrueColourFilm, alignment: number): AsyncGenerator<RgbaDelta> {
  const { size } = film;
  const roundDelay = createDelayRounder(1000);
  const patch = new Int32Array(areaOf(size));
  let shown: Int32Array | undefined;
  for await (const frame of film.frames) {
    const next = new Int32Array(frame.rgba.buffer, frame.rgba.byteOffset, areaOf(size));
    const changed = shown ? findChangedBox(shown, next, size) : { x: 0, y: 0, ...size };
    const box = alignBox(changed ?? ONE_PIXEL, alignment);
    (shown ??= new Int32Array(next.length)).set(next);
    for (let y = 0; y < box.height; y++) {
      const start = (box.y + y) * size.width + box.x;
      patch.set(next.subarray(start, start + box.width), y * box.width);
    }
    const rgba = new Uint8Array(patch.buffer, 0, 4 * areaOf(box));
    yield { box, rgba, blends: false, milliseconds: roundDelay(frame) };
  }
}

function findChangedBox(before: Int32Array, after: Int32Array, size: Size): Box | undefined {
  const { width, height } = size;
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, start = 0; y < height; y++, start += width) {
    let [first, end] = [0, width];
    while (first < width && before[start + first] === after[start + first]) first++;
    if (first === width) continue;
    while (end > right && before[start + end - 1] === after[start + end - 1]) end--;
    [left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), end, y + 1];
  }
  return bottom > 0 ? boxBetween(left, top, right, bottom) : undefined;
}
