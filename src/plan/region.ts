import { originOf, type Pattern } from "../cells/pattern.js";
import { type Box, moved, type Offset, type Point } from "../core/geometry.js";
import { type Drift, driftAt } from "./cycles/drift.js";

/**
 * The part of the world that a table or an RLE holds: a board, whose bottom-left cell is row 1 and
 * column 1, or all of it. In the loop of a spaceship, a board moves along by whole cells.
 */
export type Region = { kind: "board"; box: Box; drift?: Drift } | { kind: "all"; origin: Point };

/** In the file's own coordinates, plus the offset. */
export function wholeRegion(pattern: Pattern, { r, c }: Offset = { r: 0, c: 0 }): Region {
  const { x, y } = originOf(pattern);
  return { kind: "all", origin: { x: x - c, y: y + r } };
}

/** `origin` is the cell in row 0 and column 0. */
export function regionAt(region: Region, generation: number): { box?: Box; origin: Point } {
  if (region.kind === "all") return region;
  const { drift } = region;
  const box = drift ? moved(region.box, driftAt(drift, generation).cells) : region.box;
  return { box, origin: { x: box.x - 1, y: box.y + box.height } };
}
