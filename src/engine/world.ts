import type { Box } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import type { CellList } from "../cells/cell-list.js";

/** Cells that evolve. A world is not the board: the board is a window that is painted from it. */
export interface World {
  readonly generation: number;
  /** Words stepped so far: a measure of cost that is the same on every machine. */
  readonly work: number;
  /** Brings a dead cell to life. Only for setting up, before the first step. */
  set(x: number, y: number, state: number): void;
  step(): void;
  stateAt(x: number, y: number): number;
  /** Cells in any state but 0. */
  population(): number;
  bounds(): Box | undefined;
  cells(): CellList;
  /** Overwrites `grid`, which has the window's size, with the states seen through the window. */
  paint(window: Box, grid: Grid): void;
}
