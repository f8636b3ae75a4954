import type { Size } from "../../core/geometry.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";

/**
 * A picture that is wider than `width` cells, scaled down to that. A cell is alive if live pixels
 * cover at least half of it.
 */
export function shrinkPicture(draft: ParsedPattern, width: number): ParsedPattern {
  if (!("pixels" in draft) || !draft.pixels || draft.pixels.width <= width) return draft;
  const { pixels } = draft;
  const cells = { width, height: Math.max(1, Math.round((pixels.height * width) / pixels.width)) };
  const scan = (sink: RunSink) => {
    const shrinker = new Shrinker(pixels, cells, sink);
    draft.scan((x, y, length) => shrinker.add(x, y, length));
    shrinker.finishRow();
    return cells.height;
  };
  return { ...draft, scan };
}

/** Lengths count in a unit that divides both a pixel and a cell, so the sums are exact. */
class Shrinker {
  private row = 0;
  /** How much is covered of each cell in that row, and in the next. */
  private covered: Float64Array;
  private coveredBelow: Float64Array;

  constructor(
    private readonly pixels: Size,
    private readonly cells: Size,
    private readonly sink: RunSink,
  ) {
    this.covered = new Float64Array(cells.width);
    this.coveredBelow = new Float64Array(cells.width);
  }

  /** Runs of live pixels must come from the top. */
  add(x: number, y: number, length: number): void {
    const { pixels, cells } = this;
    while (y * cells.height >= (this.row + 1) * pixels.height) this.finishRow();
    const below = Math.max(0, (y + 1) * cells.height - (this.row + 1) * pixels.height);
    const [left, right] = [x * cells.width, (x + length) * cells.width];
    for (let column = Math.floor(left / pixels.width); column * pixels.width < right; column++) {
      const across =
        Math.min(right, (column + 1) * pixels.width) - Math.max(left, column * pixels.width);
      this.covered[column]! += across * (cells.height - below);
      this.coveredBelow[column]! += across * below;
    }
  }

  finishRow(): void {
    const { covered, pixels, row } = this;
    covered.forEach((area, x) => {
      if (2 * area >= pixels.width * pixels.height) this.sink(x, row, 1, 1);
    });
    [this.covered, this.coveredBelow] = [this.coveredBelow, covered.fill(0)];
    this.row++;
  }
}
