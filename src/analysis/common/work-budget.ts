import { copyToBlocks } from "../../cells/builder.js";
import type { CellList } from "../../cells/cell-list.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import { Runner } from "../../engine/runner.js";
import type { NearestRule } from "../../rules/nearest.js";
import type { Universe } from "../../world/universe.js";
import type { World } from "../../world/world.js";

/**
 * In the units of `World.work`: handling one cell on its own, and a step of even the smallest
 * world.
 */
const WORK_PER_CELL = 6;
const WORK_PER_STEP = 60;

/**
 * Runs worlds and adds up their work, so that a search gives up at the same point on every machine.
 */
export class WorkBudget {
  spent = 0;
  private other: WorkBudget | undefined;

  constructor(
    readonly universe: Universe,
    readonly scheduler: Scheduler,
    private readonly maxWork = Infinity,
    private readonly asideBudget = maxWork,
  ) {}

  get exhausted(): boolean {
    return this.spent > this.maxWork;
  }

  /** A budget of its own for a further kind of proof, so that trying it never costs another answer. */
  get reserve(): WorkBudget {
    return (this.other ??= new WorkBudget(this.universe, this.scheduler, this.asideBudget));
  }

  /** Counts work on this many single cells. */
  chargeCells(cells: number): void {
    this.spent += cells * WORK_PER_CELL;
  }

  startWorld(cells: CellList, generation: number): World {
    this.chargeCells(cells.length);
    return startWorld(this.universe, cells, generation);
  }

  /** Exactly one generation, unless `limit` allows more. */
  step(world: World, limit = world.generation + 1): void {
    const before = world.work;
    world.advance(limit);
    this.spent += world.work - before + WORK_PER_STEP;
  }

  /** For a long run on the plane, which may leap. Its generations count from these cells. */
  startRunner(rule: NearestRule, cells: CellList, length: number): Runner {
    this.chargeCells(cells.length);
    const blocks = copyToBlocks(cells, rule.states, { x: 0, y: 0 });
    return new Runner(rule, blocks, 0, length);
  }

  async advanceRunner(runner: Runner, generation: number): Promise<World> {
    while (runner.world.generation < generation) {
      const before = runner.work;
      runner.advance(generation);
      this.spent += runner.work - before + WORK_PER_STEP;
      if (this.scheduler.due) await this.scheduler.yield();
    }
    return runner.world;
  }

  async advance(world: World, generation: number): Promise<void> {
    while (world.generation < generation) {
      this.step(world, generation);
      if (this.scheduler.due) await this.scheduler.yield();
    }
  }
}
