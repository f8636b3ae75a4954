// A driver moves a world toward a generation, a short way at each call. There is one kind for the
// worlds that HashLife may take over, and one for all others.
import { type Cycle, CycleDetector } from "../../analysis/repeats/cycle-detector.js";
import type { Cells } from "../../cells/cells.js";
import { encloses, grown, moved } from "../../core/geometry.js";
import { planeTooLarge } from "../../core/limits.js";
import { startWorld } from "../../engine/engines.js";
import { leapingRuleOf, Runner } from "../../engine/runner.js";
import { quickestTuningOf, RELEASED_TUNING } from "../../engine/runner-tuning.js";
import {
  checkSteppable,
  MAX_STEPS,
  START_BOUNDS,
  travelledTooFar,
} from "../../world/stepping-limits.js";
import type { Universe } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { checkStepBudget, GrowthGuard } from "./guards.js";

export interface Driver {
  readonly world: World;
  /** The counted cost of all its calls so far. See `World.work`. */
  readonly work: number;
  /** The cycle that the world has been seen to go round, if it has. */
  readonly cycle?: KnownCycle;
  advance(target: number): void;
}

/** From the generation `since`, the world repeats with this period and shift. */
export type KnownCycle = Cycle & { since: number };

export interface DriverOptions {
  cells: Cells;
  /** The generation that the cells are of. */
  generation: number;
  /** The first and the last generation that will be asked for. They help to choose an engine. */
  first: number;
  last: number;
  /** Whether the caller's result depends on the order in which the world lists its cells. */
  needsCellOrder?: boolean;
  /**
   * Given if the driver goes over generations that another has run already. That one has passed the
   * limits, and has found any cycle. Checked again from another start, a limit might refuse it.
   */
  rerun?: { cycle: KnownCycle | undefined };
}

export function startDriver(universe: Universe, options: DriverOptions): Driver {
  const rule = leapingRuleOf(universe);
  if (!rule) return new SteppingDriver(universe, options);
  const { cells, generation, first, last, rerun } = options;
  const growth = rerun ? undefined : new GrowthGuard(last, rule.states, { canLeap: true });
  const tuning = options.needsCellOrder ? RELEASED_TUNING : quickestTuningOf(rule);
  return new RunnerDriver(new Runner(rule, tuning, cells, first, last + 1, generation), growth);
}

/** Drives a `Runner`, which steps the plane or leaps by HashLife, whichever is doing better. */
class RunnerDriver implements Driver {
  constructor(
    private readonly runner: Runner,
    private readonly growth: GrowthGuard | undefined,
  ) {}

  get world(): World {
    return this.runner.world;
  }

  get work(): number {
    return this.runner.work;
  }

  advance(target: number): void {
    this.runner.advance(target);
    if (this.growth?.willOutgrowPlane(this.world)) throw planeTooLarge("is on course to outgrow");
  }
}

/** Goes a generation at a time. Once the world is seen to repeat, whole cycles are skipped. */
class SteppingDriver implements Driver {
  world: World;
  work = 0;
  cycle: KnownCycle | undefined;
  private readonly last: number;
  private readonly growth: GrowthGuard | undefined;
  /** A rerun has none. */
  private readonly cycleDetector: CycleDetector | undefined;
  private steps = 0;

  constructor(
    private readonly universe: Universe,
    { cells, generation, last, rerun }: DriverOptions,
  ) {
    if (!rerun && universe.topology.kind === "plane") {
      checkSteppable(cells);
      this.growth = new GrowthGuard(last, universe.rule.states, { canLeap: false });
    }
    this.last = last;
    this.world = startWorld(universe, cells, generation);
    this.cycle = rerun?.cycle;
    this.cycleDetector = rerun ? undefined : new CycleDetector(universe, last);
  }

  advance(target: number): void {
    const { world, cycle, cycleDetector } = this;
    if (cycle && world.generation >= cycle.since && target - world.generation >= cycle.period)
      return this.skipCycles(cycle, target);
    const workBefore = world.work;
    world.advance(world.generation + 1);
    this.work += world.work - workBefore;
    if (this.growth?.willOutgrowPlane(world)) throw planeTooLarge("is on course to outgrow");
    if (cycle || !cycleDetector) return;
    const found = cycleDetector.sample(world);
    if (found) this.cycle = { ...found, since: world.generation };
    else checkStepBudget(this.last, world.work, ++this.steps);
  }

  private skipCycles({ period, shift }: Cycle, target: number): void {
    const { generation } = this.world;
    const cycles = (target - generation - ((target - generation) % period)) / period;
    const travel = { x: cycles * shift.x, y: cycles * shift.y };
    const bounds = this.world.bounds();
    // A stepped world's coordinates have 32 bits, and it must be left room to go on from there.
    if (bounds && !encloses(grown(START_BOUNDS, MAX_STEPS / 2), moved(bounds, travel)))
      throw travelledTooFar();
    const cells = listCells(this.world).moved(travel);
    this.world = startWorld(this.universe, cells, generation + cycles * period);
  }
}
