// The engine for table rules, such as WireWorld and rule files, on the plane or on a closed grid.
//
// Each cell needs a lookup of its own, so the engine looks up as few as it can. A cell can change
// only if something in its neighbourhood has just changed, and only such active cells are looked
// up. A circuit therefore costs by its signals, and not by its wires.
//
// The cells are kept in blocks of 32x32, each with a border of copies of the cells around it. A
// step has two passes. The first lists the changes in every active block, and writes nothing. The
// second applies them, updates every copy of a changed cell, and so activates the cells for the
// next step.
import { BLOCK_SIDE, blockKey } from "../../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { type Box, isInside, type Point, union } from "../../core/geometry.js";
import { LIMITS, planeTooLarge } from "../../core/limits.js";
import type { Raster } from "../../core/raster.js";
import { isTableRule, type TableRule } from "../../rules/table.js";
import { type BoundedGrid, forEachBorderCell, type Topology } from "../../rules/topology.js";
import { effectiveRulesOf } from "../../world/universe.js";
import { type Engine, paintByCell, type World } from "../../world/world.js";
import {
  type ChangeList,
  columnOfChange,
  rowOfChange,
  StateBlock,
  stateOfChange,
} from "./state-block.js";
import { getTransitionCache, type TransitionCache } from "./transition-cache.js";

export const tableEngine: Engine = ({ rule, topology }, cells, generation) =>
  isTableRule(rule)
    ? new TableWorld(effectiveRulesOf(rule, topology)[0]!, topology, cells, generation)
    : undefined;

/** A block's last row or column. `x & ~LAST` rounds down to the corner of a block. */
const LAST = BLOCK_SIDE - 1;
/** These are in the units of `World.work`, in which looking up one cell costs 1. */
const WORK_PER_BLOCK = 4;
const WORK_PER_CHANGE = 2;

class TableWorld implements World {
  work = 0;
  private liveCount = 0;
  private readonly transitions: TransitionCache;
  private readonly box: Box | undefined;
  private readonly blocks = new Map<number, StateBlock>();
  /**
   * On a grid whose edges are joined, a cell at one edge also appears just outside another. This
   * lists those places, by the cell's column and row in the grid.
   */
  private readonly edgeCopies = new Map<number, Point[]>();
  /** The blocks that have an active cell. A block is added when its first cell is activated. */
  private activeBlocks: StateBlock[] = [];
  private readonly list: ChangeList = {
    changes: new Int32Array(BLOCK_SIDE * BLOCK_SIDE),
    length: 0,
  };
  /** A lookup is usually in the same block as the one before. */
  private lastFound: StateBlock | undefined;

