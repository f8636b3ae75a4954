import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import { Runner } from "../engine/runner.js";
import { isNearestRule } from "../rules/nearest.js";

/** In the units of `World.work`: about two seconds' worth. */
const BUDGET = 200_000_000;
/** A film stops at each frame, which costs HashLife more than one long leap would. */
const STOPS = 50;

/** How many of the first `wanted` generations on the plane can be run without a long wait. */
export async function affordable(
  { rule, cells }: Pattern,
  wanted: number,
  pacer: Pacer,
): Promise<number> {
  if (!isNearestRule(rule)) return wanted;
  const runner = new Runner(rule, cells, 0, wanted);
  const step = 2 * Math.floor(wanted / STOPS / 2) + 1;
  try {
    while (runner.world.generation < wanted - 1 && runner.work < BUDGET) {
      const { generation } = runner.world;
      runner.advance(Math.min(wanted - 1, generation - (generation % step) + step));
      if (pacer.due) await pacer.rest({ stage: "analysing", done: generation, total: wanted });
    }
  } catch (error) {
    // It has outgrown a limit, so this is as far as it goes.
    if (!(error instanceof LifeError)) throw error;
  }
  return runner.world.generation + 1;
}
