// The interfaces through which cells are read, however they are stored. A cell is live if its state
// is not 0. x grows to the right and y downward.
import type { Box, Point } from "../core/geometry.js";

export type CellVisitor = (x: number, y: number, state: number) => void;

/**
 * Receives a block of 32x32 two-state cells, at least one of them live. Its rows are the 32 words
 * from `index` on, and bit 0 of the first is the cell at (x, y). The words are only lent: starting
 * or stepping another world may overwrite them.
 */
export type BlockVisitor = (x: number, y: number, words: Int32Array, index: number) => void;

/** Anything that can list its live cells. */
export interface LiveCells {
  /** The smallest box that holds all the live cells, or undefined if there are none. */
  bounds(): Box | undefined;
  forEach(visit: CellVisitor): void;
  /**
   * Visits the same cells a block at a time, in any order, which is much quicker. If that is not
   * possible, as with more than two states, it visits nothing and returns false.
   */
  forEachBlock?(visit: BlockVisitor): boolean;
}

/** Cells that can be visited, but whose bounds are not known. */
export type CellSource = Pick<LiveCells, "forEach" | "forEachBlock">;

/** `length` cells in a row that have the same state, from `x` to the right. */
export interface CellRun {
  x: number;
  length: number;
  state: number;
}

export interface CellRow {
  y: number;
  /** The runs go from left to right, and each is as long as it can be. */
  runs: CellRun[];
}

/**
 * A set of live cells that never changes, and takes no memory for the empty space among them.
 * `forEach` goes in reading order.
 */
export interface Cells extends LiveCells {
  /** The number of live cells. It is rounded past 2^53, which only a quadtree can reach. */
  readonly population: number;
  /** The point that blocks, quadtree nodes and the squares of a density grid are aligned to. */
  readonly anchor: Point;
  /** How many 32x32 blocks have a live cell. */
  blockCount(): number;
  /** Lists the rows that have a live cell, starting from the top or from the bottom. */
  rows(from: "top" | "bottom"): Iterable<CellRow>;
}
