import { type Box, grown } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import { LIMITS, planeTooLarge } from "../core/limits.js";
import { type BoundedGrid, cellAcross } from "../rules/bounded-grid.js";
import type { Rule } from "../rules/rule.js";
import { BoundedWorld } from "./bounded-world.js";
import type { CellList } from "../cells/cell-list.js";
import type { World } from "./world.js";

/** Spare cells at each open end. Nothing moves faster than one cell a generation. */
const SLACK = 64;

/** A grid with one unbounded side: a bounded world that is refitted before its ends are reached. */
export class TubeWorld implements World {
  private inner: BoundedWorld;
  private refitAt: number;
  private earlierWork = 0;

  /** `box` gives the place of the bounded side; `start` holds the cells that will be set. */
  constructor(
    private readonly rule: Rule,
    private readonly grid: BoundedGrid,
    private readonly box: Box,
    start: Box,
    generation = 0,
  ) {
    this.inner = this.worldAround(start, generation);
    this.refitAt = generation + SLACK;
  }

  get generation(): number {
    return this.inner.generation;
  }

  get work(): number {
    return this.earlierWork + this.inner.work;
  }

  step(): void {
    if (this.generation === this.refitAt) {
      const cells = this.cells();
      this.earlierWork = this.work;
      this.inner = this.worldAround(cells.bounds() ?? this.box, this.generation);
      cells.forEach((x, y, state) => this.set(x, y, state));
      this.refitAt += SLACK;
    }
    this.inner.step();
  }

  set(x: number, y: number, state: number): void {
    this.inner.set(x, y, state);
  }

  stateAt(x: number, y: number): number {
    return this.inner.stateAt(x, y);
  }

  population(): number {
    return this.inner.population();
  }

  bounds(): Box | undefined {
    return this.inner.bounds();
  }

  cells(): CellList {
    return this.inner.cells();
  }

  paint(window: Box, grid: Grid): void {
    this.inner.paint(window, grid);
  }

  private worldAround(cells: Box, generation: number): BoundedWorld {
    const roomy = grown(cells, SLACK);
    const box =
      this.grid.width === 0
        ? { ...this.box, x: roomy.x, width: roomy.width }
        : { ...this.box, y: roomy.y, height: roomy.height };
    if (Math.ceil(box.width / 32) * Math.ceil(box.height / 32) > LIMITS.planeBlocks) {
      throw planeTooLarge();
    }
    // Joining the open ends too does no harm, since both stay empty.
    const closed = { ...this.grid, width: box.width, height: box.height };
    return new BoundedWorld(this.rule, box, (x, y) => cellAcross(closed, x, y), generation);
  }
}
