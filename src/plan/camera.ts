import { type Box, moved, type Point } from "../core/geometry.js";
import { type Drift, driftAt } from "./drift.js";

/** What a picture shows of the world at one generation. */
export interface View {
  /** In cells. */
  box: Box;
  /** The part of a cell, from 0 up to 1, by which the view lies right of and below `box`. */
  scroll: Point;
}

/**
 * Gives the view at every generation. It is plain data, so that a plan can come from a worker
 * thread. A `tracking` camera keeps a spaceship in place.
 */
export type Camera = { kind: "fixed"; box: Box } | { kind: "tracking"; box: Box; drift: Drift };

export function viewAt(camera: Camera, generation: number): View {
  switch (camera.kind) {
    case "fixed":
      return { box: camera.box, scroll: { x: 0, y: 0 } };
    case "tracking": {
      const { cells, part } = driftAt(camera.drift, generation);
      return { box: moved(camera.box, cells), scroll: part };
    }
  }
}
