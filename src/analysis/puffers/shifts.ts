// Guesses how the parts of a pattern move, from four samples that are a period apart.
//
// A shift explains a cell of sample 2 if it leads to a cell of the same state in each of the other
// samples. Below, the shift (2, 0) explains F, and (0, 0) explains P. F did not come from P, since
// that shift of (8, 0) finds nothing in samples 0 and 3.
//
//     sample 0     P . . . F . . . . . .
//     sample 1     P . . . . . F . . . .
//     sample 2     P . . . . . . . F . .
//     sample 3     P . . . . . . . . . F
//
// The choice is greedy. For the first cell that is not yet explained, each cell of sample 1 that it
// could have come from gives a candidate. The one that explains the most cells is kept, and so on
// until no cell is left. A wrong guess does no harm, as the forecast that it leads to is checked.
import type { CellList } from "../../cells/cell-list.js";
import type { Point } from "../../core/geometry.js";
import type { WorkBudget } from "../common/work-budget.js";

const MAX_SHIFTS = 16;
/** A shift is a candidate only if it fits every place, live or dead, this far around the cell. */
const MATCH_RADIUS = 2;

/** Returns shifts that together explain every cell, or undefined if a few are not enough. */
export async function guessShifts(
  samples: CellList[],
  period: number,
  budget: WorkBudget,
): Promise<Point[] | undefined> {
  const worlds = samples.map((cells) => budget.startWorld(cells, 0));
  const explains = (shift: Point, x: number, y: number) => {
    const state = worlds[2]!.stateAt(x, y);
    return [-2, -1, 1].every(
      (offset) => worlds[2 + offset]!.stateAt(x + offset * shift.x, y + offset * shift.y) === state,
    );
  };

  const previous = samples[1]!;
  const shifts: Point[] = [];
  let unexplained = samples[2]!;
  while (unexplained.length > 0) {
    if (shifts.length === MAX_SHIFTS) return undefined;
    const cell = { x: unexplained.xs[0]!, y: unexplained.ys[0]! };
    let best: { shift: Point; rest: CellList } | undefined;
    for (let at = 0; at < previous.length; at++) {
      const shift = { x: cell.x - previous.xs[at]!, y: cell.y - previous.ys[at]! };
      // Nothing moves faster than a cell in a generation.
      if (Math.max(Math.abs(shift.x), Math.abs(shift.y)) > period) continue;
      if (!holdsAround(cell, (x, y) => explains(shift, x, y))) continue;
      const rest = unexplained.filter((x, y) => !explains(shift, x, y));
      if (rest.length < (best?.rest ?? unexplained).length) best = { shift, rest };
      // In a regular field of cells thousands of shifts get this far, so each is charged for.
      budget.chargeCells(2 * unexplained.length);
      if (budget.exhausted) return undefined;
      if (budget.scheduler.due) await budget.scheduler.yield();
    }
    budget.chargeCells(previous.length);
    if (!best) return undefined;
    shifts.push(best.shift);
    unexplained = best.rest;
  }
  return shifts;
}

function holdsAround(cell: Point, holds: (x: number, y: number) => boolean): boolean {
  for (let y = cell.y - MATCH_RADIUS; y <= cell.y + MATCH_RADIUS; y++) {
    for (let x = cell.x - MATCH_RADIUS; x <= cell.x + MATCH_RADIUS; x++) {
      if (!holds(x, y)) return false;
    }
  }
  return true;
}
