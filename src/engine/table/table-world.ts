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
import { columnOfChange, rowOfChange, StateBlock } from "./state-block.js";
import { type Transition, transitionOf } from "./transition.js";

export const tableEngine: Engine = ({ rule, topology }, cells, generation) =>
  isTableRule(rule)
    ? new TableWorld(effectiveRulesOf(rule, topology)[0]!, topology, cells, generation)
    : undefined;

const LAST = BLOCK_SIDE - 1;
/** In the units of `World.work`. A look at a cell costs 1. */
const [WORK_PER_BLOCK, WORK_PER_CHANGE] = [4, 2];

/**
 * The plane or a closed grid under a table rule. Only a cell beside one that has just changed is looked
 * at, so a step costs by the signals and not by the wires.
 */
class TableWorld implements World {
  work = 0;
  private count = 0;
  private readonly transition: Transition;
  private readonly box: Box | undefined;
  private readonly blocks = new Map<number, StateBlock>();
  /** By a cell at an edge that joins another, the places just outside the grid where it is seen. */
  private readonly copies = new Map<number, Point[]>();
  private due: StateBlock[] = [];
  private readonly list = { changes: new Int32Array(BLOCK_SIDE * BLOCK_SIDE), length: 0 };
  /** One lookup is most often near the last. */
  private lastFound: StateBlock | undefined;

  constructor(
    rule: TableRule,
    topology: Topology,
    cells: LiveCells,
    public generation: number,
  ) {
    this.transition = transitionOf(rule);
    if (topology.kind === "bounded") {
      this.box = topology.box;
      this.joinEdges(topology.grid, topology.box);
      if (rule.fillsEmptySpace) this.wakeAll(topology.box);
    }
    cells.forEach((x, y, state) => {
      if (!this.box || isInside(this.box, x, y))
        this.set(this.blockFor(x, y), x & 31, y & 31, state);
    });
  }

  get blocksInUse(): number {
    return this.blocks.size;
  }

  advance(): void {
    const { list, due: stepping } = this;
    this.due = [];
    list.length = 0;
    const ends = stepping.map((block) => {
      if (list.length + BLOCK_SIDE * BLOCK_SIDE > list.changes.length) this.growList();
      this.work += WORK_PER_BLOCK + block.listChanges(this.transition, list);
      return list.length;
    });
    stepping.forEach((block, index) => this.apply(block, ends[index - 1] ?? 0, ends[index]!));
    for (const { held, dueRows, left, top } of stepping)
      if (held === 0 && dueRows === 0) this.blocks.delete(blockKey(left >> 5, top >> 5));
    this.lastFound = undefined;
    this.work += list.length * WORK_PER_CHANGE;
    this.generation++;
  }

  population(): number {
    return this.count;
  }

  stateAt(x: number, y: number): number {
    if (this.box && !isInside(this.box, x, y)) return 0;
    return this.blockAt(x, y)?.stateAt(x & 31, y & 31) ?? 0;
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

  /** Makes a block's part of the listed changes. */
  private apply(block: StateBlock, from: number, end: number): void {
    if (from === end) return;
    const { changes } = this.list;
    const before = block.population;
    if (block.dueRows === 0) this.due.push(block);
    const atEdges = block.apply(changes, from, end);
    this.count += block.population - before;
    for (let at = from; at < atEdges; at++) {
      const change = changes[at]!;
      this.showElsewhere(block, columnOfChange(change), rowOfChange(change), change & 0xff);
    }
  }

  private joinEdges(grid: BoundedGrid, { x, y }: Box): void {
    forEachBorderCell(grid, (column, row, source) => {
      const key = blockKey(source.x, source.y);
      this.copies.set(key, [...(this.copies.get(key) ?? []), { x: x + column, y: y + row }]);
    });
  }

  private wakeAll({ x, y, width, height }: Box): void {
    for (let top = y & ~LAST; top < y + height; top += BLOCK_SIDE) {
      for (let left = x & ~LAST; left < x + width; left += BLOCK_SIDE) {
        const block = this.blockFor(left, top);
        block.makeAllDue();
        this.due.push(block);
      }
    }
  }

  private set(block: StateBlock, x: number, y: number, state: number): void {
    this.count += block.count(x, y, state);
    this.showIn(block, x, y, state);
    this.showElsewhere(block, x, y, state);
  }

  private showElsewhere(block: StateBlock, x: number, y: number, state: number): void {
    this.showInRims(block, x, y, state);
    if (this.copies.size > 0) this.showAcrossEdges(block.left + x, block.top + y, state);
  }

  private showAcrossEdges(x: number, y: number, state: number): void {
    const box = this.box!;
    const [column, row] = [x - box.x, y - box.y];
    if (column > 0 && row > 0 && column < box.width - 1 && row < box.height - 1) return;
    for (const copy of this.copies.get(blockKey(column, row)) ?? []) {
      const block = this.blockFor(copy.x, copy.y);
      this.showIn(block, copy.x & 31, copy.y & 31, state);
      this.showInRims(block, copy.x & 31, copy.y & 31, state);
    }
  }

  /** Those of the other blocks that it touches. */
  private showInRims(block: StateBlock, x: number, y: number, state: number): void {
    const across = x === 0 ? -BLOCK_SIDE : x === LAST ? BLOCK_SIDE : 0;
    const down = y === 0 ? -BLOCK_SIDE : y === LAST ? BLOCK_SIDE : 0;
    if (across === 0 && down === 0) return;
    const { left, top } = block;
    if (across !== 0) this.showIn(this.blockFor(left + across, top), x - across, y, state);
    if (down !== 0) this.showIn(this.blockFor(left, top + down), x, y - down, state);
    if (across !== 0 && down !== 0)
      this.showIn(this.blockFor(left + across, top + down), x - across, y - down, state);
  }

  private showIn(block: StateBlock, x: number, y: number, state: number): void {
    if (block.dueRows === 0) this.due.push(block);
    block.show(x, y, state);
  }

  private blockAt(x: number, y: number): StateBlock | undefined {
    const last = this.lastFound;
    if (last && last.left === (x & ~LAST) && last.top === (y & ~LAST)) return last;
    return (this.lastFound = this.blocks.get(blockKey(x >> 5, y >> 5)));
  }

  private blockFor(x: number, y: number): StateBlock {
    const found = this.blockAt(x, y);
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
