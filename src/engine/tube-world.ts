import { BLOCK_SIDE } from "../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import { type Box, grown } from "../core/geometry.js";
import { LIMITS, planeTooLarge } from "../core/limits.js";
import type { Raster } from "../core/raster.js";
import type { Rule } from "../rules/rule.js";
import { isClosed, type Topology } from "../rules/topology.js";
import type { Engine, World, WorldStarter } from "../world/world.js";

/** `start` makes the closed worlds within. */
export const tubeEngine =
  (start: WorldStarter): Engine =>
  ({ rule, topology }, cells, generation) =>
    topology.kind === "bounded" && !isClosed(topology)
      ? new TubeWorld(start, rule, topology, cells, generation)
      : undefined;

/**
 * Empty cells at each open end. No rule with a longer range than 1 has a tube, so the end stays
 * empty for this many generations.
 */
const SLACK = 64;

/**
 * A grid that is open along one axis. It runs as a bounded world, and the cells move to a new one
 * before any can reach an open end.
 */
class TubeWorld implements World {
  private inner: World;
  private moveAt: number;
  private earlierWork = 0;

  /** The tube's box matters only along its bounded axis. */
  constructor(
    private readonly start: WorldStarter,
    private readonly rule: Rule,
    private readonly tube: Topology & { kind: "bounded" },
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
    this.inner.advance(this.generation + 1);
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

  countInto(into: DensityGrid): void {
    this.inner.countInto(into);
  }

  private worldAround(cells: LiveCells, generation: number): World {
    const { rule, tube } = this;
    const roomy = grown(cells.bounds() ?? tube.box, SLACK);
    const box =
      tube.grid.width === 0
        ? { ...tube.box, x: roomy.x, width: roomy.width }
        : { ...tube.box, y: roomy.y, height: roomy.height };
    const { width, height } = box;
    if (Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE) > LIMITS.planeBlocks) {
      throw planeTooLarge();
    }
    // On a torus this joins the open ends too, which does no harm since both stay empty.
    const topology = { ...tube, grid: { ...tube.grid, width, height }, box };
    return this.start({ rule, topology }, cells, generation);
  }
}
