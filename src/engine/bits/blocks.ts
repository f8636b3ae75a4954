import { blockKey } from "../../cells/block-cells.js";
import type { Box } from "../../core/geometry.js";
import { LIMITS, planeTooLarge } from "../../core/limits.js";
import type { NearestRule } from "../../rules/nearest.js";
import {
  AROUND,
  CELLS,
  COLUMN,
  DUE_AT,
  POPULATION,
  ROW,
  STRIDE,
} from "../../wasm/assembly/layout.js";
import { CellBits } from "./cell-bits.js";
import { digitsFor } from "./kernel-rule.js";
import type { BlockKeeper } from "./world-words.js";

/** By direction, clockwise from the north. */
const STEP_X = [0, 1, 1, 1, 0, -1, -1, -1];
const STEP_Y = [-1, -1, 0, 1, 1, 1, 0, -1];
/** The reverse, by the nine steps in reading order. */
const DIRECTIONS = [7, 0, 1, 6, 0, 2, 5, 4, 3];

/** Where its words start. wasm/assembly/layout.ts says what they hold. 0 is none. */
export type Block = number;

/** The blocks in use, linked to their neighbours, in one array of words. */
export class Blocks implements BlockKeeper {
  readonly bits: CellBits;
  /** One that is not in use, for a kernel's result. */
  readonly scratch: Block;
  /** From a block's even generation to its odd one. */
  private readonly oddOffset: number;
  private readonly wordsEach: number;
  private readonly byPlace = new Map<number, Block>();
  private readonly free: Block[] = [];
  private unused: Block;

  constructor(
    turns: NearestRule[],
    private readonly firstGeneration: number,
  ) {
    this.oddOffset = digitsFor(turns[0]!.states) * STRIDE;
    this.wordsEach = CELLS + 2 * this.oddOffset;
    this.scratch = this.wordsEach;
    this.unused = 2 * this.wordsEach;
    this.bits = new CellBits(turns, STRIDE, 11 * this.wordsEach);
    this.bits.keeper = this;
  }

  get size(): number {
    return this.byPlace.size;
  }

  columnOf(block: Block): number {
    return this.bits.words[block + COLUMN]!;
  }

  rowOf(block: Block): number {
    return this.bits.words[block + ROW]!;
  }

  /** The first row's word, in the even generation (0) or the odd one (1). */
  indexOf(block: Block, parity: number): number {
    return block + CELLS + parity * this.oddOffset;
  }

  /** That of block 0 is the whole plane's. */
  populationOf(block: Block, parity: number): number {
    return this.bits.words[block + POPULATION + parity]!;
  }

  occupied(parity: number): Block[] {
    const blocks: Block[] = [];
    for (const block of this.byPlace.values()) {
      if (this.populationOf(block, parity) !== 0) blocks.push(block);
    }
    return blocks;
  }

  bounds(parity: number): Box | undefined {
    this.bits.load().boundsOfPlane(this.wordsEach, this.unused, parity);
    return this.bits.boundsFound({ x: 0, y: 0 });
  }

  find(column: number, row: number): Block {
    return this.byPlace.get(blockKey(column, row)) ?? 0;
  }

  /** Quicker, if it is the block `near` or one beside that. */
  findFrom(near: Block, column: number, row: number): Block {
    const { words } = this.bits;
    const across = column - words[near + COLUMN]!;
    const down = row - words[near + ROW]!;
    if (near === 0 || across < -1 || across > 1 || down < -1 || down > 1)
      return this.find(column, row);
    return across === 0 && down === 0
      ? near
      : words[near + AROUND + DIRECTIONS[3 * down + across + 4]!]!;
  }

  /** May replace `bits.words` with a larger array. */
  create(column: number, row: number): Block {
    if (this.size >= LIMITS.planeBlocks) throw planeTooLarge();
    const block = this.free.pop() ?? this.allocate();
    const { words } = this.bits;
    words[block + COLUMN] = column;
    words[block + ROW] = row;
    words[block + DUE_AT] = this.firstGeneration - 1;
    for (let direction = 0; direction < 8; direction++) {
      const neighbour = this.find(column + STEP_X[direction]!, row + STEP_Y[direction]!);
      words[block + AROUND + direction] = neighbour;
      if (neighbour) words[neighbour + AROUND + (direction ^ 4)] = block;
    }
    this.byPlace.set(blockKey(column, row), block);
    return block;
  }

  createBeside(block: Block, direction: number): Block {
    return this.create(
      this.columnOf(block) + STEP_X[direction]!,
      this.rowOf(block) + STEP_Y[direction]!,
    );
  }

  /** The block must be empty in both generations, so that its words are ready for reuse. */
  remove(block: Block): void {
    const { words } = this.bits;
    for (let direction = 0; direction < 8; direction++) {
      const neighbour = words[block + AROUND + direction]!;
      if (neighbour) words[neighbour + AROUND + (direction ^ 4)] = 0;
    }
    this.byPlace.delete(blockKey(this.columnOf(block), this.rowOf(block)));
    this.free.push(block);
  }

  private allocate(): Block {
    const block = this.unused;
    this.unused += this.wordsEach;
    if (this.unused > this.bits.words.length) this.bits.grow();
    return block;
  }
}
