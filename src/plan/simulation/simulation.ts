// Runs a plan's world to any generation that is asked for. Every output gets its cells from here.
import { type Cycle, CycleDetector } from "../../analysis/repeats/cycle-detector.js";
import type { Cells } from "../../cells/cells.js";
import { deserialiseCells } from "../../cells/serialise.js";
import { encloses, grown, moved } from "../../core/geometry.js";
import { planeTooLarge } from "../../core/limits.js";
import type { Progress } from "../../core/scheduler.js";
import { wouldCrossEdge } from "../../engine/edge-crossing.js";
import { startWorld } from "../../engine/engines.js";
import { leapingRuleOf, Runner } from "../../engine/runner.js";
import { PLANE } from "../../rules/topology.js";
import {
  checkSteppable,
  MAX_STEPS,
  START_BOUNDS,
  travelledTooFar,
} from "../../world/stepping-limits.js";
import type { Universe } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import type { PlanContext } from "../model/context.js";
import type { Run, SimulationInput } from "../model/plan.js";
import { lastGenerationOf } from "../model/span.js";
import { type CheckpointLimits, Checkpoints } from "./checkpoints.js";
import { checkStepBudget, GrowthGuard } from "./guards.js";

/** Where a driver starts: the pattern at generation 0, or a checkpoint. */
interface Start {
  cells: Cells;
  generation: number;
}

/** Moves a world toward a generation, a short way at each call. */
interface Driver {
  readonly world: World;
  /** The work that the driver has done, in the units of `World.work`. */
  readonly work: number;
  advance(target: number): void;
}

export class Simulation {
  private readonly universe: Universe;
  private readonly checkpoints: Checkpoints | undefined;
  private driver: Driver;
  /** It is turned off once the notice has been given. */
  private warnsAtEdges: boolean;

  /**
   * `stage` is what its progress is reported as. It saves checkpoints only if it is given limits
   * for them. Without any, going back to an earlier generation starts again from the pattern.
   */
  constructor(
    private readonly run: SimulationInput & Partial<Run>,
    private readonly context: PlanContext,
    private readonly stage: Progress["stage"] = "rendering",
    checkpoints?: CheckpointLimits,
  ) {
    const { pattern, span, clearOfEdgesUntil = -1 } = run;
    const topology = lastGenerationOf(span) <= clearOfEdgesUntil ? PLANE : run.topology;
    this.universe = { rule: pattern.rule, topology };
    this.checkpoints = checkpoints && new Checkpoints(pattern, checkpoints);
    this.warnsAtEdges = run.warnsAtEdges ?? false;
    this.driver = this.startDriver({ cells: pattern.cells, generation: 0 }, span.first);
  }

  /**
   * Gives the world at a generation, earlier or later than the last. It is valid until the next
   * call.
   */
  async worldAt(target: number): Promise<World> {
    this.jumpToward(target);
    const { driver, stage } = this;
    const { scheduler } = this.context;
    const total = lastGenerationOf(this.run.span) + 1;
    // It may yield even with nothing to run, since the caller's work on a repeated frame may be
    // long.
    do {
      if (driver.world.generation < target) this.advance(target);
      if (scheduler.due) await scheduler.yield({ stage, done: driver.world.generation, total });
    } while (driver.world.generation < target);
    return driver.world;
  }

  /** Starts again from a checkpoint or the pattern, if the target is behind or is far ahead. */
  private jumpToward(target: number): void {
    const { generation } = this.driver.world;
    const checkpoint = this.checkpoints?.findBefore(target);
    // Running on keeps HashLife's cache, so it is better than a jump that gains little.
    const isFarAhead =
      checkpoint &&
      (this.checkpoints!.findBefore(checkpoint.generation - 1)?.generation ?? 0) > generation;
    if (target >= generation && !isFarAhead) return;
    const { pattern, span } = this.run;
    this.driver = checkpoint
      ? this.startDriver({ ...checkpoint, cells: deserialiseCells(checkpoint.cells) }, target)
      : this.startDriver({ cells: pattern.cells, generation: 0 }, span.first);
  }

  private startDriver(start: Start, firstTarget: number): Driver {
    const { universe } = this;
    const last = lastGenerationOf(this.run.span);
    const rule = leapingRuleOf(universe);
    if (!rule) return new SteppingDriver(universe, start, last);
    const runner = new Runner(rule, start.cells, firstTarget, last + 1, start.generation);
    return new LeapingDriver(runner, new GrowthGuard(last, universe.rule.states, true));
  }

  private advance(target: number): void {
    const { driver } = this;
    const { world, work } = driver;
    if (this.warnsAtEdges && wouldCrossEdge(world, this.universe)) {
      this.warnsAtEdges = false;
      this.context.notify({ kind: "crossed edge", generation: world.generation + 1 });
    }
    driver.advance(target);
    this.checkpoints?.record(driver.world, driver.work - work);
  }
}

/**
 * Drives the plane under a rule that HashLife can run, and refuses growth that nothing could
 * follow.
 */
class LeapingDriver implements Driver {
  constructor(
    private readonly runner: Runner,
    private readonly growth: GrowthGuard,
  ) {}

  get world(): World {
    return this.runner.world;
  }

  get work(): number {
    return this.runner.work;
  }

  advance(target: number): void {
    this.runner.advance(target);
    if (this.growth.willOutgrowPlane(this.world)) throw planeTooLarge("is on course to outgrow");
  }
}

/**
 * Drives any other world, a generation at a time. Once the world repeats, whole cycles are skipped.
 */
class SteppingDriver implements Driver {
  world: World;
  work = 0;
  private readonly growth: GrowthGuard | undefined;
  private readonly cycleDetector: CycleDetector;
  private cycle: Cycle | undefined;
  private steps = 0;

  constructor(
    private readonly universe: Universe,
    { cells, generation }: Start,
    private readonly lastGeneration: number,
  ) {
    if (universe.topology.kind === "plane") {
      // A checkpoint may be larger than a start is allowed to be, but it has been stepped already.
      if (generation === 0) checkSteppable(cells);
      this.growth = new GrowthGuard(lastGeneration, universe.rule.states, false);
    }
    this.world = startWorld(universe, cells, generation);
    this.cycleDetector = new CycleDetector(universe, lastGeneration);
  }

  advance(target: number): void {
    const { world, cycle } = this;
    if (cycle && target - world.generation >= cycle.period) return this.skipCycles(cycle, target);
    const workBefore = world.work;
    world.advance(world.generation + 1);
    this.work += world.work - workBefore;
    if (this.growth?.willOutgrowPlane(world)) throw planeTooLarge("is on course to outgrow");
    this.cycle ??= this.cycleDetector.sample(world);
    if (!this.cycle) checkStepBudget(this.lastGeneration, world.work, ++this.steps);
  }

  private skipCycles({ period, shift }: Cycle, target: number): void {
    const { generation } = this.world;
    const cycles = (target - generation - ((target - generation) % period)) / period;
    const travel = { x: cycles * shift.x, y: cycles * shift.y };
    const bounds = this.world.bounds();
    if (bounds && !encloses(grown(START_BOUNDS, MAX_STEPS / 2), moved(bounds, travel)))
      throw travelledTooFar();
    const cells = listCells(this.world).moved(travel);
    this.world = startWorld(this.universe, cells, generation + cycles * period);
  }
}
