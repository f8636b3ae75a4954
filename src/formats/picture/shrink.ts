// Scales a picture down for --input-width. A cell is alive if live pixels cover at least half of
// its area.
//
// Cells and pixels do not line up, so lengths are counted in a unit that divides both. To shrink 5
// pixels to 3 cells, we make a pixel 3 units wide and a cell 5:
//
//     pixels   |  0  |  1  |  2  |  3  |  4  |     pixel 1 gives two units to cell 0,
//     cells    |    0    |    1    |    2    |     and one unit to cell 1
//
// Heights are counted in the same way. Every area is then a whole number, so the sums are exact.
import type { Size } from "../../core/geometry.js";
import type { ParsedPattern, RunSink } from "../common/reader.js";

/** A pattern that is not a picture, or is no wider than `width` cells, is returned as it is. */
export function shrinkPicture(parsed: ParsedPattern, width: number): ParsedPattern {
  if (!("scan" in parsed)) return parsed;
  const { pictureSize } = parsed;
  if (!pictureSize || pictureSize.width <= width) return parsed;
  const height = Math.max(1, Math.round((pictureSize.height * width) / pictureSize.width));
  const scan = (sink: RunSink) => {
    const shrinker = new Shrinker(pictureSize, { width, height }, sink);
    parsed.scan((x, y, length) => shrinker.addRun(x, y, length));
    shrinker.finishRow();
    return height;
  };
  return { ...parsed, scan };
}

/**
 * Takes runs of live pixels, and passes live cells to a sink. In the common unit, a pixel has the
 * size `cells` and a cell has the size `pixels`.
 */
class Shrinker {
  /** The row of cells that is being summed. */
  private row = 0;
  /** The area that live pixels cover in each cell of that row. */
  private covered: Float64Array;
  /** The same for the next row, since a row of pixels may straddle two rows of cells. */
  private coveredBelow: Float64Array;

  constructor(
    private readonly pixels: Size,
    private readonly cells: Size,
    private readonly sink: RunSink,
  ) {
    this.covered = new Float64Array(cells.width);
    this.coveredBelow = new Float64Array(cells.width);
  }

  /** The runs must come in order from the top row down. */
  addRun(x: number, y: number, length: number): void {
    const { pixels, cells } = this;
    while (y * cells.height >= (this.row + 1) * pixels.height) this.finishRow();
    const heightBelow = Math.max(0, (y + 1) * cells.height - (this.row + 1) * pixels.height);
    const left = x * cells.width;
    const right = (x + length) * cells.width;
    for (let column = Math.floor(left / pixels.width); column * pixels.width < right; column++) {
      const overlap =
        Math.min(right, (column + 1) * pixels.width) - Math.max(left, column * pixels.width);
      this.covered[column]! += overlap * (cells.height - heightBelow);
      this.coveredBelow[column]! += overlap * heightBelow;
    }
  }

  finishRow(): void {
    const { covered, pixels, row } = this;
    covered.forEach((area, x) => {
      if (2 * area >= pixels.width * pixels.height) this.sink(x, row, 1, 1);
    });
    this.covered = this.coveredBelow;
    this.coveredBelow = covered.fill(0);
    this.row++;
  }
}
