import type { Box, Point } from "../core/geometry.js";

export type CellVisitor = (x: number, y: number, state: number) => void;
/** Up to 32 cells of a row that are all in one state. Bit 0 is at `x`. */
export type WordVisitor = (x: number, y: number, bits: number, state: number) => void;

/** Anything that can list its live cells, which are those in any state but 0. */
export interface LiveCells {
  /** Undefined when there are none. */
  bounds(): Box | undefined;
  forEach(visit: CellVisitor): void;
  /** The same cells in the same order, if they can be had quicker many at a time. */
  forEachWord?(visit: WordVisitor): void;
}

export type Listable = Pick<LiveCells, "forEach" | "forEachWord">;

export function forEachWord(cells: Listable, visit: WordVisitor): void {
  if (cells.forEachWord) cells.forEachWord(visit);
  else cells.forEach(asWords(visit));
}

/** Gives each cell as a word of its own. */
export function asWords(visit: WordVisitor): CellVisitor {
  return (x, y, state) => visit(x, y, 1, state);
}

/** Gives a word in one or two parts, each from a multiple of 32 that counts from `left`. */
export function aligned(left: number, visit: WordVisitor): WordVisitor {
  return (x, y, bits, state) => {
    const past = (x - left) & 31;
    if (bits << past !== 0) visit(x - past, y, bits << past, state);
    if (past > 0 && bits >>> -past !== 0) visit(x - past + 32, y, bits >>> -past, state);
  };
}

/** `length` cells of one state, rightward from `x`. */
export interface Run {
  x: number;
  length: number;
  state: number;
}

export interface CellRow {
  y: number;
  /** From the left, each as long as it can be. */
  runs: Run[];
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
