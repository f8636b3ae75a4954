// Saves a world's cells, and looks for them in later generations. Cells are always compared one by
// one and never by a hash, so a match is certain.
import type { CellList } from "../../cells/cell-list.js";
import type { Box, Point } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";

const NO_SHIFT = { x: 0, y: 0 };

/** A copy of a world's cells at one generation, from which the run can be started again. */
export interface Moment {
  generation: number;
  cells: CellList;
}

export function saveMoment(world: World): Moment {
  return { generation: world.generation, cells: listCells(world) };
}

/** Looks for one set of cells in any number of worlds. */
export class Matcher {
  readonly bounds: Box | undefined;
  /** How many cells have been compared. A caller may charge this to its budget and reset it. */
  comparisons = 0;
  /**
   * The index of the cell that was last found missing. It is the likeliest to be missing again, so
   * the next comparison starts there, and most often ends there.
   */
  private lastMissing = 0;

  constructor(readonly cells: CellList) {
    this.bounds = cells.bounds();
  }

  /** Whether the world has all of these cells, moved by `shift`, whatever else it has. */
  isWithin(world: World, shift: Point = NO_SHIFT): boolean {
    const { xs, ys, states, length } = this.cells;
    for (let tried = 0, at = this.lastMissing; tried < length; tried++, at = (at + 1) % length) {
      this.comparisons++;
      if (world.stateAt(xs[at]! + shift.x, ys[at]! + shift.y) === states[at]) continue;
      this.lastMissing = at;
      return false;
    }
    return true;
  }

  /**
   * If the world holds these cells and no others, returns how far they have moved. They may have
   * moved only along the axes that are true in `shiftable`.
   */
  findShift(world: World, shiftable: { x: boolean; y: boolean }): Point | undefined {
    if (world.population() !== this.cells.length) return undefined;
    let shift = NO_SHIFT;
    if (this.bounds && (shiftable.x || shiftable.y)) {
      const { x, y, width, height } = world.bounds()!;
      // Finding the world's bounds is counted as comparing an eighth of its cells.
      this.comparisons += this.cells.length >> 3;
      if (width !== this.bounds.width || height !== this.bounds.height) return undefined;
      shift = { x: shiftable.x ? x - this.bounds.x : 0, y: shiftable.y ? y - this.bounds.y : 0 };
    }
    return this.isWithin(world, shift) ? shift : undefined;
  }
}
