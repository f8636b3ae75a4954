import type { CellList } from "../../cells/cell-list.js";
import type { Point } from "../../core/geometry.js";
import type { WorkBudget } from "../common/work-budget.js";

const MAX_SHIFTS = 16;
/** A cell is taken for another only if they look alike this far around. */
const LIKENESS = 2;

/**
 * Guesses how the parts of a pattern move, from four moments that are a `lap` apart. One of the shifts
 * takes each cell of the third to a cell in all the others. Undefined if a few will not do.
 */
export async function shiftsAmong(
  moments: CellList[],
  lap: number,
  effort: WorkBudget,
): Promise<Point[] | undefined> {
  const worlds = moments.map((cells) => effort.startWorld(cells, 0));
  const goesBy = (by: Point, x: number, y: number) => {
    const state = worlds[2]!.stateAt(x, y);
    return [-2, -1, 1].every(
      (laps) => worlds[2 + laps]!.stateAt(x + laps * by.x, y + laps * by.y) === state,
    );
  };

  const earlier = moments[1]!;
  const shifts: Point[] = [];
  for (let left = moments[2]!; left.length > 0;) {
    if (shifts.length === MAX_SHIFTS) return undefined;
    const cell = { x: left.xs[0]!, y: left.ys[0]! };
    let best = { shift: cell, left };
    for (let at = 0; at < earlier.length; at++) {
      const shift = { x: cell.x - earlier.xs[at]!, y: cell.y - earlier.ys[at]! };
      if (Math.max(Math.abs(shift.x), Math.abs(shift.y)) > lap) continue;
      if (!allAround(cell, (x, y) => goesBy(shift, x, y))) continue;
      const rest = left.filter((x, y) => !goesBy(shift, x, y));
      if (rest.length < best.left.length) best = { shift, left: rest };
      // In a regular field of cells, thousands of shifts look alike.
      effort.chargeCells(2 * left.length);
      if (effort.exhausted) return undefined;
      if (effort.scheduler.due) await effort.scheduler.yield();
    }
    effort.chargeCells(earlier.length);
    if (best.left === left) return undefined;
    shifts.push(best.shift);
    left = best.left;
  }
  return shifts;
}

function allAround(cell: Point, holds: (x: number, y: number) => boolean): boolean {
  for (let y = cell.y - LIKENESS; y <= cell.y + LIKENESS; y++) {
    for (let x = cell.x - LIKENESS; x <= cell.x + LIKENESS; x++) if (!holds(x, y)) return false;
  }
  return true;
}
