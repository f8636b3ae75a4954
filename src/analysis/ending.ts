import type { CellList } from "../cells/cell-list.js";
import type { Box, Point } from "../core/geometry.js";
import type { Ship } from "./ship.js";

/** A copy of a world's cells, from which the run can be started again. */
export interface Moment {
  generation: number;
  cells: CellList;
}

/** What a pattern is proven to do for ever from this moment on. It may have begun earlier. */
export interface Ending extends Moment {
  period: number;
  /** How far the repeating part moves in each period. */
  shift: Point;
  /** Ships in flight at that moment that never touch anything again. */
  leaving: Ship[];
  /** The leaving ships that are no part of a gun's stream. */
  strays: Ship[];
  /** The ships that a gun adds in the next period, and likewise in every later one. */
  fired: Ship[];
  /** A moment after which no ship comes near anything. */
  parted: Moment;
  /** Everywhere that the repeating part reaches, if there are ships. */
  envelope?: Box;
}

export function firesLargeShips({ fired }: Ending): boolean {
  return fired.some((ship) => ship.isLarge);
}
