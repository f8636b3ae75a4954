import { blockKey } from "../../cells/block-cells.js";
import type { Box } from "../../core/geometry.js";
import { LIMITS, planeTooLarge } from "../../core/limits.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import {
  ACTIVATED_AT,
  CELLS,
  COLUMN,
  NEIGHBOURS,
  POPULATION,
  ROW,
  STRIDE,
} from "../../wasm/assembly/bits-layout.js";
import { CellBits } from "./cell-bits.js";
import { bitPlanesOf } from "./kernel-rule.js";
import type { BlockAllocator } from "./world-words.js";

/**
 * The offset of the neighbour in each direction, clockwise from the north. The opposite of a
 * direction is `direction ^ 4`.
 */
const DIRECTION_X = [0, 1, 1, 1, 0, -1, -1, -1];
const DIRECTION_Y = [-1, -1, 0, 1, 1, 1, 0, -1];
/** The direction of each place in a 3x3 square, in reading order. The middle one is not used. */
const DIRECTION_BY_OFFSET = [7, 0, 1, 6, 0, 2, 5, 4, 3];
/** There is space at first for block 0, the scratch block and nine more. */
const FIRST_CAPACITY = 11;

/**
 * A block of 32x32 cells, named by the index of its first word. 0 means that there is no block.
 * wasm/assembly/bits-layout.ts says what the words hold.
 */
export type PlaneBlock = number;

/**
 * Allocates the plane's blocks in one array of words, finds them by column and row, and keeps each
 * linked to its neighbours. A `parity` is 0 for a block's even generation, and 1 for its odd one.
 */
export class Blocks implements BlockAllocator {
  readonly bits: CellBits;
  /** A block that is not part of the plane, into which a kernel can step. */
  readonly scratch: PlaneBlock;
  /** The distance in words from a block's even generation to its odd one. */
  private readonly oddOffset: number;
  private readonly wordsPerBlock: number;
  private readonly byPosition = new Map<number, PlaneBlock>();
  private readonly free: PlaneBlock[] = [];
  /** The index just past the last block that has ever been allocated. */
  private end: PlaneBlock;

  constructor(
    rules: Rule3x3[],
    private readonly firstGeneration: number,
  ) {
    this.oddOffset = bitPlanesOf(rules[0]!.states) * STRIDE;
    this.wordsPerBlock = CELLS + 2 * this.oddOffset;
    this.scratch = this.wordsPerBlock;
    this.end = 2 * this.wordsPerBlock;
    this.bits = new CellBits(rules, STRIDE, FIRST_CAPACITY * this.wordsPerBlock);
    this.bits.allocator = this;
  }

  get size(): number {
    return this.byPosition.size;
  }

  columnOf(block: PlaneBlock): number {
    return this.bits.words[block + COLUMN]!;
  }

  rowOf(block: PlaneBlock): number {
    return this.bits.words[block + ROW]!;
  }

  /** The index of the word that holds the block's top row. */
  indexOf(block: PlaneBlock, parity: number): number {
    return block + CELLS + parity * this.oddOffset;
  }

  /** Block 0 gives the population of the whole plane. */
  populationOf(block: PlaneBlock, parity: number): number {
    return this.bits.words[block + POPULATION + parity]!;
  }

  /** Lists the blocks that have a live cell, in the order in which they were created. */
  listLive(parity: number): PlaneBlock[] {
    const blocks: PlaneBlock[] = [];
    for (const block of this.byPosition.values()) {
      if (this.populationOf(block, parity) !== 0) blocks.push(block);
    }
    return blocks;
  }

  bounds(parity: number): Box | undefined {
    this.bits.load().findPlaneBounds(this.wordsPerBlock, this.end, parity);
    return this.bits.readBounds({ x: 0, y: 0 });
  }

  find(column: number, row: number): PlaneBlock {
    return this.byPosition.get(blockKey(column, row)) ?? 0;
  }

  /**
   * Gives the same as `find`, but more quickly if the answer is `near` or one of its neighbours.
   */
  findNear(near: PlaneBlock, column: number, row: number): PlaneBlock {
    const { words } = this.bits;
    const across = column - words[near + COLUMN]!;
    const down = row - words[near + ROW]!;
    if (near === 0 || across < -1 || across > 1 || down < -1 || down > 1)
      return this.find(column, row);
    return across === 0 && down === 0
      ? near
      : words[near + NEIGHBOURS + DIRECTION_BY_OFFSET[3 * down + across + 4]!]!;
  }

  /** Adds an empty block. This may replace `bits.words` with a larger array. */
  create(column: number, row: number): PlaneBlock {
    if (this.size >= LIMITS.planeBlocks) throw planeTooLarge();
    const block = this.free.pop() ?? this.allocate();
    const { words } = this.bits;
    words[block + COLUMN] = column;
    words[block + ROW] = row;
    words[block + ACTIVATED_AT] = this.firstGeneration - 1;
    for (let direction = 0; direction < 8; direction++) {
      const neighbour = this.find(column + DIRECTION_X[direction]!, row + DIRECTION_Y[direction]!);
      words[block + NEIGHBOURS + direction] = neighbour;
      if (neighbour) words[neighbour + NEIGHBOURS + (direction ^ 4)] = block;
    }
    this.byPosition.set(blockKey(column, row), block);
    return block;
  }

  createNeighbour(block: PlaneBlock, direction: number): PlaneBlock {
    return this.create(
      this.columnOf(block) + DIRECTION_X[direction]!,
      this.rowOf(block) + DIRECTION_Y[direction]!,
    );
  }

  /** The block must be empty in both generations, so that its words are ready to be used again. */
  remove(block: PlaneBlock): void {
    const { words } = this.bits;
    for (let direction = 0; direction < 8; direction++) {
      const neighbour = words[block + NEIGHBOURS + direction]!;
      if (neighbour) words[neighbour + NEIGHBOURS + (direction ^ 4)] = 0;
    }
    this.byPosition.delete(blockKey(this.columnOf(block), this.rowOf(block)));
    this.free.push(block);
  }

  private allocate(): PlaneBlock {
    const block = this.end;
    this.end += this.wordsPerBlock;
    if (this.end > this.bits.words.length) this.bits.grow();
    return block;
  }
}
