// Tells what is at a cell of a run. It has a world of its own, so that it never disturbs a film's.
import { findCensusProblem } from "../../analysis/objects/census-rule.js";
import { boundsOf, cellsOf, kindOf, type LifeObject } from "../../analysis/objects/object.js";
import { toOffset, toWorldCell } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import {
  type Box,
  encloses,
  gapBetween,
  grown,
  isInside,
  type Point,
} from "../../core/geometry.js";
import { Scheduler, type SchedulerHooks } from "../../core/scheduler.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { Plan } from "../../plan/model/plan.js";
import { CHECKPOINT_LIMITS } from "../../plan/simulation/checkpoints.js";
import { type CensusSource, trackObjects } from "../../plan/simulation/objects.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import type { Context } from "../context.js";
import type { FoundObject, ObjectSearch, RowAndColumn } from "./types.js";

const MAX_REACH = 64;
/** One census serves for all the cells within this many of the one that it was taken for. */
const CENSUS_RADIUS = 128;
/** The dead cells in the middle of a pulsar are this far from its live ones. */
const MAX_HOLE_RADIUS = 3;

export class Inspector {
  /** The scheduler reads the signal from here at each pause, so each search can have its own. */
  private readonly hooks: SchedulerHooks = {};
  private readonly context: PlanContext;
  private simulation: Simulation | undefined;
  private census: { within: Box; censusAt: CensusSource } | undefined;

  constructor(
    private readonly plan: Plan,
    { system }: Context,
  ) {
    this.context = { scheduler: new Scheduler(system, this.hooks), notify() {} };
  }

  async stateAt(
    generation: number,
    [r, c]: RowAndColumn,
    { signal }: ObjectSearch = {},
  ): Promise<number> {
    const { x, y } = toWorldCell(this.plan.pattern, { r, c });
    this.hooks.signal = signal;
    const world = await this.getSimulation().worldAt(generation);
    // A stepped world keeps its places in 32 bits, and would take a far cell for a near one.
    const bounds = world.bounds();
    return bounds && isInside(bounds, x, y) ? world.stateAt(x, y) : 0;
  }

  async objectAt(
    generation: number,
    [r, c]: RowAndColumn,
    { reach = 0, signal }: ObjectSearch = {},
  ): Promise<FoundObject | null> {
    const { pattern, topology } = this.plan;
    if (findCensusProblem({ rule: pattern.rule, topology })) return null;
    const cell = { ...toWorldCell(pattern, { r, c }), width: 1, height: 1 };
    const radius = Math.min(Math.ceil(reach), MAX_REACH);
    this.hooks.signal = signal;
    // A census can take a second, and most places are far from any live cell.
    let hasCellsNear = false;
    const world = await this.getSimulation().worldAt(generation);
    world.forEach(() => (hasCellsNear = true), grown(cell, radius + MAX_HOLE_RADIUS));
    if (!hasCellsNear) return null;

    let nearest: { object: LifeObject; box: Box; gap: number } | undefined;
    for (const object of await this.listObjectsNear(generation, grown(cell, radius))) {
      const box = boundsOf(cellsOf(object, generation));
      // Boxes that touch have no gap, so one that holds the cell must count as nearer still.
      const gap = encloses(box, cell) ? -1 : gapBetween(box, cell);
      if (gap < (nearest?.gap ?? radius)) nearest = { object, box, gap };
    }
    return nearest ? this.describe(nearest.object, nearest.box) : null;
  }

  private async listObjectsNear(generation: number, box: Box): Promise<LifeObject[]> {
    if (!this.census || !encloses(this.census.within, box)) {
      const wanted = grown(box, CENSUS_RADIUS);
      const options = { wanted, remedy: "" };
      const censusAt = trackObjects(this.plan, this.getSimulation(), this.context, options);
      this.census = { within: wanted, censusAt };
    }
    try {
      return (await this.census.censusAt(generation)).objects;
    } catch (error) {
      // A census that was cut short has left its work half done.
      this.census = undefined;
      if (error instanceof LifeError && error.code === "limit") return [];
      throw error;
    }
  }

  private describe({ type }: LifeObject, { x, y, width, height }: Box): FoundObject {
    const place = (cell: Point): RowAndColumn => {
      const { r, c } = toOffset(this.plan.pattern, cell);
      return [r, c];
    };
    return {
      kind: kindOf(type),
      name: type.name,
      period: type.period,
      corners: [place({ x, y: y + height - 1 }), place({ x: x + width - 1, y })],
    };
  }

  private getSimulation(): Simulation {
    const run = { ...this.plan, warnsAtEdges: false };
    return (this.simulation ??= new Simulation(run, this.context, "analysing", CHECKPOINT_LIMITS));
  }
}
