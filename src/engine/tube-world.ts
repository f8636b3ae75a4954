import { BLOCK_SIDE } from "../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../cells/cells.js";
import type { Tally } from "../cells/tally.js";
import { type Box, grown } from "../core/geometry.js";
import { LIMITS, planeTooLarge } from "../core/limits.js";
import type { Raster } from "../core/raster.js";
import type { BoundedGrid } from "../rules/bounded-grid.js";
import { isNearestRule, type NearestRule } from "../rules/nearest.js";
import { isClosed } from "../rules/topology.js";
import { BoundedWorld } from "./bounded-world.js";
import type { Engine, World } from "./world.js";

export const tubeEngine: Engine = ({ rule, topology }, cells, generation) =>
  isNearestRule(rule) && topology.kind === "bounded" && !isClosed(topology)
    ? new TubeWorld(rule, topology.grid, topology.box, cells, generation)
    : undefined;

/**
 * Empty cells at each open end. Nothing moves faster than a cell a generation, so the end stays
 * empty for this many generations.
 */
const SLACK = 64;

/**
 * A grid that is open along one axis. It runs as a bounded world, and the cells move to a new one
 * before any can reach an open end.
 */
class TubeWorld implements World {
  private inner: BoundedWorld;
  private moveAt: number;
  private earlierWork = 0;

  /** `box` matters only along the bounded axis. */
  constructor(
    private readonly rule: NearestRule,
    private readonly grid: BoundedGrid,
    private readonly box: Box,
    cells: LiveCells,
    generation: number,
  ) {
    this.inner = this.worldAround(cells, generation);
    this.moveAt = generation + SLACK;
  }

  get generation(): number {
    return this.inner.generation;
  }

  get work(): number {
    return this.earlierWork + this.inner.work;
  }

  advance(): void {
    if (this.generation === this.moveAt) {
      this.earlierWork = this.work;
      this.inner = this.worldAround(this.inner, this.generation);
      this.moveAt += SLACK;
    }
    this.inner.advance();
  }

  population(): number {
    return this.inner.population();
  }

  bounds(): Box | undefined {
    return this.inner.bounds();
  }

  stateAt(x: number, y: number): number {
    return this.inner.stateAt(x, y);
  }

  forEach(visit: CellVisitor, within?: Box): void {
    this.inner.forEach(visit, within);
  }

  paint(box: Box, states: Raster): void {
    this.inner.paint(box, states);
  }

  tally(into: Tally): void {
    this.inner.tally(into);
  }

  private worldAround(cells: LiveCells, generation: number): BoundedWorld {
    const roomy = grown(cells.bounds() ?? this.box, SLACK);
    const box =
      this.grid.width === 0
        ? { ...this.box, x: roomy.x, width: roomy.width }
        : { ...this.box, y: roomy.y, height: roomy.height };
    const { width, height } = box;
    if (Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE) > LIMITS.planeBlocks) {
      throw planeTooLarge();
    }
    // On a torus this joins the open ends too, which does no harm since both stay empty.
    return new BoundedWorld(this.rule, { ...this.grid, width, height }, box, cells, generation);
  }
}
