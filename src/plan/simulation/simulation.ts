import { type Cycle, CycleDetector } from "../../analysis/repeats/cycle-detector.js";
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
import { checkStepBudget, GrowthGuard } from "./guards.js";

/** Moves a world toward a generation, a short way at each call. */
interface Driver {
  readonly world: World;
  advance(target: number): void;
}

/** Runs a plan's world forward. Every output gets its cells from here. */
export class Simulation {
  private readonly driver: Driver;
  private readonly total: number;

  constructor(
    run: SimulationInput & Partial<Run>,
    private readonly context: PlanContext,
    private readonly stage: Progress["stage"] = "rendering",
  ) {
    const { pattern, span } = run;
    const topology = lastGenerationOf(span) <= (run.clearOfEdgesUntil ?? -1) ? PLANE : run.topology;
    const { rule, cells } = pattern;
    this.total = lastGenerationOf(span) + 1;
    const leaping = leapingRuleOf({ rule, topology });
    this.driver = leaping
      ? new LeapingDriver(new Runner(leaping, cells, span.first, this.total), run)
      : new SteppingDriver({ ...run, topology }, context);
  }

  get generation(): number {
    return this.driver.world.generation;
  }

  /** It cannot go back. The world is valid until the next call. */
  async worldAt(target: number): Promise<World> {
    const { driver, stage, total } = this;
    const { scheduler } = this.context;
    // It rests at least once, since the caller's work on the same generation again may be long.
    do {
      if (driver.world.generation < target) driver.advance(target);
      if (scheduler.due) await scheduler.yield({ stage, done: driver.world.generation, total });
    } while (driver.world.generation < target);
    return driver.world;
  }
}

/** Refuses growth that neither engine could keep up with. */
class LeapingDriver implements Driver {
  private readonly growth: GrowthGuard;

  constructor(
    private readonly runner: Runner,
    { span, pattern }: SimulationInput,
  ) {
    this.growth = new GrowthGuard(lastGenerationOf(span), pattern.rule.states, true);
  }

  get world(): World {
    return this.runner.world;
  }

  advance(target: number): void {
    this.runner.advance(target);
    if (this.growth.willOutgrowPlane(this.world)) throw planeTooLarge("is on course to outgrow");
  }
}

/** A world that cannot leap goes a generation at a time, but whole cycles of it are skipped. */
class SteppingDriver implements Driver {
  world: World;
  private readonly universe: Universe;
  private readonly last: number;
  private readonly growth: GrowthGuard | undefined;
  private watchesEdges: boolean;
  private cycles: CycleDetector;
  private cycle: Cycle | undefined;
  private steps = 0;

  constructor(
    { pattern, topology, span, warnsAtEdges: watchesEdges = false }: SimulationInput & Partial<Run>,
    private readonly context: PlanContext,
  ) {
    this.universe = { rule: pattern.rule, topology };
    if (topology.kind === "plane") checkSteppable(pattern.cells);
    this.world = startWorld(this.universe, pattern.cells);
    this.watchesEdges = watchesEdges;
    this.last = lastGenerationOf(span);
    this.cycles = new CycleDetector(this.universe, this.last);
    if (topology.kind === "plane")
      this.growth = new GrowthGuard(this.last, pattern.rule.states, false);
  }

  advance(target: number): void {
    const { world, cycle } = this;
    if (cycle && target - world.generation >= cycle.period) return this.skipCycles(cycle, target);
    if (this.watchesEdges && wouldCrossEdge(world, this.universe)) {
      this.watchesEdges = false;
      this.context.notify({ kind: "spill", generation: world.generation + 1 });
    }
    world.advance(world.generation + 1);
    if (this.growth?.willOutgrowPlane(world)) throw planeTooLarge("is on course to outgrow");
    this.cycle ??= this.cycles.sample(world);
    if (!this.cycle) checkStepBudget(this.last, world.work, ++this.steps);
  }

  private skipCycles({ period, shift }: Cycle, target: number): void {
    const { generation } = this.world;
    const laps = (target - generation - ((target - generation) % period)) / period;
    const by = { x: laps * shift.x, y: laps * shift.y };
    const bounds = this.world.bounds();
    if (bounds && !encloses(grown(START_BOUNDS, MAX_STEPS / 2), moved(bounds, by)))
      throw travelledTooFar();
    this.world = startWorld(
      this.universe,
      listCells(this.world).moved(by),
      generation + laps * period,
    );
  }
}
