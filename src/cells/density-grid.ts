import { bitCount, lowestBit } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";

/** Up to this side, counting cell by cell is quicker than square by square. */
const MAX_SMALL_SIDE = 8;

/** How many live cells lie in each of a grid of equal squares. It is how a world is seen from afar. */
export class DensityGrid {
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
    readonly extent: Box,
    room?: ArrayBufferLike,
  ) {
    const length = extent.width * extent.height;
    const fits = room && room.byteLength >= length * Float64Array.BYTES_PER_ELEMENT;
    this.counts = fits ? new Float64Array(room, 0, length).fill(0) : new Float64Array(length);
    const [x, y] = [anchor.x + extent.x * side, anchor.y + extent.y * side];
    this.box = { x, y, width: extent.width * side, height: extent.height * side };
  }

  /** The grid of squares of this side that just covers a box. */
  static extentCovering(box: Box, anchor: Point, side: number): Box {
    const [left, top] = [(box.x - anchor.x) / side, (box.y - anchor.y) / side];
    const [x, y] = [Math.floor(left), Math.floor(top)];
    const width = Math.ceil(left - x + box.width / side);
    return { x, y, width, height: Math.ceil(top - y + box.height / side) };
  }

  /** Counts up to 32 cells of a row, with bit 0 at `x`. Places count from the grid's top left. */
  addRow(x: number, y: number, bits: number): void {
    const { side, counts } = this;
    const { width, height } = this.extent;
    const row = Math.floor(y / side);
    if (row < 0 || row >= height) return;
    while (bits !== 0) {
      const column = Math.floor((x + lowestBit(bits)) / side);
      const end = (column + 1) * side - x;
      const inside = end >= 32 ? bits : bits & ~(-1 << end);
      if (column >= 0 && column < width) counts[row * width + column]! += bitCount(inside);
      bits ^= inside;
    }
  }

  /**
   * The same for words from `first` up to `end`, each with one row of 32 cells or two of 16. It is quicker
   * where the squares are small and none is out of the grid.
   */
  addWords(
    x: number,
    y: number,
    words: Int32Array,
    first: number,
    end: number,
    rowsPerWord: 1 | 2,
  ): void {
    const { side, counts, box } = this;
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
    const level = lowestBit(side);
    const rowShift = lowestBit(columns);
    const width = this.extent.width | 0;
    for (let at = first, top = y | 0, left = x | 0; at < end; at++, top += rowsPerWord) {
      for (let bits = words[at]!; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const row = (top + (bit >> rowShift)) >> level;
        counts[row * width + ((left + (bit & (columns - 1))) >> level)]!++;
      }
    }
  }

  /** Counts cells that all lie in the same square as (x, y), from the grid's top left. */
  add(x: number, y: number, count: number): void {
    const { width, height } = this.extent;
    const column = Math.floor(x / this.side);
    const row = Math.floor(y / this.side);
    if (column < 0 || row < 0 || column >= width || row >= height) return;
    this.counts[row * width + column]! += count;
  }
}
