import type { Box } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { RowRuns } from "./row-runs.js";

/**
 * A row that no picture reaches, for "no more changes". Infinity would make the hot loops use
 * floats.
 */
export const NO_ROW: number = LIMITS.pictureSide;

/** Follows one layer from frame to frame. Places are the picture's pixels. */
export interface LayerChanges<Kind> {
  /** Moves on to the next frame's layer, and returns the box of the pixels that change. */
  advance(layer: Kind): Box | undefined;
  /** The first changed row that has not been taken, or `NO_ROW`. */
  readonly top: number;
  /** The rows from `top` down to just above this one are alike. */
  readonly bottom: number;
  /** Adds the changes in the `top` row, and moves `top` down by this many of the rows like it. */
  take(rows: number, runs: RowRuns): void;
}
