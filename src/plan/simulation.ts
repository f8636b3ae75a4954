import { CycleWatch } from "../analysis/cycle-watch.js";
import { type Box, moved, type Point } from "../core/geometry.js";
import { emptyGrid, type Grid } from "../core/raster.js";
import { BoundedWorld } from "../engine/bounded-world.js";
import { worldFromCells, worldFromGrid } from "../engine/engines.js";
import type { World } from "../engine/world.js";
import { GrowthWatch } from "./growth.js";
import { cameraAt, frameCount, type Plan } from "./plan.js";
import type { Context } from "./planner.js";

export interface BoardTick {
  tick: number;
  /** The board's states. The same buffer is refilled for the next tick. */
  grid: Grid;
  /** Where the board lies in the world. */
  window: Box;
  /** The part of a cell by which a following camera is ahead of `window`. */
  scroll: Point;
  /** Of the whole world, on the board or off it. */
  population: () => number;
  bounds: () => Box | undefined;
  /** False for a tick that is only there to leave a trail. */
  shown: boolean;
}

const AT_REST = { cells: { x: 0, y: 0 }, part: { x: 0, y: 0 } };

/** The plan's shown ticks, each led in by up to `lead` unshown ones. */
export async function* ticksOf(
  plan: Plan,
  lead: number,
  context: Context,
): AsyncGenerator<BoardTick> {
  const { board, camera, span } = plan;
  const run = new Run(plan, context);
  const grid = emptyGrid(board);
  const population = () => run.world.population();
  const bounds = () => run.world.bounds();
  let generation = 0;
  for (let frame = 0; frame < frameCount(span); frame++) {
    const shownAt = span.first + frame * span.every;
    for (generation = Math.max(generation, shownAt - lead); generation <= shownAt; generation++) {
      await run.advanceTo(generation);
      const { cells, part } = camera ? cameraAt(camera, generation) : AT_REST;
      const window = moved(board, cells);
      run.world.paint(window, grid);
      yield {
        tick: generation + 1,
        grid,
        window,
        scroll: part,
        population,
        bounds,
        shown: generation === shownAt,
      };
    }
  }
}

class Run {
  world: World;
  private watchesEdges: boolean;
  private readonly growth: GrowthWatch;

  constructor(
    private readonly plan: Plan,
    private readonly context: Context,
  ) {
    this.world = worldFromGrid(plan.universe, plan.pattern.grid);
    this.watchesEdges = plan.edgeAdvice !== undefined;
    this.growth = new GrowthWatch(plan.span.first + plan.span.length);
  }

  async advanceTo(target: number): Promise<void> {
    const { pacer } = this.context;
    const { first, length } = this.plan.span;
    const cycles = new CycleWatch(this.plan.universe, target);
    while (this.world.generation < target) {
      this.step();
      const cycle = cycles.look(this.world);
      if (cycle) this.skipCycles(cycle.period, cycle.shift, target);
      const { generation } = this.world;
      if (pacer.due)
        await pacer.rest({ stage: "rendering", done: generation, total: first + length });
    }
  }

  private step(): void {
    const { world } = this;
    if (this.watchesEdges && world instanceof BoundedWorld && world.wouldSpill()) {
      this.watchesEdges = false;
      this.context.warn(
        `the dead edge changes the outcome from tick ${world.generation + 2}; ` +
          `use ${this.plan.edgeAdvice} to avoid it, or --edges dead to accept it`,
      );
    }
    world.step();
    this.growth.check(world);
  }

  private skipCycles(period: number, shift: Point, target: number): void {
    const { universe } = this.plan;
    const laps = Math.floor((target - this.world.generation) / period);
    const cells = this.world.cells().moved({ x: laps * shift.x, y: laps * shift.y });
    this.world = worldFromCells(universe, cells, this.world.generation + laps * period);
  }
}
