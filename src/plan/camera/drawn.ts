// Converts the world's coordinates to drawn coordinates, which a free camera's views are in. For
// square cells the two are the same. Hexagons are stored on a square grid, but each row is drawn
// half a cell to the left of the one above, so a box of them is drawn as a parallelogram:
//
//   stored      drawn
//   a b c         a b c
//   d e f        d e f
//   g h i       g h i
import type { LiveCells } from "../../cells/cells.js";
import { DensityGrid } from "../../cells/density-grid.js";
import { type Box, boxBetween, longerSideOf, type Point } from "../../core/geometry.js";
import { boxAroundHexagons, hexagonToPicture } from "../../core/hexagons.js";
import type { Rule } from "../../rules/rule.js";

/** A large world is measured in a density grid that is at most this many squares across. */
const MAX_SQUARES_ACROSS = 256;

export function drawnPoint({ isHexagonal }: Rule, point: Point): Point {
  return isHexagonal ? hexagonToPicture(point) : point;
}

export function drawnBox({ isHexagonal }: Rule, box: Box): Box {
  return isHexagonal ? boxAroundHexagons(box) : box;
}

/**
 * Finds the box in which the live cells are drawn. For hexagons that is up to a third narrower than
 * `drawnBox` of their bounds, because the parallelogram's corners may be empty.
 */
export function measureDrawnBounds(
  rule: Rule,
  cells: LiveCells & { countInto?(grid: DensityGrid): void },
  anchor: Point,
): Box | undefined {
  const bounds = cells.bounds();
  if (!bounds || !rule.isHexagonal) return bounds;
  let left = Infinity;
  let right = -Infinity;
  const includeSquare = (x: number, y: number, side: number) => {
    left = Math.min(left, x - (y + side - 0.5) / 2);
    right = Math.max(right, x + side - (y + 0.5) / 2);
  };
  if (cells.countInto) {
    let side = 1;
    while (longerSideOf(bounds) > side * MAX_SQUARES_ACROSS) side *= 2;
    const grid = new DensityGrid(anchor, side, DensityGrid.extentCovering(bounds, anchor, side));
    const { box, extent, counts } = grid;
    cells.countInto(grid);
    counts.forEach((count, at) => {
      if (count > 0)
        includeSquare(
          box.x + (at % extent.width) * side,
          box.y + Math.floor(at / extent.width) * side,
          side,
        );
    });
  } else cells.forEach((x, y) => includeSquare(x, y, 1));
  const { y, height } = boxAroundHexagons(bounds);
  return boxBetween(left, y, right, y + height);
}
