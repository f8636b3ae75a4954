import { DensityGrid } from "../../cells/density-grid.js";
import type { TreeCells } from "../../cells/tree-cells.js";
import { type Box, grown, longerSideOf, type Point, type Size } from "../../core/geometry.js";

/** At each stage the region is this many squares across at most, and a window of it is kept. */
const MAX_SQUARES = 96;
const WINDOW = 8;
/** What cells that stand still count for, beside cells that change. */
const STILLNESS = 0.1;

/**
 * The centre of a view of this size with much going on in it, from two moments of a world that has
 * cells. It closes in by stages, so it costs the same for any population.
 */
export function busyPlace(before: TreeCells, after: TreeCells, view: Size): Point {
  let region = before.bounds()!;
  // Of places that are about as busy, the more central makes for a shorter pan.
  for (let prefersMiddle = true; ; prefersMiddle = false) {
    let side = 1;
    while (longerSideOf(region) > side * MAX_SQUARES) side *= 2;
    const grid = DensityGrid.extentCovering(region, before.anchor, side);
    const [first, second] = [before, after].map((cells) => {
      const tally = new DensityGrid(before.anchor, side, grid);
      cells.countInto(tally);
      return tally;
    }) as [DensityGrid, DensityGrid];
    // Much change among many cells beats a little change that is spread wide.
    const scores = first.counts.map(
      (count, at) => Math.sqrt(count * Math.abs(count - second.counts[at]!)) + STILLNESS * count,
    );
    const across = (cells: number, most: number) =>
      Math.min(most, Math.max(side === 1 ? 1 : WINDOW, Math.floor(cells / side)));
    const size = {
      width: across(view.width, grid.width),
      height: across(view.height, grid.height),
    };
    const best = bestWindow(scores, grid, size, prefersMiddle);
    const box = {
      x: first.box.x + best.x * side,
      y: first.box.y + best.y * side,
      width: best.width * side,
      height: best.height * side,
    };
    if (side === 1) return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    region = grown(box, Math.max(WINDOW, (side * WINDOW) / 4));
  }
}

function bestWindow(scores: Float64Array, grid: Size, size: Size, prefersMiddle: boolean): Box {
  /** From 0 at the ends of a length to 1 in its middle. */
  const central = (at: number, length: number) =>
    (4 * (at + 0.5) * (length - at - 0.5)) / (length * length);
  const [columns, rows] = [grid.width - size.width + 1, grid.height - size.height + 1];
  let best = { x: 0, y: 0, score: -1 };
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      let score = 0;
      for (let row = 0; row < size.height; row++) {
        const weight = 0.5 + central(row, size.height);
        for (let column = 0; column < size.width; column++) {
          const own = scores[(y + row) * grid.width + x + column]!;
          if (own > 0) score += own * weight * (0.5 + central(column, size.width));
        }
      }
      if (prefersMiddle) score *= 2 + central(x, columns) + central(y, rows);
      if (score > best.score) best = { x, y, score };
    }
  }
  return { x: best.x, y: best.y, ...size };
}
