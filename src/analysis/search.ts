import { fillsEmptySpace, isUniformPlane } from "../world/universe.js";
import type { World } from "../world/world.js";
import type { WorkBudget } from "./common/work-budget.js";
import { type Puffer, PufferDetector } from "./puffers/puffer.js";
import { Checkpoint } from "./repeats/checkpoint.js";
import type { Ending, Moment } from "./repeats/ending.js";
import { ShipDetector } from "./ships/ship.js";
import { SPLIT_COST_PER_CELL } from "./ships/split.js";

export interface Search {
  /** Undefined when the limit or the budget ran out first. */
  outcome: Ending | Puffer | "dies" | undefined;
  /** Moments along the way, oldest first, from which the run can be replayed. */
  history: Moment[];
  /** By generation, for the first `MAX_POPULATIONS`. */
  populations: number[];
}

const MAX_POPULATIONS = 2 ** 20;
/**
 * A checkpoint copies every cell. So that this stays cheap, the next waits until the run has done
 * this much work for each cell.
 */
const EFFORT_PER_CHECKPOINT_CELL = 30;
const MAX_HISTORY_CELLS = 2_000_000;

/**
 * Runs a world until it repeats. Three checkpoints are watched: the start, which catches an
 * oscillator, ship or gun in one period; a recent one, which catches a short period soon after it
 * sets in; and one that moves on each time the generation doubles, which catches a long one.
 */
export async function search(
  world: World,
  limit: number,
  effort: WorkBudget,
  hasHadEnough: () => boolean,
): Promise<Search> {
  const spotter = new ShipDetector(effort);
  const start = new Checkpoint(world, spotter);
  const { universe } = effort;
  const trains = isUniformPlane(universe)
    ? new PufferDetector(start, limit, effort.reserve)
    : undefined;
  let [doubling, recent] = [start, start];
  let watched = [start];
  let history: Moment[] = [start];
  let spentByLastCheckpoint = 0;
  const populations = [world.population()];
  const result = (outcome: Search["outcome"]) => ({ outcome, history, populations });

  for (;;) {
    if (world.population() === 0 && !fillsEmptySpace(universe)) return result("dies");
    if (world.generation >= limit || effort.exhausted || hasHadEnough()) return result(undefined);
    effort.step(world);
    const { generation } = world;
    if (generation < MAX_POPULATIONS) populations.push(world.population());

    for (const checkpoint of watched) {
      const repeat = checkpoint.repeatIn(world);
      if (repeat) return result(repeat);
    }
    for (const checkpoint of watched) {
      const proven = checkpoint.coreIsBackIn(world) && (await checkpoint.proveBy(generation));
      if (proven) return result(proven);
    }
    const train = trains?.isDue(world) && (await trains.look(world, populations));
    if (train) return result(train);

    const isTime = generation >= recent.generation * (17 / 16) + 12;
    const isAffordable =
      effort.spent >= spentByLastCheckpoint + EFFORT_PER_CHECKPOINT_CELL * world.population();
    if (isTime && isAffordable && world.population() > 0) {
      effort.scheduler.expectCost(world.population() * SPLIT_COST_PER_CELL);
      const before = effort.spent;
      recent = new Checkpoint(world, spotter);
      // Its cost is counted twice, so that a costly checkpoint puts off the next.
      spentByLastCheckpoint = effort.spent + (effort.spent - before);
      if (generation >= 2 * doubling.generation) doubling = recent;
      watched = [...new Set([start, doubling, recent])];
      history = thinned([...history, { generation, cells: recent.cells }]);
    }
    if (effort.scheduler.due)
      await effort.scheduler.yield({ stage: "analysing", done: generation, total: limit });
  }
}

function thinned(history: Moment[]): Moment[] {
  const cells = history.reduce((sum, moment) => sum + moment.cells.length, 0);
  return cells > MAX_HISTORY_CELLS ? history.filter((_, index) => index % 2 === 0) : history;
}
