// Where cells lie in a picture, which is what a free camera's views are boxes of.
import type { LiveCells } from "../../cells/cells.js";
import { DensityGrid } from "../../cells/density-grid.js";
import { type Box, boxBetween, longerSideOf, type Point } from "../../core/geometry.js";
import { boxAroundHexagons, hexagonToPicture } from "../../core/hexagons.js";
import type { Rule } from "../../rules/rule.js";

/** A large world is measured in this many squares across, at most. */
const MAX_SQUARES = 256;

export function drawnPoint({ isHexagonal }: Rule, point: Point): Point {
  return isHexagonal ? hexagonToPicture(point) : point;
}

export function drawnBox({ isHexagonal }: Rule, box: Box): Box {
  return isHexagonal ? boxAroundHexagons(box) : box;
}

/** For hexagons it is up to a third narrower than the box that their own bounds are drawn in. */
export function measureDrawnBounds(
  rule: Rule,
  cells: LiveCells & { countInto?(into: DensityGrid): void },
  anchor: Point,
): Box | undefined {
  const bounds = cells.bounds();
  if (!bounds || !rule.isHexagonal) return bounds;
  let [left, right] = [Infinity, -Infinity];
  const add = (x: number, y: number, side: number) => {
    left = Math.min(left, x - (y + side - 0.5) / 2);
    right = Math.max(right, x + side - (y + 0.5) / 2);
  };
  if (cells.countInto) {
    let side = 1;
    while (longerSideOf(bounds) > side * MAX_SQUARES) side *= 2;
    const tally = new DensityGrid(anchor, side, DensityGrid.extentCovering(bounds, anchor, side));
    const { box, extent: grid, counts } = tally;
    cells.countInto(tally);
    counts.forEach((count, at) => {
      if (count > 0)
        add(box.x + (at % grid.width) * side, box.y + Math.floor(at / grid.width) * side, side);
    });
  } else cells.forEach((x, y) => add(x, y, 1));
  const { y, height } = boxAroundHexagons(bounds);
  return boxBetween(left, y, right, y + height);
}
