import { bitCount, lowestBit } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";

/** How many live cells lie in each of a grid of equal squares. It is how a world is seen from afar. */
export class Tally {
  /** Row by row. */
  readonly counts: Float64Array;
  /** The cells that the grid covers. */
  readonly box: Box;

  /**
   * `side` is a power of two, and `grid` counts squares from `anchor`. `room` is used for the counts
   * if it is large enough.
   */
  constructor(
    readonly anchor: Point,
    readonly side: number,
    readonly grid: Box,
    room?: ArrayBufferLike,
  ) {
    const length = grid.width * grid.height;
    const fits = room && room.byteLength >= length * Float64Array.BYTES_PER_ELEMENT;
    this.counts = fits ? new Float64Array(room, 0, length).fill(0) : new Float64Array(length);
    const [x, y] = [anchor.x + grid.x * side, anchor.y + grid.y * side];
    this.box = { x, y, width: grid.width * side, height: grid.height * side };
  }

  /** The grid of squares of this side that just covers a box. */
  static gridOver(box: Box, anchor: Point, side: number): Box {
    const [left, top] = [(box.x - anchor.x) / side, (box.y - anchor.y) / side];
    const [x, y] = [Math.floor(left), Math.floor(top)];
    const width = Math.ceil(left - x + box.width / side);
    return { x, y, width, height: Math.ceil(top - y + box.height / side) };
  }

  /** Counts up to 32 cells of a row, with bit 0 at `x`. Places count from the grid's top left. */
  addRow(x: number, y: number, bits: number): void {
    const { side, counts } = this;
    const { width, height } = this.grid;
    const row = Math.floor(y / side);
    if (row < 0 || row >= height) return;
    // From here on all is in 32 bits, and counts from the square that holds bit 0.
    const first = Math.floor(x / side);
    const level = side < 32 ? lowestBit(side) : 5;
    const past = Math.max(x - first * side - (side - (1 << level)), -32) | 0;
    while (bits !== 0) {
      const square = Math.max(0, (past + lowestBit(bits)) >> level);
      const end = ((square + 1) << level) - past;
      const inside = end >= 32 ? bits : bits & ~(-1 << end);
      const column = first + square;
      if (column >= 0 && column < width) counts[row * width + column]! += bitCount(inside);
      bits ^= inside;
    }
  }

  /** Counts cells that all lie in the same square as (x, y), from the grid's top left. */
  add(x: number, y: number, count: number): void {
    const { width, height } = this.grid;
    const column = Math.floor(x / this.side);
    const row = Math.floor(y / this.side);
    if (column < 0 || row < 0 || column >= width || row >= height) return;
    this.counts[row * width + column]! += count;
  }
}
