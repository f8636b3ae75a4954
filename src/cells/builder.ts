import { bitCount, bitLength, lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween, type Point, union } from "../core/geometry.js";
import {
  type Block,
  BLOCK_SIDE,
  BlockCells,
  type BlockRow,
  liveBits,
  stateOf,
} from "./block-cells.js";

/** Gathers cells, in any order. */
export class CellsBuilder {
  private readonly digits: number;
  private words: Int32Array;
  private usedWords = 0;
  /** The blocks by their top edge, and then by their left edge. */
  private readonly blockRows = new Map<number, Map<number, Block>>();
  /** The block that was last written to. Cells come in rows, so the next is most often in it. */
  private latest: Block | undefined;

  constructor(states: number) {
    this.digits = bitLength(states - 1);
    this.words = new Int32Array(this.digits * BLOCK_SIDE);
  }

  /** Adds a run of live cells. Each of its cells must be dead so far, or in this same state. */
  add(x: number, y: number, length: number, state: number): void {
    for (let from = x, end = x + length; from < end;) {
      const { left, top, index } = this.blockAt(from, y);
      const { words, digits } = this;
      const count = Math.min(end, left + BLOCK_SIDE) - from;
      const bits = (-1 >>> (BLOCK_SIDE - count)) << (from - left);
      for (let digit = 0; digit < digits; digit++) {
        if ((state >> digit) & 1) words[index + (y - top) + digit * BLOCK_SIDE]! |= bits;
      }
      from += count;
    }
  }

  stateAt(x: number, y: number): number {
    const block = this.blockRows.get(edgeOf(y))?.get(edgeOf(x));
    if (!block) return 0;
    return stateOf(this.words, block.index + (y - block.top), this.digits, x - block.left);
  }

  /** Ends the building. Every cell is moved, so that `origin` becomes (0, 0). */
  build(origin: Point = { x: 0, y: 0 }): BlockCells {
    const { words, digits } = this;
    const blockRows = Array.from(this.blockRows.values(), (blocks) =>
      Array.from(blocks.values(), ({ left, top, index }) => ({
        left: left - origin.x,
        top: top - origin.y,
        index,
      })).sort((a, b) => a.left - b.left),
    ).sort((a, b) => a[0]!.top - b[0]!.top);
    return new BlockCells({ digits, words, blockRows, ...measure(blockRows, words, digits) });
  }

  private blockAt(x: number, y: number): Block {
    const { latest } = this;
    if (latest && isIn(x - latest.left) && isIn(y - latest.top)) return latest;
    const left = edgeOf(x);
    const top = edgeOf(y);
    return (this.latest = this.blockRows.get(top)?.get(left) ?? this.create(left, top));
  }

  private create(left: number, top: number): Block {
    const block = { left, top, index: this.usedWords };
    this.usedWords += this.digits * BLOCK_SIDE;
    if (this.usedWords > this.words.length) {
      const larger = new Int32Array(2 * this.words.length);
      larger.set(this.words);
      this.words = larger;
    }
    this.blockRows.set(top, (this.blockRows.get(top) ?? new Map<number, Block>()).set(left, block));
    return block;
  }
}

function isIn(offset: number): boolean {
  return offset >= 0 && offset < BLOCK_SIDE;
}

/** No shift here: a file's coordinates can be further out than 32 bits reach. */
function edgeOf(place: number): number {
  return Math.floor(place / BLOCK_SIDE) * BLOCK_SIDE;
}

function measure(blockRows: BlockRow[], words: Int32Array, digits: number) {
  let population = 0;
  let bounds: Box | undefined;
  for (const { left, top, index } of blockRows.flat()) {
    let columns = 0;
    let rows = 0;
    for (let row = 0; row < BLOCK_SIDE; row++) {
      const bits = liveBits(words, index + row, digits);
      population += bitCount(bits);
      columns |= bits;
      if (bits !== 0) rows |= 1 << row;
    }
    const [x, y] = [left + lowestBit(columns), top + lowestBit(rows)];
    bounds = union(bounds, boxBetween(x, y, left + bitLength(columns), top + bitLength(rows)));
  }
  return { population, bounds };
}
