// Runs a world, one generation at a time, until it dies, repeats or is proven to be a puffer.
//
// To remember every generation would take too much memory and time. Instead the search takes a
// baseline now and then, and compares each generation with just three of them:
//
//     start               doubling              recent
//       |--|--|--|---|---|---|----|----|----|-----|---> the current generation
//
// - `start` catches an oscillator, a ship or a gun after a single period.
// - `recent` is the latest. It catches a short period soon after that sets in.
// - `doubling` moves on only when the generation has doubled. So sooner or later it stays put for
//   longer than any period, however long, as in Brent's algorithm.
//
// The cells of the other baselines are kept as a history, from which `findOnset` replays the run.
import { fillsEmptySpace, isUniformPlane } from "../world/universe.js";
import type { World } from "../world/world.js";
import type { Moment } from "./common/matcher.js";
import type { WorkBudget } from "./common/work-budget.js";
import { type Puffer, PufferDetector } from "./puffers/puffer.js";
import { Baseline } from "./repeats/baseline.js";
import type { Ending } from "./repeats/ending.js";
import { ShipDetector } from "./ships/ship.js";
import { SPLIT_COST_PER_CELL } from "./ships/split.js";

/** The next baseline waits until the generation has grown by this factor. */
const BASELINE_FACTOR = 17 / 16;
/** It waits for this many generations more, which spaces out the early ones. */
const MIN_BASELINE_GAP = 12;
/**
 * A baseline copies every cell. To keep that a small share of the cost, the next one also waits
 * until the run has done this much work for each live cell.
 */
const WORK_PER_BASELINE_CELL = 30;
/** When the history holds more cells than this, every other moment is dropped from it. */
const MAX_HISTORY_CELLS = 2_000_000;
const MAX_POPULATIONS = 2 ** 20;

interface SearchResult {
  /** This is undefined if the search gave up first. */
  outcome: Ending | Puffer | "dies" | undefined;
  /** Moments along the way, from which the run can be replayed. The first is generation 0. */
  history: Moment[];
  /** The population at each of the first `MAX_POPULATIONS` generations. */
  populations: number[];
}

/** The search gives up at generation `limit`, when the budget is spent, or if `shouldGiveUp`. */
export async function search(
  world: World,
  limit: number,
  budget: WorkBudget,
  shouldGiveUp: () => boolean,
): Promise<SearchResult> {
  const { universe, scheduler } = budget;
  const ships = new ShipDetector(budget);
  const start = new Baseline(world, ships);
  const puffers = isUniformPlane(universe)
    ? new PufferDetector(start, limit, budget.reserve)
    : undefined;
  let doubling = start;
  let recent = start;
  let baselines = [start];
  let history: Moment[] = [start];
  let spentAtLastBaseline = 0;
  const populations = [world.population()];
  const result = (outcome: SearchResult["outcome"]) => ({ outcome, history, populations });

  for (;;) {
    if (world.population() === 0 && !fillsEmptySpace(universe)) return result("dies");
    if (world.generation >= limit || budget.exhausted || shouldGiveUp()) return result(undefined);
    budget.step(world);
    const { generation } = world;
    if (generation < MAX_POPULATIONS) populations.push(world.population());

    for (const baseline of baselines) {
      const ending = baseline.findExactRepeat(world);
      if (ending) return result(ending);
    }
    for (const baseline of baselines) {
      const ending = baseline.hasCoreReturned(world) && (await baseline.tryProof(generation));
      if (ending) return result(ending);
    }
    const puffer = puffers?.isDue(world) && (await puffers.check(world, populations));
    if (puffer) return result(puffer);

    const isDue = generation >= recent.generation * BASELINE_FACTOR + MIN_BASELINE_GAP;
    const isAffordable =
      budget.spent >= spentAtLastBaseline + WORK_PER_BASELINE_CELL * world.population();
    if (isDue && isAffordable && world.population() > 0) {
      scheduler.expectCost(world.population() * SPLIT_COST_PER_CELL);
      const spentBefore = budget.spent;
      recent = new Baseline(world, ships);
      // The baseline's own cost is counted twice, so that a costly one puts off the next.
      spentAtLastBaseline = budget.spent + (budget.spent - spentBefore);
      if (generation >= 2 * doubling.generation) doubling = recent;
      baselines = [...new Set([start, doubling, recent])];
      history = thinIfLarge([...history, { generation, cells: recent.cells }]);
    }
    if (scheduler.due)
      await scheduler.yield({ stage: "analysing", done: generation, total: limit });
  }
}

function thinIfLarge(history: Moment[]): Moment[] {
  const cells = history.reduce((sum, moment) => sum + moment.cells.length, 0);
  return cells > MAX_HISTORY_CELLS ? history.filter((_, index) => index % 2 === 0) : history;
}
