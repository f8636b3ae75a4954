import { bitLength } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import { type Box, moved, type Point } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import { withCommas } from "../core/text.js";
import { type Block, BLOCK_SIDE, BlockCells, type BlockRow, stateOf } from "./block-cells.js";
import { realignBlocks } from "./block-visitors.js";
import type { CellSource } from "./cells.js";
import { measureBlocks } from "./measure.js";

/** Collects cells in any order, and makes a `BlockCells` of them. */
export class CellsBuilder {
  private readonly bitPlanes: number;
  private words: Int32Array;
  private usedWords = 0;
  private readonly blocks: Block[] = [];
  /** The blocks by their left edge, and then by their top edge. */
  private readonly columns = new Map<number, Map<number, Block>>();
  /** The block that was last used. Cells come in rows, so the next is most often in it. */
  private latest: Block | undefined;

  constructor(states: number) {
    this.bitPlanes = bitLength(states - 1);
    this.words = new Int32Array(this.bitPlanes * BLOCK_SIDE);
  }

  /** Adds a run of live cells. Each of its cells must be dead so far, or in this same state. */
  add(x: number, y: number, length: number, state: number): void {
    if (length > BLOCK_SIDE * LIMITS.listedBlocks) throw tooManyBlocks();
    for (let from = x, end = x + length; from < end;) {
      const { left, top, index } = this.findOrCreateBlock(from, y);
      const bit = from - left;
      const count = Math.min(end - from, BLOCK_SIDE - bit);
      const bits = (-1 >>> (BLOCK_SIDE - count)) << bit;
      let word = index + (y - top);
      for (let rest = state; rest !== 0; rest >>= 1, word += BLOCK_SIDE) {
        if (rest & 1) this.words[word]! |= bits;
      }
      from += count;
    }
  }

  /** Adds a block, given as to a `BlockVisitor`. `x` and `y` must be multiples of 32. */
  addBlock(x: number, y: number, rows: Int32Array, first: number): void {
    const { usedWords } = this;
    const { index } = this.findOrCreateBlock(x, y);
    const { words } = this;
    const isNew = index === usedWords;
    if (isNew) words.set(rows.subarray(first, first + BLOCK_SIDE), index);
    else for (let row = 0; row < BLOCK_SIDE; row++) words[index + row]! |= rows[first + row]!;
  }

  /**
   * Adds cells as they lie from `origin`, a block at a time if the source allows. It gives the
   * number of blocks that came that way, as a measure of the work.
   */
  addAll(source: CellSource, origin: Point): number {
    let blocks = 0;
    const addBlock = realignBlocks(origin, (x, y, rows, first) => {
      this.addBlock(x - origin.x, y - origin.y, rows, first);
      blocks++;
    });
    if (!source.forEachBlock?.(addBlock))
      source.forEach((x, y, state) => this.add(x - origin.x, y - origin.y, 1, state));
    return blocks;
  }

  /**
   * Tells which of some two-state cells in a row are alive. Bit 0 of `mask`, and of the result, is
   * the cell (x, y). With `clears`, they are dead afterwards, and `build` must not be called.
   */
  readRow(x: number, y: number, mask: number, clears: boolean): number {
    const block = this.findBlock(x, y);
    const bit = block ? x - block.left : x - blockEdgeOf(x);
    let bits = 0;
    if (block) {
      const word = block.index + (y - block.top);
      bits = (this.words[word]! >>> bit) & mask;
      if (clears) this.words[word]! ^= bits << bit;
    }
    const width = BLOCK_SIDE - bit;
    if (bit === 0 || mask >>> width === 0) return bits;
    return bits | (this.readRow(x + width, y, mask >>> width, clears) << width);
  }

  stateAt(x: number, y: number): number {
    const block = this.findBlock(x, y);
    if (!block) return 0;
    return stateOf(this.words, block.index + (y - block.top), this.bitPlanes, x - block.left);
  }

  /**
   * Returns the cells, after which the builder must not be used. `chooseOrigin` is given their
   * bounds and picks a point. Every cell is then moved so that this point becomes (0, 0).
   */
  build(chooseOrigin: (bounds: Box | undefined) => Point = () => ({ x: 0, y: 0 })): BlockCells {
    const { words, bitPlanes } = this;
    // They must be measured before they are sorted, while they are in the order of their words.
    const { population, bounds } = measureBlocks(this.blocks, words, bitPlanes);
    const blocks = this.blocks.sort((a, b) => a.top - b.top || a.left - b.left);
    const origin = chooseOrigin(bounds);
    const blockRows: BlockRow[] = [];
    for (const block of blocks) {
      block.left -= origin.x;
      block.top -= origin.y;
      if (blockRows.at(-1)?.[0]!.top === block.top) blockRows.at(-1)!.push(block);
      else blockRows.push([block]);
    }
    const anchor = { x: 0 - origin.x, y: 0 - origin.y };
    return new BlockCells({
      bitPlanes,
      anchor,
      words,
      blockRows,
      population,
      bounds: bounds && moved(bounds, anchor),
    });
  }

  private findBlock(x: number, y: number): Block | undefined {
    const { latest } = this;
    if (latest && isWithinBlock(x - latest.left) && isWithinBlock(y - latest.top)) return latest;
    this.latest = this.columns.get(blockEdgeOf(x))?.get(blockEdgeOf(y));
    return this.latest;
  }

  private findOrCreateBlock(x: number, y: number): Block {
    return this.findBlock(x, y) ?? (this.latest = this.createBlock(blockEdgeOf(x), blockEdgeOf(y)));
  }

  private createBlock(left: number, top: number): Block {
    if (this.usedWords === LIMITS.listedBlocks * this.bitPlanes * BLOCK_SIDE) throw tooManyBlocks();
    const block = { left, top, index: this.usedWords };
    this.blocks.push(block);
    this.usedWords += this.bitPlanes * BLOCK_SIDE;
    if (this.usedWords > this.words.length) {
      const larger = new Int32Array(2 * this.words.length);
      larger.set(this.words);
      this.words = larger;
    }
    this.columns.set(left, (this.columns.get(left) ?? new Map<number, Block>()).set(top, block));
    return block;
  }
}

/** Copies cells, without moving them, into blocks whose grid has a corner at `anchor`. */
export function copyToBlocks(cells: CellSource, states: number, anchor: Point): BlockCells {
  const builder = new CellsBuilder(states);
  builder.addAll(cells, anchor);
  return builder.build(() => ({ x: 0 - anchor.x, y: 0 - anchor.y }));
}

function tooManyBlocks(): LifeError {
  return new LifeError(
    "limit",
    `the cells fill more than the limit of ${withCommas(LIMITS.listedBlocks)} blocks of 32x32`,
    "Look here for a mistyped count, or save the pattern as macrocell (.mc) in Golly.",
  );
}

function isWithinBlock(offset: number): boolean {
  return offset >= 0 && offset < BLOCK_SIDE;
}

/** Rounds down to a block's edge. It divides, since a file's coordinates may not fit in 32 bits. */
function blockEdgeOf(coordinate: number): number {
  return Math.floor(coordinate / BLOCK_SIDE) * BLOCK_SIDE;
}
