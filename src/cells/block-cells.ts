// Cells as bits, in square blocks. Only a block with a live cell is stored.
//
// A block is a word for each of its rows, with bit 0 leftmost. With more than two states it has
// that many words again for each further binary digit of a state.
import { lowestBit } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";
import type { BlockVisitor, CellRow, CellRun, Cells, CellVisitor } from "./cells.js";

export const BLOCK_SIDE = 32;

export interface Block {
  left: number;
  top: number;
  /** Of its first word. */
  index: number;
}

/** From the left. */
export type BlockRow = Block[];

/** What a `BlockCells` is made of. It is plain data, so it can be sent to another thread. */
export interface StoredCells {
  bitPlanes: number;
  anchor: Point;
  words: Int32Array;
  /** From the top. */
  blockRows: BlockRow[];
  population: number;
  bounds: Box | undefined;
}

export class BlockCells implements Cells {
  readonly population: number;
  readonly anchor: Point;

  constructor(readonly stored: StoredCells) {
    this.population = stored.population;
    this.anchor = stored.anchor;
  }

  blockCount(): number {
    return this.stored.blockRows.reduce((sum, blocks) => sum + blocks.length, 0);
  }

  bounds(): Box | undefined {
    return this.stored.bounds;
  }

  forEach(visit: CellVisitor): void {
    for (const blocks of this.stored.blockRows) {
      for (let row = 0; row < BLOCK_SIDE; row++) this.visitRow(blocks, row, visit);
    }
  }

  forEachBlock(visit: BlockVisitor): boolean {
    const { words, bitPlanes: digits, blockRows } = this.stored;
    if (digits > 1) return false;
    for (const { left, top, index } of blockRows.flat()) visit(left, top, words, index);
    return true;
  }

  *rows(from: "top" | "bottom"): Generator<CellRow> {
    const { blockRows } = this.stored;
    for (const blocks of from === "top" ? blockRows : blockRows.toReversed()) {
      for (let done = 0; done < BLOCK_SIDE; done++) {
        const row = from === "top" ? done : BLOCK_SIDE - 1 - done;
        const runs = this.runsOf(blocks, row);
        if (runs.length > 0) yield { y: blocks[0]!.top + row, runs };
      }
    }
  }

  private runsOf(blocks: BlockRow, row: number): CellRun[] {
    const { words, bitPlanes: digits } = this.stored;
    const runs: CellRun[] = [];
    let last: CellRun | undefined;
    for (let at = 0; at < blocks.length; at++) {
      const index = blocks[at]!.index + row;
      let bits = digits === 1 ? words[index]! : liveBits(words, index, digits);
      for (; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const x = blocks[at]!.left + bit;
        const state = digits === 1 ? 1 : stateOf(words, index, digits, bit);
        if (last && last.x + last.length === x && last.state === state) last.length++;
        else runs.push((last = { x, length: 1, state }));
      }
    }
    return runs;
  }

  private visitRow(blocks: BlockRow, row: number, visit: CellVisitor): void {
    const { words, bitPlanes: digits } = this.stored;
    for (const { left, top, index: first } of blocks) {
      const index = first + row;
      for (let bits = liveBits(words, index, digits); bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(left + bit, top + row, digits === 1 ? 1 : stateOf(words, index, digits, bit));
      }
    }
  }
}

export function liveBits(words: Int32Array, index: number, digits: number): number {
  let bits = 0;
  for (let digit = 0; digit < digits; digit++) bits |= words[index + digit * BLOCK_SIDE]!;
  return bits;
}

export function stateOf(words: Int32Array, index: number, digits: number, bit: number): number {
  let state = 0;
  for (let digit = 0; digit < digits; digit++) {
    state |= ((words[index + digit * BLOCK_SIDE]! >>> bit) & 1) << digit;
  }
  return state;
}

/** A bit for each of the 32 columns from `x` on that lies in the box. */
export function columnMask(box: Box, x: number): number {
  const first = Math.max(0, box.x - x);
  const end = Math.min(32, box.x + box.width - x);
  return first < end ? (-1 << first) & (-1 >>> (32 - end)) : 0;
}

/**
 * For a block's column and row. It is unique for all places that fit in 32 bits. Near the origin it is a
 * small integer, which a Map finds quicker.
 */
export function blockKey(column: number, row: number): number {
  const x = column + 0x4000;
  const y = row + 0x4000;
  const region = Math.floor(x / 0x8000) * 0x2000 + Math.floor(y / 0x8000);
  return region * 0x4000_0000 + (((x & 0x7fff) << 15) | (y & 0x7fff));
}
