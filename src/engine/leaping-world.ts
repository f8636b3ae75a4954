import type { BlockVisitor, CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import { buildTree } from "../cells/tree-build.js";
import { TreeCells } from "../cells/tree-cells.js";
import type { Box, Point } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import { paintByCell, type World } from "../world/world.js";
import { HashLife, type LeapingRule } from "./hashlife.js";

/** One call of `advance` computes at most this many results, which takes hundredths of a second. */
const NODES_PER_CALL = 10_000;
/**
 * Leaps start at this many generations and then double, so that a slow run shows early how slow it
 * is.
 */
const FIRST_LEAP = 64;

/**
 * The unbounded plane, run by HashLife. Its cost depends on how much happens that has not happened
 * before, and not on the area or the number of generations.
 */
export class LeapingWorld implements World {
  /** The current cells. They are valid only until the next `advance`, which may collect garbage. */
  tree: TreeCells;
  private readonly hashLife: HashLife;
  private generationsLeapt = 0;

  constructor(
    rule: LeapingRule,
    cells: LiveCells,
    public generation: number,
    anchor: Point,
    nodeLimit?: number,
  ) {
    this.tree = buildTree(cells, rule.states, anchor);
    this.hashLife = new HashLife(rule, this.tree.store, nodeLimit);
  }

  get work(): number {
    return this.hashLife.work;
  }

  /** If the leap pauses, the generation stays as it is, and the next call carries on. */
  advance(limit: number): void {
    const { hashLife, tree } = this;
    const length = Math.min(limit - this.generation, Math.max(FIRST_LEAP, this.generationsLeapt));
    const reached = hashLife.leap(tree, length, NODES_PER_CALL);
    if (reached) {
      this.generation += length;
      this.generationsLeapt += length;
    }
    const { needsCollecting } = hashLife;
    const latest = reached ?? tree;
    const { root, level } = needsCollecting ? hashLife.collectGarbage(latest) : latest;
    // Cached populations are stored by node id, so a collection makes them useless.
    const populations = needsCollecting ? undefined : tree.populations;
    this.tree = new TreeCells(tree.store, root, level, tree.anchor, populations);
  }

  population(): number {
    return this.tree.population;
  }

  bounds(): Box | undefined {
    return this.tree.bounds();
  }

  stateAt(x: number, y: number): number {
    return this.tree.stateAt(x, y);
  }

  forEach(visit: CellVisitor, within = this.bounds()): void {
    this.tree.forEach(visit, within);
  }

  forEachBlock(visit: BlockVisitor, within?: Box): boolean {
    return this.tree.forEachBlock(visit, within);
  }

  paint(box: Box, states: Raster): void {
    paintByCell(this, box, states);
  }

  countInto(into: DensityGrid): void {
    this.tree.countInto(into);
  }
}
