// How far the stepped plane reaches, and which cells it can take.
import type { Cells } from "../cells/cells.js";
import { LifeError } from "../core/errors.js";
import { encloses, grown, longerSideOf } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";

/** Its places are 32 bits. They stay in range for this many steps from a start within `REACH`. */
export const MAX_STEPS = 2 ** 30;
export const START_BOUNDS = grown({ x: 0, y: 0, width: 0, height: 0 }, 2 ** 29);
export const STEPPING_BOUNDS = grown(START_BOUNDS, MAX_STEPS);
const MAX_CELLS_BEYOND_A_BOARD = 2 ** 21;

/** Whether the cells leave a stepped plane room to run. All that fit on a board do. */
export function canStep(cells: Cells): boolean {
  const box = cells.bounds();
  if (!box) return true;
  if (!encloses(START_BOUNDS, box)) return false;
  if (longerSideOf(box) <= LIMITS.boardSide) return true;
  return (
    cells.population <= MAX_CELLS_BEYOND_A_BOARD && cells.blockCount() <= LIMITS.planeBlocks / 4
  );
}

export function travelledTooFar(): LifeError {
  const problem = "the pattern would travel past the limit of 2^30 cells, where it cannot leap";
  return new LifeError("limit", problem, "Use a smaller --from or --ticks.");
}

/** For the plane under a rule that cannot leap. */
export function checkSteppable(cells: Cells): void {
  if (canStep(cells)) return;
  const problem = "the pattern is past the limit of what can be run under a rule that cannot leap";
  throw new LifeError("limit", problem, "Save a smaller part of it.");
}
