// The engine for table rules, such as WireWorld and rule files, on the plane or on a closed grid.
//
// Each cell needs a lookup of its own, so the engine looks up as few as it can. A cell can change
// only if something in its neighbourhood has just changed, and only such active cells are looked
// up. So a WireWorld machine costs by its signals, and not by its wires.
//
// The cells are kept in blocks of 32x32, each with a border of copies of the cells around it. A
// step has two passes. The first steps each active block, which reads nothing outside its own
// border. The second updates the copies of the cells that changed, and so activates the cells
// around those copies. wasm/assembly/table.ts does both.
import { BLOCK_SIDE } from "../../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { type Box, isInside, union } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isTableRule, type TableRule } from "../../rules/table.js";
import type { Topology } from "../../rules/topology.js";
import { effectiveRulesOf } from "../../world/universe.js";
import { type Engine, paintByCell, type World } from "../../world/world.js";
import { StateBlocks } from "./state-blocks.js";

export const tableEngine: Engine = ({ rule, topology }, cells, generation) =>
  isTableRule(rule)
    ? new TableWorld(effectiveRulesOf(rule, topology)[0]!, topology, cells, generation)
    : undefined;

/** A block's last row or column. */
const LAST = BLOCK_SIDE - 1;

class TableWorld implements World {
  work = 0;
  private readonly blocks: StateBlocks;

  constructor(
    rule: TableRule,
    topology: Topology,
    cells: LiveCells,
    public generation: number,
  ) {
    const blocks = new StateBlocks(rule, topology);
    const { box } = blocks;
    this.blocks = blocks;
    // If cells are born in empty space, they can change with no change nearby.
    if (box && rule.fillsEmptySpace) blocks.activateAll(box);
    cells.forEach((x, y, state) => {
      if (!box || isInside(box, x, y)) blocks.addCell(x, y, state);
    });
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  advance(): void {
    this.work += this.blocks.step();
    this.generation++;
  }

  population(): number {
    return this.blocks.population();
  }

  stateAt(x: number, y: number): number {
    const { box } = this.blocks;
    if (box && !isInside(box, x, y)) return 0;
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
}
