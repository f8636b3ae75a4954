import { BLOCK_SIDE, blockKey } from "../../cells/block-cells.js";
import type { Point } from "../../core/geometry.js";
import { LIMITS, planeTooLarge } from "../../core/limits.js";
import { COLUMN, NEIGHBOURS, ROW } from "../../wasm/assembly/block-layout.js";
import type { BlockAllocator, WorldWords } from "./world-words.js";

/**
 * The offset of the neighbour in each direction, clockwise from the north. The opposite of a
 * direction is `direction ^ 4`.
 */
const DIRECTION_X = [0, 1, 1, 1, 0, -1, -1, -1];
const DIRECTION_Y = [-1, -1, 0, 1, 1, 1, 0, -1];
/** The direction of each place in a 3x3 square, in reading order. The middle one is not used. */
const DIRECTION_BY_OFFSET = [7, 0, 1, 6, 0, 2, 5, 4, 3];
/** A world starts with words for this many blocks, which is enough for a small pattern. */
export const FIRST_CAPACITY = 11;

/**
 * A block of 32x32 cells, named by the index of its first word. Block 0 is not on the plane, and
 * means that there is no block. wasm/assembly/block-layout.ts says what a block starts with.
 */
export type BlockIndex = number;

/**
 * Allocates blocks in a world's words, finds them by their place, and keeps each linked to its
 * neighbours. An engine extends it with what its blocks hold.
 */
export abstract class Blocks implements BlockAllocator {
  /** The index just past the last block that has ever been allocated. */
  protected end: BlockIndex;
  private readonly byPosition = new Map<number, BlockIndex>();
  private readonly free: BlockIndex[] = [];
  /** A lookup is usually near the one before, so it starts from this block. */
  private lastFound: BlockIndex = 0;

  constructor(
    private readonly store: Pick<WorldWords, "words" | "grow" | "blocks">,
    protected readonly wordsPerBlock: number,
  ) {
    this.end = wordsPerBlock;
    store.blocks = this;
  }

  get size(): number {
    return this.byPosition.size;
  }

  /** The place in the world of the block's top left cell. */
  cornerOf(block: BlockIndex): Point {
    return { x: BLOCK_SIDE * this.columnOf(block), y: BLOCK_SIDE * this.rowOf(block) };
  }

  find(column: number, row: number): BlockIndex {
    return this.byPosition.get(blockKey(column, row)) ?? 0;
  }

  /** Finds the block that holds a cell. */
  findAt(x: number, y: number): BlockIndex {
    this.lastFound = this.findNear(this.lastFound, x >> 5, y >> 5);
    return this.lastFound;
  }

  /** This and `createNeighbour` may replace the world's words with a larger array. */
  findOrCreateAt(x: number, y: number): BlockIndex {
    this.lastFound = this.findAt(x, y) || this.create(x >> 5, y >> 5);
    return this.lastFound;
  }

  createNeighbour(block: BlockIndex, direction: number): BlockIndex {
    return this.create(
      this.columnOf(block) + DIRECTION_X[direction]!,
      this.rowOf(block) + DIRECTION_Y[direction]!,
    );
  }

  /** The block must be empty and inactive, so that its words are ready to be used again. */
  remove(block: BlockIndex): void {
    const { words } = this.store;
    for (let direction = 0; direction < 8; direction++) {
      const neighbour = words[block + NEIGHBOURS + direction]!;
      if (neighbour) words[neighbour + NEIGHBOURS + (direction ^ 4)] = 0;
    }
    this.byPosition.delete(blockKey(this.columnOf(block), this.rowOf(block)));
    this.free.push(block);
    this.lastFound = 0;
  }

  /** Sets the engine's own fields of a block that has just been given its place. */
  protected abstract initialise(block: BlockIndex): void;

  /** Lists the blocks in which a field is not 0, in the order in which they were created. */
  protected listWith(field: number): BlockIndex[] {
    const { words } = this.store;
    const blocks: BlockIndex[] = [];
    for (const block of this.byPosition.values())
      if (words[block + field] !== 0) blocks.push(block);
    return blocks;
  }

  protected allocate(): BlockIndex {
    const block = this.end;
    this.end += this.wordsPerBlock;
    if (this.end > this.store.words.length) this.store.grow();
    return block;
  }

  /**
   * Gives the same as `find`, but more quickly if the answer is `near` or one of its neighbours.
   */
  private findNear(near: BlockIndex, column: number, row: number): BlockIndex {
    const { words } = this.store;
    const across = column - words[near + COLUMN]!;
    const down = row - words[near + ROW]!;
    if (near === 0 || across < -1 || across > 1 || down < -1 || down > 1)
      return this.find(column, row);
    return across === 0 && down === 0
      ? near
      : words[near + NEIGHBOURS + DIRECTION_BY_OFFSET[3 * down + across + 4]!]!;
  }

  private columnOf(block: BlockIndex): number {
    return this.store.words[block + COLUMN]!;
  }

  private rowOf(block: BlockIndex): number {
    return this.store.words[block + ROW]!;
  }

  private create(column: number, row: number): BlockIndex {
    if (this.size >= LIMITS.planeBlocks) throw planeTooLarge();
    const block = this.free.pop() ?? this.allocate();
    const { words } = this.store;
    words[block + COLUMN] = column;
    words[block + ROW] = row;
    for (let direction = 0; direction < 8; direction++) {
      const neighbour = this.find(column + DIRECTION_X[direction]!, row + DIRECTION_Y[direction]!);
      words[block + NEIGHBOURS + direction] = neighbour;
      if (neighbour) words[neighbour + NEIGHBOURS + (direction ^ 4)] = block;
    }
    this.byPosition.set(blockKey(column, row), block);
    this.initialise(block);
    return block;
  }
}
