// The limits of running a pattern on the plane one generation at a time. The engines that step keep
// coordinates in 32 bits and spend memory on every occupied block. HashLife has neither limit.
import type { Cells } from "../cells/cells.js";
import { LifeError } from "../core/errors.js";
import { encloses, grown, longerSideOf } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";

/** Coordinates stay within 32 bits for this many steps from a start within `START_BOUNDS`. */
export const MAX_STEPS = 2 ** 30;
/** A pattern must start inside this box to be stepped. */
export const START_BOUNDS = grown({ x: 0, y: 0, width: 0, height: 0 }, 2 ** 29);
/** The box that a stepped pattern must stay inside as it runs. */
export const STEPPING_BOUNDS = grown(START_BOUNDS, MAX_STEPS);
/** A pattern that is too wide for any board is stepped only up to this population. */
const MAX_WIDE_POPULATION = 2 ** 21;

/** Whether the cells can be stepped on the plane, with room to grow. All that fit a board can. */
export function canStep(cells: Cells): boolean {
  const box = cells.bounds();
  if (!box) return true;
  if (!encloses(START_BOUNDS, box)) return false;
  if (longerSideOf(box) <= LIMITS.boardSide) return true;
  return cells.population <= MAX_WIDE_POPULATION && cells.blockCount() <= LIMITS.planeBlocks / 4;
}

export function travelledTooFar(): LifeError {
  const problem = "the pattern would travel past the limit of 2^30 cells, where it cannot leap";
  return new LifeError("limit", problem, "Use a smaller --from or --ticks.");
}

/** Refuses cells that are too large to step. Call it for the plane, if the rule cannot leap. */
export function checkSteppable(cells: Cells): void {
  if (canStep(cells)) return;
  const problem = "the pattern is past the limit of what can be run under a rule that cannot leap";
  throw new LifeError("limit", problem, "Save a smaller part of it.");
}
