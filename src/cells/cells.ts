import type { Box, Point } from "../core/geometry.js";

export type CellVisitor = (x: number, y: number, state: number) => void;
/** 32x32 cells of two states, some of them live, as a word for each row from `index` on. Bit 0 of the first is at (x, y). Another world's start or step may write over them. */
export type BlockVisitor = (x: number, y: number, words: Int32Array, index: number) => void;

/** Anything that can list its live cells, which are those in any state but 0. */
export interface LiveCells {
  /** Undefined when there are none. */
  bounds(): Box | undefined;
  forEach(visit: CellVisitor): void;
  /** The same in any order, and much quicker. If it cannot, as with more than two states, it visits none and says false. */
  forEachBlock?(visit: BlockVisitor): boolean;
}

export type CellSource = Pick<LiveCells, "forEach" | "forEachBlock">;

/** `length` cells of one state, rightward from `x`. */
export interface CellRun {
  x: number;
  length: number;
  state: number;
}

export interface CellRow {
  y: number;
  /** From the left, each as long as it can be. */
  runs: CellRun[];
}

/**
 * A set of live cells that never changes, and takes no memory for the empty space among them.
 * `forEach` goes in reading order.
 */
export interface Cells extends LiveCells {
  /** Rounded past 2^53, which only a quadtree can reach. */
  readonly population: number;
  /** Blocks, a quadtree's squares and a tally's squares all have a corner here. */
  readonly anchor: Point;
  /** How many 32x32 blocks have a live cell. */
  blockCount(): number;
  /** Only the rows that have a live cell. */
  rows(from: "top" | "bottom"): Iterable<CellRow>;
}
