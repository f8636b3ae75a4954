import { type Box, boxBetween } from "../core/geometry.js";
import { boxOfChangedGlyphs, type Lettering } from "./label.js";

/** The pixels in which one label differs from the one before. */
export class LabelChange {
  readonly box: Box | undefined;

  constructor(
    private readonly before: Lettering,
    private readonly after: Lettering,
    private readonly width: number,
  ) {
    const glyphs = boxOfChangedGlyphs(before, after);
    this.box = glyphs && boxOfDifferences(before.pixels, after.pixels, width, glyphs);
  }

  /** Writes the runs of row `y` across `frame`, which holds `box`, and returns their length. */
  row(frame: Box, y: number, clear: number, runs: Int32Array): number {
    const { x: left, width } = this.box!;
    const { pixels } = this.after;
    const old = this.before.pixels;
    const rowStart = y * this.width;
    let length = 0;
    let done = frame.x;
    for (let x = left; x < left + width; x++) {
      if (pixels[rowStart + x] === old[rowStart + x]) continue;
      length = addRun(runs, length, clear, x - done);
      length = addRun(runs, length, pixels[rowStart + x]!, 1);
      done = x + 1;
    }
    return addRun(runs, length, clear, frame.x + frame.width - done);
  }
}

function boxOfDifferences(
  a: Uint8Array,
  b: Uint8Array,
  width: number,
  within: Box,
): Box | undefined {
  let left = width;
  let right = 0;
  let top = -1;
  let bottom = 0;
  for (let y = within.y; y < within.y + within.height; y++) {
    for (let x = within.x, end = x + within.width; x < end; x++) {
      if (a[y * width + x] === b[y * width + x]) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (top < 0) top = y;
      bottom = y + 1;
    }
  }
  return top < 0 ? undefined : boxBetween(left, top, right, bottom);
}

function addRun(runs: Int32Array, length: number, colour: number, count: number): number {
  if (count === 0) return length;
  runs[length] = colour;
  runs[length + 1] = count;
  return length + 2;
}
