import { lowestBit } from "../core/arithmetic.js";
import { type Box, encloses, union } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import type { Rule } from "../rules/rule.js";
import type { Strip } from "./bit-planes.js";
import { type Block, BLOCK_SIDE, BLOCK_STRIDE, Blocks } from "./blocks.js";
import { E, N, NE, NW, S, SE, SW, W } from "./blocks.js";
import { CellList } from "../cells/cell-list.js";
import { type Kernel, kernelFor } from "./kernels.js";
import type { World } from "./world.js";

const LAST_ROW = BLOCK_SIDE - 1;
/** Visiting a block costs about as much as stepping this many of its rows. */
const BLOCK_OVERHEAD = 12;

/**
 * The unbounded plane. A block is stepped only when it, or a cell touching it, differs from two
 * generations ago; otherwise the generation before last is also its next. So empty space, still
 * lifes and blinkers cost nothing.
 */
export class PlaneWorld implements World {
  work = 0;
  private readonly blocks: Blocks;
  private readonly kernel: Kernel;
  private readonly firstGeneration: number;
  private readonly populations: [even: number, odd: number] = [0, 0];
  private due: Block[] = [];
  /** Lookups come in runs of nearby cells. */
  private lastFound: Block | undefined;

  constructor(
    rule: Rule,
    public generation = 0,
  ) {
    this.blocks = new Blocks(rule.states);
    this.kernel = kernelFor(rule);
    this.firstGeneration = generation;
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  set(x: number, y: number, state: number): void {
    const block = this.blockAt(x, y) ?? this.blocks.create(x >> 5, y >> 5);
    const parity = this.generation & 1;
    this.blocks.bits.set(this.indexOf(block) + (y & 31), x & 31, state);
    block.populations[parity]!++;
    block.rows[parity]! |= 1 << y;
    this.populations[parity]!++;
    const bit = 1 << x;
    this.wake(block, bit, (y & 31) === 0 ? bit : 0, (y & 31) === LAST_ROW ? bit : 0);
  }

  stateAt(x: number, y: number): number {
    const block = this.blockAt(x, y);
    return block ? this.blocks.bits.stateAt(this.indexOf(block) + (y & 31), x & 31) : 0;
  }

  step(): void {
    const stepping = this.due;
    const isFirstStep = this.generation === this.firstGeneration;
    this.due = [];
    this.lastFound = undefined;
    this.generation++;
    for (const block of stepping) this.stepBlock(block);
    for (const block of stepping) {
      // The start has no true predecessor to be compared with, so nothing may rest yet.
      if (isFirstStep) this.schedule(block);
      const isEmpty = block.populations[0] + block.populations[1] === 0;
      if (isEmpty && block.dueAt !== this.generation) this.blocks.remove(block);
    }
    this.work += stepping.length * BLOCK_OVERHEAD;
  }

  population(): number {
    return this.populations[this.generation & 1]!;
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const strip of this.occupiedStrips()) {
      const whole = { x: strip.x, y: strip.y, width: BLOCK_SIDE, height: BLOCK_SIDE };
      if (!bounds || !encloses(bounds, whole)) {
        bounds = union(bounds, this.blocks.bits.bounds(strip));
      }
    }
    return bounds;
  }

  cells(): CellList {
    const cells = new CellList(this.population());
    for (const strip of this.occupiedStrips()) this.blocks.bits.list(strip, cells);
    return cells;
  }

  paint(window: Box, { cells }: Grid): void {
    cells.fill(0);
    // No shift here: an offset can put the window further out than 32 bits reach.
    const [left, top] = [Math.floor(window.x / BLOCK_SIDE), Math.floor(window.y / BLOCK_SIDE)];
    for (let row = top; row * BLOCK_SIDE < window.y + window.height; row++) {
      for (let column = left; column * BLOCK_SIDE < window.x + window.width; column++) {
        const block = this.blocks.find(column, row);
        if (block) this.blocks.bits.paint(this.stripOf(block), window, cells);
      }
    }
  }

  private blockAt(x: number, y: number): Block | undefined {
    const last = this.lastFound;
    if (last && last.column === x >> 5 && last.row === y >> 5) return last;
    return (this.lastFound = this.blocks.find(x >> 5, y >> 5));
  }

  private indexOf(block: Block): number {
    return block.index + (this.generation & 1) * this.blocks.oddOffset;
  }

