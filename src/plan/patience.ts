import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { grouped } from "../core/text.js";

/** In the units of `World.work`: a second or two, and the cost of even the smallest step. */
const PATIENCE = 300_000_000;
const WORK_PER_STEP = 60;

/** A world that cannot leap gets past `LIMITS.steps` only if it soon turns out to repeat. */
export function checkPatience(lastGeneration: number, work: number, steps: number): void {
  if (lastGeneration < LIMITS.steps || work + steps * WORK_PER_STEP <= PATIENCE) return;
  throw new LifeError(
    "limit",
    `the world does not soon repeat, so it cannot be run past the limit of ${grouped(LIMITS.steps)} ticks`,
    "Use a smaller --from or --ticks. Most rules can leap under --grid none.",
  );
}
