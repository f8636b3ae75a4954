import { bitCount, lowestBit } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";

/** For squares up to this side, counting cell by cell is quicker than square by square. */
const MAX_SMALL_SIDE = 8;

/**
 * The number of live cells in each square of a grid. It is how a world is drawn or measured from
 * so far away that single cells do not matter. With squares of side 2:
 *
 *   O O | . .
 *   O . | . .        3 0
 *   ----+----   ->
 *   . . | O .        0 2
 *   . . | . O
 *
 * The methods that add cells take coordinates in cells from the grid's top left, and ignore any
 * cell that lies outside the grid.
 */
export class DensityGrid {
  /** The count for each square, row by row. */
  readonly counts: Float64Array;
  /** The part of the world that the grid covers, in cells. */
  readonly box: Box;
  /** What each cell that is added counts for. It lets several worlds be blended in one grid. */
  weight = 1;

  /**
   * `side` is the side of a square in cells, and a power of two. `extent` is the grid's position
   * and size in squares, counted from `anchor`. `buffer` is reused for the counts if they fit.
   */
  constructor(
    readonly anchor: Point,
    readonly side: number,
    readonly extent: Box,
    buffer?: ArrayBufferLike,
  ) {
    const length = extent.width * extent.height;
    const fits = buffer && buffer.byteLength >= length * Float64Array.BYTES_PER_ELEMENT;
    this.counts = fits ? new Float64Array(buffer, 0, length).fill(0) : new Float64Array(length);
    const x = anchor.x + extent.x * side;
    const y = anchor.y + extent.y * side;
    this.box = { x, y, width: extent.width * side, height: extent.height * side };
  }

  /** The smallest extent, in squares of this side, that covers a box of cells. */
  static extentCovering(box: Box, anchor: Point, side: number): Box {
    const left = (box.x - anchor.x) / side;
    const top = (box.y - anchor.y) / side;
    const x = Math.floor(left);
    const y = Math.floor(top);
    const width = Math.ceil(left - x + box.width / side);
    const height = Math.ceil(top - y + box.height / side);
    return { x, y, width, height };
  }

  /** Adds up to 32 cells of one row, given as bits with bit 0 at `x`. */
  addRow(x: number, y: number, bits: number): void {
    const { side, counts, weight } = this;
    const { width, height } = this.extent;
    const row = Math.floor(y / side);
    if (row < 0 || row >= height) return;
    while (bits !== 0) {
      const column = Math.floor((x + lowestBit(bits)) / side);
      const end = (column + 1) * side - x;
      const inside = end >= 32 ? bits : bits & ~(-1 << end);
      if (column >= 0 && column < width) counts[row * width + column]! += weight * bitCount(inside);
      bits ^= inside;
    }
  }

  /**
   * Adds the rows in the words from `first` up to `end`. A word holds one row of 32 cells, or two
   * of 16. This beats `addRow` when the squares are small and all the rows lie inside the grid.
   */
  addWords(
    x: number,
    y: number,
    words: Int32Array,
    first: number,
    end: number,
    rowsPerWord: 1 | 2,
  ): void {
    const { side, counts, box, weight } = this;
    const columns = 32 / rowsPerWord;
    const isInside =
      x >= 0 && y >= 0 && x + columns <= box.width && y + (end - first) * rowsPerWord <= box.height;
    if (side > MAX_SMALL_SIDE || !isInside) {
      for (let at = first; at < end; at++, y += rowsPerWord) {
        this.addRow(x, y, rowsPerWord === 1 ? words[at]! : words[at]! & 0xffff);
        if (rowsPerWord === 2) this.addRow(x, y + 1, words[at]! >>> 16);
      }
      return;
    }
    const sideShift = lowestBit(side);
    const rowShift = lowestBit(columns);
    const width = this.extent.width | 0;
    for (let at = first, top = y | 0, left = x | 0; at < end; at++, top += rowsPerWord) {
      for (let bits = words[at]!; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const row = (top + (bit >> rowShift)) >> sideShift;
        counts[row * width + ((left + (bit & (columns - 1))) >> sideShift)]! += weight;
      }
    }
  }

  /** Adds `count` cells to the square that holds (x, y). */
  add(x: number, y: number, count: number): void {
    const { width, height } = this.extent;
    const column = Math.floor(x / this.side);
    const row = Math.floor(y / this.side);
    if (column < 0 || row < 0 || column >= width || row >= height) return;
    this.counts[row * width + column]! += this.weight * count;
  }
}
