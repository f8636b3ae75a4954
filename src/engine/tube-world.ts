// The engine for a tube, which is a grid that is bounded along one axis and infinite along the
// other.
//
// It runs the tube as a closed board that is a little longer than the pattern. Before any cell can
// reach one of the open ends, it moves the cells to a new board that fits them again.
import { BLOCK_SIDE } from "../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import { type Box, grown } from "../core/geometry.js";
import { LIMITS, planeTooLarge } from "../core/limits.js";
import type { Raster } from "../core/raster.js";
import type { Rule } from "../rules/rule.js";
import { isClosed, type Topology } from "../rules/topology.js";
import type { Engine, World, WorldStarter } from "../world/world.js";

/** `start` starts the closed boards. */
export const tubeEngine =
  (start: WorldStarter): Engine =>
  ({ rule, topology }, cells, generation) =>
    topology.kind === "bounded" && !isClosed(topology)
      ? new TubeWorld(start, rule, topology, cells, generation)
      : undefined;

/**
 * The number of empty cells left at each open end. Only rules of range 1 can have a tube, so
 * nothing can cross the margin in fewer than this many generations.
 */
const MARGIN = 64;

class TubeWorld implements World {
  private inner: World;
  private nextMoveAt: number;
  /** The work done on the boards before this one. */
  private earlierWork = 0;

  /** Only the bounded axis of `tube.box` matters. */
  constructor(
    private readonly start: WorldStarter,
    private readonly rule: Rule,
    private readonly tube: Topology & { kind: "bounded" },
    cells: LiveCells,
    generation: number,
  ) {
    this.inner = this.startInner(cells, generation);
    this.nextMoveAt = generation + MARGIN;
  }

  get generation(): number {
    return this.inner.generation;
  }

  get work(): number {
    return this.earlierWork + this.inner.work;
  }

  advance(): void {
    if (this.generation === this.nextMoveAt) {
      this.earlierWork = this.work;
      this.inner = this.startInner(this.inner, this.generation);
      this.nextMoveAt += MARGIN;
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

  private startInner(cells: LiveCells, generation: number): World {
    const { rule, tube } = this;
    const withMargin = grown(cells.bounds() ?? tube.box, MARGIN);
    const box =
      tube.grid.width === 0
        ? { ...tube.box, x: withMargin.x, width: withMargin.width }
        : { ...tube.box, y: withMargin.y, height: withMargin.height };
    const { width, height } = box;
    if (Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE) > LIMITS.planeBlocks) {
      throw planeTooLarge();
    }
    // On a torus this joins the open ends too, which does no harm because both stay empty.
    const topology = { ...tube, grid: { ...tube.grid, width, height }, box };
    return this.start({ rule, topology }, cells, generation);
  }
}
