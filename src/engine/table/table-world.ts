// The engine for table rules, such as WireWorld and rule files, on the plane or on a closed grid.
//
// Each cell needs a lookup of its own, so the engine looks up as few as it can. A cell can change
// only if something in its neighbourhood has just changed, and only such active cells are looked
// up. A circuit therefore costs by its signals, and not by its wires.
//
// The cells are kept in blocks of 32x32, each with a border of copies of the cells around it. A
// step has two passes. The first steps each active block, which reads nothing outside its own
// border. The second updates the copies of the cells that changed, and so activates the cells
// around those copies. wasm/assembly/table.ts does both.
import { BLOCK_SIDE, blockKey } from "../../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { type Box, isInside, type Point, union } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isTableRule, type TableRule } from "../../rules/table.js";
import { type BoundedGrid, forEachBorderCell, type Topology } from "../../rules/topology.js";
import { effectiveRulesOf } from "../../world/universe.js";
import { type Engine, paintByCell, type World } from "../../world/world.js";
import { StateBlocks } from "./state-blocks.js";

export const tableEngine: Engine = ({ rule, topology }, cells, generation) =>
  isTableRule(rule)
    ? new TableWorld(effectiveRulesOf(rule, topology)[0]!, topology, cells, generation)
    : undefined;

/** A block's last row or column. `x & ~LAST` rounds down to the corner of a block. */
const LAST = BLOCK_SIDE - 1;

class TableWorld implements World {
  work = 0;
  private readonly box: Box | undefined;
  private readonly blocks: StateBlocks;
  /**
   * On a grid whose edges are joined, a cell at one edge also appears just outside another. This
   * lists those places, by the cell's column and row in the grid.
   */
  private readonly edgeCopies = new Map<number, Point[]>();

  constructor(
    rule: TableRule,
    topology: Topology,
    cells: LiveCells,
    public generation: number,
  ) {
    const box = topology.kind === "bounded" ? topology.box : undefined;
    const blocks = new StateBlocks(rule, box, (x, y, state) => this.copyAcrossEdges(x, y, state));
    this.box = box;
    this.blocks = blocks;
    if (topology.kind === "bounded") {
      this.joinEdges(topology.grid, topology.box);
      // If cells are born in empty space, they can change with no change nearby.
      if (rule.fillsEmptySpace) this.activateAll(topology.box);
    }
    cells.forEach((x, y, state) => {
      if (box && !isInside(box, x, y)) return;
      blocks.kernels().addCell(blocks.findOrCreateAt(x, y), x & LAST, y & LAST, state);
      if (this.edgeCopies.size > 0) this.copyAcrossEdges(x, y, state);
    });
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  advance(): void {
    this.work += this.blocks.kernels().step(this.edgeCopies.size > 0);
    this.generation++;
  }

  population(): number {
    return this.blocks.population();
  }

  stateAt(x: number, y: number): number {
    if (this.box && !isInside(this.box, x, y)) return 0;
    const block = this.blocks.findAt(x, y);
    return block ? this.blocks.stateIn(block, x, y) : 0;
  }

  bounds(): Box | undefined {
    const { blocks } = this;
    let bounds: Box | undefined;
    for (const block of blocks.listLive()) {
      const { x, y } = blocks.cornerOf(block);
      const isWithin = bounds && isInside(bounds, x, y) && isInside(bounds, x + LAST, y + LAST);
      if (!isWithin) bounds = union(bounds, blocks.boundsOf(block));
    }
    return bounds;
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const block of this.blocks.listLive()) this.blocks.forEachIn(block, visit, within);
  }

  paint(box: Box, states: Raster): void {
    paintByCell(this, box, states);
  }

  countInto(into: DensityGrid): void {
    const { blocks } = this;
    for (const block of blocks.listLive()) {
      const { x, y } = blocks.cornerOf(block);
      for (let row = 0; row < BLOCK_SIDE; row++) {
        const bits = blocks.liveBitsOf(block, row);
        if (bits !== 0) into.addRow(x - into.box.x, y + row - into.box.y, bits);
      }
    }
  }

  private joinEdges(grid: BoundedGrid, { x, y }: Box): void {
    forEachBorderCell(grid, (column, row, source) => {
      const key = blockKey(source.x, source.y);
      this.edgeCopies.set(key, [
        ...(this.edgeCopies.get(key) ?? []),
        { x: x + column, y: y + row },
      ]);
    });
  }

  private activateAll({ x, y, width, height }: Box): void {
    const { blocks } = this;
    for (let top = y & ~LAST; top < y + height; top += BLOCK_SIDE) {
      for (let left = x & ~LAST; left < x + width; left += BLOCK_SIDE)
        blocks.kernels().activateAll(blocks.findOrCreateAt(left, top));
    }
  }

  /** Copies a cell to where it appears beyond the grid's edges, if it is at one. */
  private copyAcrossEdges(x: number, y: number, state: number): void {
    const { blocks } = this;
    const box = this.box!;
    const column = x - box.x;
    const row = y - box.y;
    if (column > 0 && row > 0 && column < box.width - 1 && row < box.height - 1) return;
    for (const copy of this.edgeCopies.get(blockKey(column, row)) ?? [])
      blocks
        .kernels()
        .writeCopy(blocks.findOrCreateAt(copy.x, copy.y), copy.x & LAST, copy.y & LAST, state);
  }
}
