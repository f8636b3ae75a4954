import { BLOCK_SIDE } from "../../cells/block-cells.js";
import {
  aligned,
  type CellVisitor,
  forEachWord,
  type LiveCells,
  type WordVisitor,
} from "../../cells/cells.js";
import type { Tally } from "../../cells/tally.js";
import { type Box, union } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isNearestRule, type NearestRule } from "../../rules/nearest.js";
import { type Block, Blocks } from "./blocks.js";
import type { Strip } from "./cell-bits.js";
import { addressOf, wordCost } from "./kernel-rule.js";
import { turnsOf } from "../../world/universe.js";
import type { Engine, World } from "../../world/world.js";

export const planeEngine: Engine = ({ rule, topology }, cells, generation) =>
  isNearestRule(rule) && topology.kind === "plane"
    ? new PlaneWorld(turnsOf(rule, topology), cells, generation)
    : undefined;

const LAST_ROW = BLOCK_SIDE - 1;

/**
 * The unbounded plane. A block is stepped only when it, or a cell touching it, differs from two
 * generations ago; otherwise the generation before last is also its next. So empty space, still
 * lifes and blinkers cost nothing.
 */
class PlaneWorld implements World {
  private wordsStepped = 0;
  private readonly wordCost: number;
  private readonly blocks: Blocks;
  private readonly turnCount: number;
  private readonly firstGeneration: number;
  /** One lookup is most often near the last. */
  private lastFound: Block = 0;

  constructor(
    turns: NearestRule[],
    cells: LiveCells,
    public generation: number,
  ) {
    this.blocks = new Blocks(turns, generation);
    this.turnCount = turns.length;
    this.wordCost = wordCost(turns[0]!);
    this.firstGeneration = generation;
    forEachWord(
      cells,
      aligned(0, (x, y, bits, state) => this.set(x, y, bits, state)),
    );
  }

  get work(): number {
    return this.wordsStepped * this.wordCost;
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  stateAt(x: number, y: number): number {
    const block = this.blockAt(x, y);
    return block ? this.blocks.bits.stateAt(this.indexOf(block) + (y & 31), x & 31) : 0;
  }

  advance(): void {
    const { bits, scratch } = this.blocks;
    const isFirst = this.generation === this.firstGeneration;
    const rule = addressOf(this.generation++ % this.turnCount);
    this.lastFound = 0;
    this.wordsStepped += bits.load().stepPlane(rule, this.generation, isFirst, scratch);
  }

  population(): number {
    return this.blocks.populationOf(0, this.generation & 1);
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const block of this.blocks.outermost(this.generation & 1))
      bounds = union(bounds, this.blocks.bits.bounds(this.stripOf(block)));
    return bounds;
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const block of this.blocks.occupied(this.generation & 1))
      this.blocks.bits.forEach(this.stripOf(block), visit, within);
  }

  forEachWord(visit: WordVisitor, within?: Box): void {
    for (const block of this.blocks.occupied(this.generation & 1))
      this.blocks.bits.forEachWord(this.stripOf(block), visit, within);
  }

  paint(box: Box, { bytes }: Raster): void {
    bytes.fill(0);
    // No shift here: an offset can put the box further out than 32 bits reach.
    const [left, top] = [Math.floor(box.x / BLOCK_SIDE), Math.floor(box.y / BLOCK_SIDE)];
    for (let row = top; row * BLOCK_SIDE < box.y + box.height; row++) {
      for (let column = left; column * BLOCK_SIDE < box.x + box.width; column++) {
        const block = this.blocks.find(column, row);
        if (block) this.blocks.bits.paint(this.stripOf(block), box, bytes);
      }
    }
  }

  tally(into: Tally): void {
    const { box, side } = into;
    const isInOneSquare = (from: number) =>
      Math.floor(from / side) === Math.floor((from + LAST_ROW) / side);
    const parity = this.generation & 1;
    const { blocks } = this;
    for (const block of blocks.occupied(parity)) {
      const x = blocks.columnOf(block) * BLOCK_SIDE - box.x;
      const y = blocks.rowOf(block) * BLOCK_SIDE - box.y;
      if (isInOneSquare(x) && isInOneSquare(y)) into.add(x, y, blocks.populationOf(block, parity));
      else blocks.bits.tally(this.stripOf(block), into);
    }
  }

  private set(x: number, y: number, cells: number, state: number): void {
    const { bits } = this.blocks;
    const block = this.blockAt(x, y) || this.blocks.create(x >> 5, y >> 5);
    bits.set(this.indexOf(block) + (y & 31), cells, state);
    bits.load().addRow(this.generation, block, y & 31, cells);
  }

  private blockAt(x: number, y: number): Block {
    const { blocks, lastFound: last } = this;
    if (last && blocks.columnOf(last) === x >> 5 && blocks.rowOf(last) === y >> 5) return last;
    return (this.lastFound = blocks.find(x >> 5, y >> 5));
  }

  private indexOf(block: Block): number {
    return this.blocks.indexOf(block, this.generation & 1);
  }

  private stripOf(block: Block): Strip {
    const x = this.blocks.columnOf(block) * BLOCK_SIDE;
    const y = this.blocks.rowOf(block) * BLOCK_SIDE;
    return { index: this.indexOf(block), x, y, rows: BLOCK_SIDE };
  }
}
