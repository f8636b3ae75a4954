import { copyToBlocks } from "../../cells/builder.js";
import type { CellList } from "../../cells/cell-list.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import { Runner } from "../../engine/runner.js";
import { RELEASED_TUNING } from "../../engine/runner-tuning.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import type { Universe } from "../../world/universe.js";
import type { World } from "../../world/world.js";

/** What it costs to copy or compare one cell on its own, in the units of `World.work`. */
const WORK_PER_CELL = 6;
/** The overhead of a step, which even the smallest world pays, in the same units. */
const WORK_PER_STEP = 60;

/**
 * Starts and runs worlds for a search, and adds up their work. Work is counted and not timed, so a
 * search gives up at the same point on every machine. It follows that changing any charge can
 * change an answer. Nothing here stops by itself: a search asks whether the budget is `exhausted`.
 */
export class WorkBudget {
  spent = 0;
  private reserveBudget: WorkBudget | undefined;

  constructor(
    readonly universe: Universe,
    readonly scheduler: Scheduler,
    private readonly maxWork = Infinity,
    private readonly maxReserveWork = maxWork,
  ) {}

  get exhausted(): boolean {
    return this.spent > this.maxWork;
  }

  /**
   * A second budget, which pays for the proofs of puffers and of guns that fire large ships. A
   * failed attempt at one of those can then never use up the work that another answer needs. Any
   * new kind of proof should spend this one too, so that released answers stay as they are. See
   * core/compat.ts.
   */
  get reserve(): WorkBudget {
    this.reserveBudget ??= new WorkBudget(this.universe, this.scheduler, this.maxReserveWork);
    return this.reserveBudget;
  }

  /** Charges for handling this many cells one at a time. */
  chargeCells(count: number): void {
    this.spent += count * WORK_PER_CELL;
  }

  startWorld(cells: CellList, generation: number): World {
    this.chargeCells(cells.length);
    return startWorld(this.universe, cells, generation);
  }

  /** Advances by exactly one generation, unless a later `limit` lets the engine go further. */
  step(world: World, limit = world.generation + 1): void {
    const workBefore = world.work;
    world.advance(limit);
    this.spent += world.work - workBefore + WORK_PER_STEP;
  }

  /** Runs a world up to `generation`, and yields to the event loop on the way. */
  async advance(world: World, generation: number): Promise<void> {
    while (world.generation < generation) {
      this.step(world, generation);
      if (this.scheduler.due) await this.scheduler.yield();
    }
  }

  /**
   * Starts a long run on the plane, which may leap with HashLife. The cells are its generation 0,
   * and `length` is how many generations it is expected to cover.
   */
  startRunner(rule: Rule3x3, cells: CellList, length: number): Runner {
    this.chargeCells(cells.length);
    const blocks = copyToBlocks(cells, rule.states, { x: 0, y: 0 });
    return new Runner(rule, RELEASED_TUNING, blocks, 0, length);
  }

  async advanceRunner(runner: Runner, generation: number): Promise<World> {
    while (runner.world.generation < generation) {
      const workBefore = runner.work;
      runner.advance(generation);
      this.spent += runner.work - workBefore + WORK_PER_STEP;
      if (this.scheduler.due) await this.scheduler.yield();
    }
    return runner.world;
  }
}
