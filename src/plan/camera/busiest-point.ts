// Finds the place in a pattern where most is going on, which is where a zoom-out starts.
//
// The search goes from coarse to fine, so it costs the same for any population. Each round counts
// the cells of a region in a grid of squares, at two nearby generations, and scores each square by
// how much its count changed. The best window of squares, plus a margin, is the next round's
// region. The last round has squares of one cell.
//
//   +-----------------+
//   |        +---+    |        +--------+
//   |        |###|----|------> |  +-+   |
//   |        +---+    |        |  |#|---|--> ...
//   |                 |        |  +-+   |
//   +-----------------+        +--------+
import { DensityGrid } from "../../cells/density-grid.js";
import type { TreeCells } from "../../cells/tree-cells.js";
import { type Box, grown, longerSideOf, type Point, type Size } from "../../core/geometry.js";

/** Each round divides its region into at most this many squares across. */
const MAX_SQUARES_ACROSS = 96;
/** A window is at least this many squares across, until the last round. */
const MIN_WINDOW_SIDE = 8;
/** What a live cell adds to the score just by being there, whether or not anything changes. */
const SCORE_PER_LIVE_CELL = 0.1;

/**
 * Returns the centre of the busiest view of this size. `before` and `after` are the same world at
 * two generations, and `before` must have a live cell.
 */
export function findBusiestPoint(before: TreeCells, after: TreeCells, view: Size): Point {
  let region = before.bounds()!;
  // The first round prefers the middle of the pattern, because that makes for a shorter pan.
  for (let prefersMiddle = true; ; prefersMiddle = false) {
    let side = 1;
    while (longerSideOf(region) > side * MAX_SQUARES_ACROSS) side *= 2;
    const extent = DensityGrid.extentCovering(region, before.anchor, side);
    const first = new DensityGrid(before.anchor, side, extent);
    before.countInto(first);
    const second = new DensityGrid(before.anchor, side, extent);
    after.countInto(second);
    // Much change among many cells beats a little change that is spread wide.
    const scores = first.counts.map(
      (count, at) =>
        Math.sqrt(count * Math.abs(count - second.counts[at]!)) + SCORE_PER_LIVE_CELL * count,
    );
    const squaresAcross = (cells: number, max: number) =>
      Math.min(max, Math.max(side === 1 ? 1 : MIN_WINDOW_SIDE, Math.floor(cells / side)));
    const size = {
      width: squaresAcross(view.width, extent.width),
      height: squaresAcross(view.height, extent.height),
    };
    const best = findBestWindow(scores, extent, size, prefersMiddle);
    const box = {
      x: first.box.x + best.x * side,
      y: first.box.y + best.y * side,
      width: best.width * side,
      height: best.height * side,
    };
    if (side === 1) return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    region = grown(box, Math.max(MIN_WINDOW_SIDE, (side * MIN_WINDOW_SIDE) / 4));
  }
}

/** Finds the window of this size with the highest sum of scores. Its middle counts for most. */
function findBestWindow(scores: Float64Array, grid: Size, size: Size, prefersMiddle: boolean): Box {
  /** This goes from 0 at the ends of a length to 1 in its middle. */
  const centrality = (at: number, length: number) =>
    (4 * (at + 0.5) * (length - at - 0.5)) / (length * length);
  const columns = grid.width - size.width + 1;
  const rows = grid.height - size.height + 1;
  let best = { x: 0, y: 0, score: -1 };
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      let score = 0;
      for (let row = 0; row < size.height; row++) {
        const weight = 0.5 + centrality(row, size.height);
        for (let column = 0; column < size.width; column++) {
          const own = scores[(y + row) * grid.width + x + column]!;
          if (own > 0) score += own * weight * (0.5 + centrality(column, size.width));
        }
      }
      if (prefersMiddle) score *= 2 + centrality(x, columns) + centrality(y, rows);
      if (score > best.score) best = { x, y, score };
    }
  }
  return { x: best.x, y: best.y, ...size };
}