  private stripOf(block: Block): Strip {
    const [x, y] = [block.column * BLOCK_SIDE, block.row * BLOCK_SIDE];
    return { index: this.indexOf(block), x, y, rows: BLOCK_SIDE };
  }

  private occupiedStrips(): Strip[] {
    const strips: Strip[] = [];
    for (const block of this.blocks.all()) {
      if (block.populations[this.generation & 1]! > 0) strips.push(this.stripOf(block));
    }
    return strips;
  }

  /** Computes the block's cells for `generation`, which has already been advanced. */
  private stepBlock(block: Block): void {
    const { bits, scratch, oddOffset, blankWest, blankEast } = this.blocks;
    const { around } = block;
    const parity = ~this.generation & 1;
    const before = parity * oddOffset;
    const west = this.rimmed(around[W], blankWest, around[NW], around[SW], before);
    const east = this.rimmed(around[E], blankEast, around[NE], around[SE], before);
    const centre = this.rimmed(block, 0, around[N], around[S], before);

    // Only rows near a cell can come alive, and the rows being replaced must be overwritten.
    const beside =
      block.rows[parity]! | (around[W]?.rows[parity] ?? 0) | (around[E]?.rows[parity] ?? 0);
    let rows = beside | (beside << 1) | (beside >>> 1) | block.rows[parity ^ 1]!;
    const { words } = bits;
    if (words[west - 1]! | words[centre - 1]! | words[east - 1]!) rows |= 1;
    if (words[west + BLOCK_SIDE]! | words[centre + BLOCK_SIDE]! | words[east + BLOCK_SIDE]!)
      rows |= 1 << LAST_ROW;
    if (rows === 0) return;
    const first = lowestBit(rows);
    const count = 32 - Math.clz32(rows) - first;
    this.kernel(words, west + first, centre + first, east + first, scratch + first, count);
    bits.age(centre + first, scratch + first, count);
    this.store(block, first, first + count);
    this.work += count;
  }

  /** Fills a strip's spare rows from the blocks above and below it, and returns its index. */
  private rimmed(
    block: Block | undefined,
    blank: number,
    above: Block | undefined,
    below: Block | undefined,
    offset: number,
  ): number {
    const { words } = this.blocks.bits;
    const index = block ? block.index + offset : blank;
    words[index - 1] = above ? words[above.index + offset + LAST_ROW]! : 0;
    words[index + BLOCK_SIDE] = below ? words[below.index + offset]! : 0;
    return index;
  }

  /** Moves the scratch rows over the generation before last, and wakes what the change touches. */
  private store(block: Block, first: number, end: number): void {
    const { bits, scratch, oddOffset } = this.blocks;
    const { words } = bits;
    const index = this.indexOf(block);
    const top = first === 0 ? words[index]! ^ words[scratch]! : 0;
    const bottom = end === BLOCK_SIDE ? words[index + LAST_ROW]! ^ words[scratch + LAST_ROW]! : 0;
    let changed = 0;
    let rows = 0;
    for (let plane = 0; plane < oddOffset; plane += BLOCK_STRIDE) {
      for (let row = first; row < end; row++) {
        const word = words[scratch + plane + row]!;
        changed |= word ^ words[index + plane + row]!;
        words[index + plane + row] = word;
        if (word !== 0) rows |= 1 << row;
      }
    }
    if (changed === 0) return;
    const parity = this.generation & 1;
    const population = bits.count(index + first, end - first);
    this.populations[parity]! += population - block.populations[parity]!;
    block.populations[parity] = population;
    block.rows[parity] = rows;
    this.wake(block, changed, top, bottom);
  }

  /** The masks are the changed columns of the whole block, its top row and its bottom row. */
  private wake(block: Block, columns: number, top: number, bottom: number): void {
    const { blocks } = this;
    this.schedule(block);
    if (columns & 1) this.schedule(blocks.neighbour(block, W));
    if (columns < 0) this.schedule(blocks.neighbour(block, E));
    if (top !== 0) this.schedule(blocks.neighbour(block, N));
    if (top & 1) this.schedule(blocks.neighbour(block, NW));
    if (top < 0) this.schedule(blocks.neighbour(block, NE));
    if (bottom !== 0) this.schedule(blocks.neighbour(block, S));
    if (bottom & 1) this.schedule(blocks.neighbour(block, SW));
    if (bottom < 0) this.schedule(blocks.neighbour(block, SE));
  }

  private schedule(block: Block): void {
    if (block.dueAt === this.generation) return;
    block.dueAt = this.generation;
    this.due.push(block);
  }
}
