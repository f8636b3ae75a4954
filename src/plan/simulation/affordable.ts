import type { Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import { leapingRuleOf, Runner } from "../../engine/runner.js";
import { RELEASED_TUNING } from "../../engine/runner-tuning.js";
import { PLANE } from "../../rules/topology.js";
import { canStep } from "../../world/stepping-limits.js";

/** The work that a trial run may cost, in the units of `World.work`. It is a second or two. */
const WORK_BUDGET = 200_000_000;
/**
 * The trial run stops about this many times on the way. A film stops at each frame, which costs
 * HashLife more than one long leap would.
 */
const STOPS = 50;

/**
 * Runs the pattern on the plane as a trial, and returns how many of the first `wanted` generations
 * can be run without a long wait.
 */
export async function countAffordableGenerations(
  { rule, cells }: Pattern,
  wanted: number,
  scheduler: Scheduler,
): Promise<number> {
  const universe = { rule, topology: PLANE };
  const leapingRule = leapingRuleOf(universe);
  if (!leapingRule && !canStep(cells)) return wanted;
  const runner = leapingRule
    ? new Runner(leapingRule, RELEASED_TUNING, cells, 0, wanted)
    : startWorld(universe, cells);
  const step = 2 * Math.floor(wanted / STOPS / 2) + 1;
  try {
    while (runner.generation < wanted - 1 && runner.work < WORK_BUDGET) {
      const { generation } = runner;
      runner.advance(Math.min(wanted - 1, generation - (generation % step) + step));
      if (scheduler.due)
        await scheduler.yield({ stage: "analysing", done: generation, total: wanted });
    }
  } catch (error) {
    // A LifeError means that the pattern has outgrown a limit, so this is as far as it can go.
    if (!(error instanceof LifeError)) throw error;
  }
  return runner.generation + 1;
}
