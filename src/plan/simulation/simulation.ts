// Runs a plan's world to any generation that is asked for. Every output gets its cells from here.
//
// A world cannot be run backwards. So the main copy of it only ever goes forward, as it does when a
// file is written, and may save checkpoints on its way. A generation that it has passed is run
// again on a second copy, from the checkpoint before it:
//
//   0 ------- c ------- c ------- c ------- c ----> main
//                       c ---> rerun
import { deserialiseCells } from "../../cells/serialise.js";
import type { Progress } from "../../core/scheduler.js";
import { wouldCrossEdge } from "../../engine/edge-crossing.js";
import { PLANE } from "../../rules/topology.js";
import type { Universe } from "../../world/universe.js";
import type { World } from "../../world/world.js";
import type { PlanContext } from "../model/context.js";
import type { Run, SimulationInput } from "../model/plan.js";
import { lastGenerationOf } from "../model/span.js";
import { type CheckpointLimits, Checkpoints } from "./checkpoints.js";
import { type Driver, type DriverOptions, startDriver } from "./drivers.js";

export class Simulation {
  private readonly universe: Universe;
  private readonly fromPattern: DriverOptions;
  private readonly checkpoints: Checkpoints | undefined;
  private readonly main: Driver;
  private rerun: Driver | undefined;
  /** It is turned off once the notice has been given. */
  private warnsAtEdges: boolean;

  /**
   * `stage` is only the name that its progress is reported under. It saves checkpoints only if it
   * is given limits for them. Without any, going back starts again from the pattern.
   */
  constructor(
    run: SimulationInput & Partial<Run> & Pick<DriverOptions, "needsCellOrder">,
    private readonly context: PlanContext,
    private readonly stage: Progress["stage"] = "rendering",
    checkpoints?: CheckpointLimits,
  ) {
    const { pattern, span, needsCellOrder, clearOfEdgesUntil = -1 } = run;
    const last = lastGenerationOf(span);
    // If no cell will reach the board's edges, the plane has the same cells, and is quicker to run.
    const topology = last <= clearOfEdgesUntil ? PLANE : run.topology;
    this.universe = { rule: pattern.rule, topology };
    this.fromPattern = {
      cells: pattern.cells,
      generation: 0,
      first: span.first,
      last,
      needsCellOrder,
    };
    this.checkpoints = checkpoints && new Checkpoints(pattern, checkpoints);
    this.warnsAtEdges = run.warnsAtEdges ?? false;
    this.main = startDriver(this.universe, this.fromPattern);
  }

  /**
   * Gives the world at a generation, earlier or later than the last. It is valid until the next
   * call.
   */
  async worldAt(target: number): Promise<World> {
    const { main, stage } = this;
    const { scheduler } = this.context;
    const total = this.fromPattern.last + 1;
    const driver = target >= main.world.generation ? main : this.prepareRerun(target);
    // It may yield even with nothing to run, since the caller's work on a repeated frame may be
    // long.
    do {
      if (driver.world.generation < target) {
        if (driver === main) this.advanceMain(target);
        else driver.advance(target);
      }
      if (scheduler.due) await scheduler.yield({ stage, done: driver.world.generation, total });
    } while (driver.world.generation < target);
    return driver.world;
  }

  private advanceMain(target: number): void {
    const { main } = this;
    const { world, work } = main;
    if (this.warnsAtEdges && wouldCrossEdge(world, this.universe)) {
      this.warnsAtEdges = false;
      this.context.notify({ kind: "crossed edge", generation: world.generation + 1 });
    }
    main.advance(target);
    this.checkpoints?.record(main.world, main.work - work);
  }

  private prepareRerun(target: number): Driver {
    const { rerun, checkpoints } = this;
    if (rerun && rerun.world.generation <= target) {
      // Running on keeps HashLife's cache, so it is better than a jump over only one checkpoint.
      const skipped = checkpoints?.countBetween(rerun.world.generation, target) ?? 0;
      if (skipped <= 1 && rerun.cycle === this.main.cycle) return rerun;
    }
    const checkpoint = checkpoints?.findBefore(target);
    const start = checkpoint && {
      cells: deserialiseCells(checkpoint.cells),
      generation: checkpoint.generation,
      first: target,
    };
    this.rerun = startDriver(this.universe, {
      ...this.fromPattern,
      ...start,
      rerun: { cycle: this.main.cycle },
    });
    return this.rerun;
  }
}
