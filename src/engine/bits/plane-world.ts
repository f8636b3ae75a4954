import { BLOCK_SIDE } from "../../cells/block-cells.js";
import { clipBlocks, realignBlocks } from "../../cells/block-visitors.js";
import type { BlockVisitor, CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import type { Box } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isNearestRule, type NearestRule } from "../../rules/nearest.js";
import { effectiveRulesOf } from "../../world/universe.js";
import type { Engine, World } from "../../world/world.js";
import { type Block, Blocks } from "./blocks.js";
import type { Strip } from "./cell-bits.js";
import { addressOf, wordCost } from "./kernel-rule.js";

export const planeEngine: Engine = ({ rule, topology }, cells, generation, inAnyOrder = false) =>
  isNearestRule(rule) && topology.kind === "plane"
    ? new PlaneWorld(effectiveRulesOf(rule, topology), cells, generation, inAnyOrder)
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
    inAnyOrder: boolean,
  ) {
    this.blocks = new Blocks(turns, generation);
    this.turnCount = turns.length;
    this.wordCost = wordCost(turns[0]!);
    this.firstGeneration = generation;
    const hasAll =
      inAnyOrder &&
      cells.forEachBlock?.(realignBlocks({ x: 0, y: 0 }, (...block) => this.addBlock(...block)));
    if (!hasAll) cells.forEach((x, y, state) => this.set(x, y, state));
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
    return this.blocks.bounds(this.generation & 1);
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const block of this.blocks.occupied(this.generation & 1))
      this.blocks.bits.forEach(this.stripOf(block), visit, within);
  }

  forEachBlock(visit: BlockVisitor, within?: Box): boolean {
    const { blocks } = this;
    if (blocks.bits.digits > 1) return false;
    const inside = clipBlocks(within, visit);
    for (const block of blocks.occupied(this.generation & 1)) {
      const { x, y, index } = this.stripOf(block);
      inside(x, y, blocks.bits.words, index);
    }
    return true;
  }

  paint(box: Box, { bytes }: Raster): void {
    const strips: Strip[] = [];
    // No shift here: an offset can put the box further out than 32 bits reach.
    const [left, top] = [Math.floor(box.x / BLOCK_SIDE), Math.floor(box.y / BLOCK_SIDE)];
    for (let row = top; row * BLOCK_SIDE < box.y + box.height; row++) {
      for (let column = left; column * BLOCK_SIDE < box.x + box.width; column++) {
        const block = this.blocks.find(column, row);
        if (block) strips.push(this.stripOf(block));
      }
    }
    this.blocks.bits.paint(strips, box, bytes);
  }

  countInto(into: DensityGrid): void {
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

  private set(x: number, y: number, state: number): void {
    const { bits } = this.blocks;
    const block = this.blockFor(x, y);
    bits.set(this.indexOf(block) + (y & 31), x & 31, state);
    bits.load().noteCell(this.generation, block, x & 31, y & 31);
  }

  private addBlock(x: number, y: number, rows: Int32Array, first: number): void {
    const { bits } = this.blocks;
    const block = this.blockFor(x, y);
    bits.addRows(this.indexOf(block), rows, first, BLOCK_SIDE);
    bits.load().noteBlock(this.generation, block);
  }

  private blockFor(x: number, y: number): Block {
    return this.blockAt(x, y) || (this.lastFound = this.blocks.create(x >> 5, y >> 5));
  }

  private blockAt(x: number, y: number): Block {
    return (this.lastFound = this.blocks.findFrom(this.lastFound, x >> 5, y >> 5));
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