  constructor(
    rule: TableRule,
    topology: Topology,
    cells: LiveCells,
    public generation: number,
  ) {
    this.transitions = getTransitionCache(rule);
    if (topology.kind === "bounded") {
      this.box = topology.box;
      this.joinEdges(topology.grid, topology.box);
      // If cells are born in empty space, they can change with no change nearby.
      if (rule.fillsEmptySpace) this.activateAll(topology.box);
    }
    cells.forEach((x, y, state) => {
      if (!this.box || isInside(this.box, x, y))
        this.set(this.findOrCreateBlock(x, y), x & 31, y & 31, state);
    });
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  advance(): void {
    const { list } = this;
    const stepping = this.activeBlocks;
    this.activeBlocks = [];
    list.length = 0;
    const ends = stepping.map((block) => {
      if (list.length + BLOCK_SIDE * BLOCK_SIDE > list.changes.length) this.growList();
      this.work += WORK_PER_BLOCK + block.listChanges(this.transitions, list);
      return list.length;
    });
    stepping.forEach((block, index) =>
      this.applyChanges(block, ends[index - 1] ?? 0, ends[index]!),
    );
    for (const { nonZeroBytes, activeRows, left, top } of stepping)
      if (nonZeroBytes === 0 && activeRows === 0) this.blocks.delete(blockKey(left >> 5, top >> 5));
    this.lastFound = undefined;
    this.work += list.length * WORK_PER_CHANGE;
    this.generation++;
  }

  population(): number {
    return this.liveCount;
  }

  stateAt(x: number, y: number): number {
    if (this.box && !isInside(this.box, x, y)) return 0;
    return this.findBlock(x, y)?.stateAt(x & 31, y & 31) ?? 0;
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const block of this.blocks.values()) {
      const { left, top, population } = block;
      const isWithin =
        bounds && isInside(bounds, left, top) && isInside(bounds, left + LAST, top + LAST);
      if (population > 0 && !isWithin) bounds = union(bounds, block.bounds());
    }
    return bounds;
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const block of this.blocks.values())
      if (block.population > 0) block.forEach(visit, within);
  }

  paint(box: Box, states: Raster): void {
    paintByCell(this, box, states);
  }

  countInto(into: DensityGrid): void {
    const { x, y } = into.box;
    for (const { left, top, live } of this.blocks.values()) {
      for (let row = 0; row < BLOCK_SIDE; row++)
        if (live[row] !== 0) into.addRow(left - x, top + row - y, live[row]!);
    }
  }

  /** Applies one block's changes, which are those in the list from `from` up to `end`. */
  private applyChanges(block: StateBlock, from: number, end: number): void {
    if (from === end) return;
    const { changes } = this.list;
    const before = block.population;
    if (block.activeRows === 0) this.activeBlocks.push(block);
    const edgeChangesEnd = block.apply(changes, from, end);
    this.liveCount += block.population - before;
    for (let at = from; at < edgeChangesEnd; at++) {
      const change = changes[at]!;
      this.updateCopies(block, columnOfChange(change), rowOfChange(change), stateOfChange(change));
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
    for (let top = y & ~LAST; top < y + height; top += BLOCK_SIDE) {
      for (let left = x & ~LAST; left < x + width; left += BLOCK_SIDE) {
        const block = this.findOrCreateBlock(left, top);
        block.activateAll();
        this.activeBlocks.push(block);
      }
    }
  }

  /** Adds one of the starting cells. `x` and `y` count from the block's top left. */
  private set(block: StateBlock, x: number, y: number, state: number): void {
    this.liveCount += block.updateLive(x, y, state);
    this.write(block, x, y, state);
    this.updateCopies(block, x, y, state);
  }

  private updateCopies(block: StateBlock, x: number, y: number, state: number): void {
    this.copyToBorders(block, x, y, state);
    if (this.edgeCopies.size > 0) this.copyAcrossEdges(block.left + x, block.top + y, state);
  }

  /** Copies a cell to where it appears beyond the grid's edges. `x` and `y` are the world's. */
  private copyAcrossEdges(x: number, y: number, state: number): void {
    const box = this.box!;
    const column = x - box.x;
    const row = y - box.y;
    if (column > 0 && row > 0 && column < box.width - 1 && row < box.height - 1) return;
    for (const copy of this.edgeCopies.get(blockKey(column, row)) ?? []) {
      const block = this.findOrCreateBlock(copy.x, copy.y);
      this.write(block, copy.x & 31, copy.y & 31, state);
      this.copyToBorders(block, copy.x & 31, copy.y & 31, state);
    }
  }

  /**
   * Copies a cell into the borders of the blocks that it touches, of which there are up to three.
   */
  private copyToBorders(block: StateBlock, x: number, y: number, state: number): void {
    const across = x === 0 ? -BLOCK_SIDE : x === LAST ? BLOCK_SIDE : 0;
    const down = y === 0 ? -BLOCK_SIDE : y === LAST ? BLOCK_SIDE : 0;
    if (across === 0 && down === 0) return;
    const { left, top } = block;
    if (across !== 0) this.write(this.findOrCreateBlock(left + across, top), x - across, y, state);
    if (down !== 0) this.write(this.findOrCreateBlock(left, top + down), x, y - down, state);
    if (across !== 0 && down !== 0)
      this.write(this.findOrCreateBlock(left + across, top + down), x - across, y - down, state);
  }

  private write(block: StateBlock, x: number, y: number, state: number): void {
    if (block.activeRows === 0) this.activeBlocks.push(block);
    block.write(x, y, state);
  }

  private findBlock(x: number, y: number): StateBlock | undefined {
    const last = this.lastFound;
    if (last && last.left === (x & ~LAST) && last.top === (y & ~LAST)) return last;
    this.lastFound = this.blocks.get(blockKey(x >> 5, y >> 5));
    return this.lastFound;
  }

  private findOrCreateBlock(x: number, y: number): StateBlock {
    const found = this.findBlock(x, y);
    if (found) return found;
    if (this.blocks.size >= LIMITS.planeBlocks) throw planeTooLarge();
    const block = new StateBlock(x & ~LAST, y & ~LAST, this.box);
    this.blocks.set(blockKey(x >> 5, y >> 5), block);
    return block;
  }

  private growList(): void {
    const changes = new Int32Array(2 * this.list.changes.length);
    changes.set(this.list.changes);
    this.list.changes = changes;
  }
}
