import type { BlockVisitor, CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import { buildTree } from "../cells/tree-build.js";
import { TreeCells } from "../cells/tree-cells.js";
import type { Box, Point } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import { paintByCell, type World } from "../world/world.js";
import { HashLife, type LeapingRule } from "./hashlife.js";

/** One call of `advance` works out this many nodes, which takes some hundredths of a second. */
const NODES_PER_CALL = 10_000;
/** Leaps start at this length and double, so that a slow run shows early how slow it is. */
const FIRST_LEAP = 64;

/** The unbounded plane under HashLife. It costs by what is new, whatever the area or the time. */
export class LeapingWorld implements World {
  /** It is valid until the next `advance`. */
  tree: TreeCells;
  private readonly hashLife: HashLife;
  private leapt = 0;

  constructor(
    rule: LeapingRule,
    cells: LiveCells,
    public generation: number,
    anchor: Point,
    room?: number,
  ) {
    this.tree = buildTree(cells, rule.states, anchor);
    this.hashLife = new HashLife(rule, this.tree.store, room);
  }

  get work(): number {
    return this.hashLife.work;
  }

  advance(limit: number): void {
    const { hashLife, tree } = this;
    const length = Math.min(limit - this.generation, Math.max(FIRST_LEAP, this.leapt));
    const reached = hashLife.leap(tree, length, NODES_PER_CALL);
    if (reached) {
      this.generation += length;
      this.leapt += length;
    }
    const { isFull } = hashLife;
    const { root, level } = isFull ? hashLife.collectGarbage(reached ?? tree) : (reached ?? tree);
    const census = isFull ? undefined : tree.populations;
    this.tree = new TreeCells(tree.store, root, level, tree.anchor, census);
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
