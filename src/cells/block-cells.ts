// A set of cells stored as bits, in blocks of 32x32. Only blocks that have a live cell are stored,
// so the empty space between the parts of a pattern costs nothing.
//
// A block is 32 words, one for each row, with bit 0 as the leftmost cell. A rule with more than two
// states needs more bit planes: a further 32 words for each further binary digit of the state.
//
//   states in row 5:       0 1 2 3 0 ...
//   words[index + 5]:      0 1 0 1 0 ...    (plane 0, written from bit 0)
//   words[index + 32 + 5]: 0 0 1 1 0 ...    (plane 1)
import { lowestBit } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";
import type { BlockVisitor, CellRow, CellRun, Cells, CellVisitor } from "./cells.js";

export const BLOCK_SIDE = 32;

export interface Block {
  left: number;
  top: number;
  /** Where the block's first word is in `StoredCells.words`. */
  index: number;
}

/** The blocks that have the same top edge, from left to right. */
export type BlockRow = Block[];

/** What a `BlockCells` is made of. It is plain data, so it can be sent to another thread. */
export interface StoredCells {
  bitPlanes: number;
  anchor: Point;
  words: Int32Array;
  /** The rows of blocks, from top to bottom. */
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
    const { words, bitPlanes, blockRows } = this.stored;
    if (bitPlanes > 1) return false;
    for (const { left, top, index } of blockRows.flat()) visit(left, top, words, index);
    return true;
  }

  *rows(from: "top" | "bottom"): Generator<CellRow> {
    const { blockRows } = this.stored;
    for (const blocks of from === "top" ? blockRows : blockRows.toReversed()) {
      for (let done = 0; done < BLOCK_SIDE; done++) {
        const row = from === "top" ? done : BLOCK_SIDE - 1 - done;
        const runs = this.findRuns(blocks, row);
        if (runs.length > 0) yield { y: blocks[0]!.top + row, runs };
      }
    }
  }

  private findRuns(blocks: BlockRow, row: number): CellRun[] {
    const { words, bitPlanes } = this.stored;
    const runs: CellRun[] = [];
    let last: CellRun | undefined;
    for (let at = 0; at < blocks.length; at++) {
      const index = blocks[at]!.index + row;
      let bits = bitPlanes === 1 ? words[index]! : liveBits(words, index, bitPlanes);
      for (; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const x = blocks[at]!.left + bit;
        const state = bitPlanes === 1 ? 1 : stateOf(words, index, bitPlanes, bit);
        if (last && last.x + last.length === x && last.state === state) {
          last.length++;
        } else {
          last = { x, length: 1, state };
          runs.push(last);
        }
      }
    }
    return runs;
  }

  private visitRow(blocks: BlockRow, row: number, visit: CellVisitor): void {
    const { words, bitPlanes } = this.stored;
    for (const { left, top, index: first } of blocks) {
      const index = first + row;
      for (let bits = liveBits(words, index, bitPlanes); bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(left + bit, top + row, bitPlanes === 1 ? 1 : stateOf(words, index, bitPlanes, bit));
      }
    }
  }
}

/** A bit for each live cell, in any state, of the row whose first word is at `index`. */
function liveBits(words: Int32Array, index: number, bitPlanes: number): number {
  let bits = 0;
  for (let plane = 0; plane < bitPlanes; plane++) bits |= words[index + plane * BLOCK_SIDE]!;
  return bits;
}

/** The state of the cell in column `bit` of the row whose first word is at `index`. */
export function stateOf(words: Int32Array, index: number, bitPlanes: number, bit: number): number {
  let state = 0;
  for (let plane = 0; plane < bitPlanes; plane++) {
    state |= ((words[index + plane * BLOCK_SIDE]! >>> bit) & 1) << plane;
  }
  return state;
}

/** A word whose bit n is set if column `x + n` lies within the box. */
export function columnMask(box: Box, x: number): number {
  const first = Math.max(0, box.x - x);
  const end = Math.min(32, box.x + box.width - x);
  return first < end ? (-1 << first) & (-1 >>> (32 - end)) : 0;
}

/**
 * A Map key for the block in this column and row of blocks. It is unique wherever cell coordinates
 * fit in 32 bits. Near the origin it is a small integer, which a Map finds quicker.
 */
export function blockKey(column: number, row: number): number {
  const x = column + 0x4000;
  const y = row + 0x4000;
  const region = Math.floor(x / 0x8000) * 0x2000 + Math.floor(y / 0x8000);
  return region * 0x4000_0000 + (((x & 0x7fff) << 15) | (y & 0x7fff));
}
