import type { Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import { leapingRuleOf, Runner } from "../../engine/runner.js";
import { PLANE } from "../../rules/topology.js";
import { canStep } from "../../world/stepping-limits.js";

/** In the units of `World.work`: a second or two. */
const BUDGET = 200_000_000;
/** A film stops at each frame, which costs HashLife more than one long leap would. */
const STOPS = 50;

/** How many of the first `wanted` generations on the plane can be run without a long wait. */
export async function countAffordableGenerations(
  { rule, cells }: Pattern,
  wanted: number,
  scheduler: Scheduler,
): Promise<number> {
  const universe = { rule, topology: PLANE };
  const leaping = leapingRuleOf(universe);
  if (!leaping && !canStep(cells)) return wanted;
  const runner = leaping ? new Runner(leaping, cells, 0, wanted) : startWorld(universe, cells);
  const step = 2 * Math.floor(wanted / STOPS / 2) + 1;
  try {
    while (runner.generation < wanted - 1 && runner.work < BUDGET) {
      const { generation } = runner;
      runner.advance(Math.min(wanted - 1, generation - (generation % step) + step));
      if (scheduler.due)
        await scheduler.yield({ stage: "analysing", done: generation, total: wanted });
    }
  } catch (error) {
    // It has outgrown a limit, so this is as far as it goes.
    if (!(error instanceof LifeError)) throw error;
  }
  return runner.generation + 1;
}
