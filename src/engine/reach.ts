// How far the stepped plane reaches, and which cells it can take.
import type { Cells } from "../cells/cells.js";
import { encloses, grown, longerSideOf } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";

/** Its places are 32 bits. They stay in range for this many steps from a start within `REACH`. */
export const MOST_STEPS = 2 ** 30;
export const REACH = grown({ x: 0, y: 0, width: 0, height: 0 }, 2 ** 29);
const MOST_CELLS_BEYOND_A_BOARD = 2 ** 21;

/** Whether the cells leave a stepped plane room to run. All that fit on a board do. */
export function canStep(cells: Cells): boolean {
  const box = cells.bounds();
  if (!box) return true;
  if (!encloses(REACH, box)) return false;
  if (longerSideOf(box) <= LIMITS.boardSide) return true;
  return (
    cells.population <= MOST_CELLS_BEYOND_A_BOARD && cells.blockCount() <= LIMITS.planeBlocks / 4
  );
}
