// The engine for 3x3 rules on the unbounded plane. It keeps blocks of 32x32 cells wherever the
// pattern is. A block is stepped only if it, or a cell that touches it, differs from two
// generations ago, so empty space, still lifes and blinkers cost nothing. wasm/assembly/plane.ts
// explains why that works, and does the stepping.
import { BLOCK_SIDE } from "../../cells/block-cells.js";
import { clipBlocks, realignBlocks } from "../../cells/block-visitors.js";
import type { BlockVisitor, CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import type { Box } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isRule3x3, type Rule3x3 } from "../../rules/rule-3x3.js";
import { effectiveRulesOf } from "../../world/universe.js";
import type { Engine, EngineOptions, World } from "../../world/world.js";
import type { BlockIndex } from "../memory/blocks.js";
import type { Strip } from "./cell-bits.js";
import { wordCostOf } from "./kernel-rule.js";
import { PlaneBlocks } from "./plane-blocks.js";

export const planeEngine: Engine = ({ rule, topology }, cells, generation, options = {}) =>
  isRule3x3(rule) && topology.kind === "plane"
    ? new PlaneWorld(effectiveRulesOf(rule, topology), cells, generation, options)
    : undefined;

class PlaneWorld implements World {
  private wordsStepped = 0;
  private readonly wordCost: number;
  private readonly blocks: PlaneBlocks;

  constructor(
    rules: Rule3x3[],
    cells: LiveCells,
    public generation: number,
    { inAnyOrder, approximatesWork = false }: EngineOptions,
  ) {
    this.blocks = new PlaneBlocks(rules, generation, approximatesWork);
    this.wordCost = wordCostOf(rules[0]!);
    // Taking whole blocks is much quicker than taking cells. But it creates the blocks in another
    // order, and that order decides how the world lists its cells, and so the ties in a search.
    const tookBlocks =
      inAnyOrder &&
      cells.forEachBlock?.(realignBlocks({ x: 0, y: 0 }, (...block) => this.addBlock(...block)));
    if (!tookBlocks) cells.forEach((x, y, state) => this.set(x, y, state));
  }

  get work(): number {
    return this.wordsStepped * this.wordCost;
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  stateAt(x: number, y: number): number {
    const block = this.blocks.findAt(x, y);
    return block ? this.blocks.bits.stateAt(this.indexOf(block) + (y & 31), x & 31) : 0;
  }

  advance(): void {
    this.wordsStepped += this.blocks.step(this.generation++);
  }

  population(): number {
    return this.blocks.populationOf(0, this.generation & 1);
  }

  bounds(): Box | undefined {
    return this.blocks.bounds(this.generation & 1);
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const block of this.blocks.listLive(this.generation & 1))
      this.blocks.bits.forEach(this.stripOf(block), visit, within);
  }

  forEachBlock(visit: BlockVisitor, within?: Box): boolean {
    const { blocks } = this;
    if (blocks.bits.bitPlanes > 1) return false;
    const visitInside = clipBlocks(within, visit);
    for (const block of blocks.listLive(this.generation & 1)) {
      const { x, y, index } = this.stripOf(block);
      visitInside(x, y, blocks.bits.words, index);
    }
    return true;
  }

  paint(box: Box, { bytes }: Raster): void {
    const strips: Strip[] = [];
    // These divide and do not shift, because an offset can put the box beyond 32 bits.
    const left = Math.floor(box.x / BLOCK_SIDE);
    const top = Math.floor(box.y / BLOCK_SIDE);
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
      Math.floor(from / side) === Math.floor((from + (BLOCK_SIDE - 1)) / side);
    const parity = this.generation & 1;
    const { blocks } = this;
    for (const block of blocks.listLive(parity)) {
      const corner = blocks.cornerOf(block);
      const x = corner.x - box.x;
      const y = corner.y - box.y;
      // A block that lies within one square of the grid needs only its population.
      if (isInOneSquare(x) && isInOneSquare(y)) into.add(x, y, blocks.populationOf(block, parity));
      else blocks.bits.countInto(this.stripOf(block), into);
    }
  }

  private set(x: number, y: number, state: number): void {
    const { bits } = this.blocks;
    const block = this.blocks.findOrCreateAt(x, y);
    bits.set(this.indexOf(block) + (y & 31), x & 31, state);
    bits.kernels().registerCell(this.generation, block, x & 31, y & 31);
  }

  private addBlock(x: number, y: number, rows: Int32Array, first: number): void {
    const { bits } = this.blocks;
    const block = this.blocks.findOrCreateAt(x, y);
    const index = this.indexOf(block);
    // A block may come in parts. The first is copied whole, which is far quicker than a loop.
    if (this.blocks.populationOf(block, this.generation & 1) === 0)
      bits.words.set(rows.subarray(first, first + BLOCK_SIDE), index);
    else bits.addRows(index, rows, first, BLOCK_SIDE);
    bits.kernels().registerBlock(this.generation, block);
  }

  /** The index of the block's top row in the current generation. */
  private indexOf(block: BlockIndex): number {
    return this.blocks.indexOf(block, this.generation & 1);
  }

  private stripOf(block: BlockIndex): Strip {
    const { x, y } = this.blocks.cornerOf(block);
    return { index: this.indexOf(block), x, y, rows: BLOCK_SIDE };
  }
}
