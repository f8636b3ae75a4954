import type { CellList } from "../cells/cell-list.js";
import type { Point } from "../core/geometry.js";
import type { Effort } from "./effort.js";

const MOST_SHIFTS = 16;
/** A cell is taken for another only if they look alike this far around. */
const LIKENESS = 2;

/**
 * Guesses how the parts of a pattern move, from four moments that are a `lap` apart. One of the shifts
 * takes each cell of the third to a cell in all the others. Undefined if a few will not do.
 */
export function shiftsAmong(moments: CellList[], lap: number, effort: Effort): Point[] | undefined {
  const worlds = moments.map((cells) => effort.restore(cells, 0));
  const goesBy = (by: Point, x: number, y: number) => {
    const state = worlds[2]!.stateAt(x, y);
    return [-2, -1, 1].every(
      (laps) => worlds[2 + laps]!.stateAt(x + laps * by.x, y + laps * by.y) === state,
    );
  };

  const earlier = moments[1]!;
  const shifts: Point[] = [];
  for (let left = moments[2]!; left.length > 0;) {
    if (shifts.length === MOST_SHIFTS || effort.exhausted) return undefined;
    const cell = { x: left.xs[0]!, y: left.ys[0]! };
    let best = { shift: cell, left };
    earlier.forEach((x, y) => {
      const shift = { x: cell.x - x, y: cell.y - y };
      if (Math.max(Math.abs(shift.x), Math.abs(shift.y)) > lap) return;
      if (!allAround(cell, (x, y) => goesBy(shift, x, y))) return;
      const rest = left.filter((x, y) => !goesBy(shift, x, y));
      effort.handle(2 * left.length);
      if (rest.length < best.left.length) best = { shift, left: rest };
    });
    effort.handle(earlier.length);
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
