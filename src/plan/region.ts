import { type Box, moved } from "../core/geometry.js";
import { type Drift, driftAt } from "./drift.js";

/** The part of the world that a table or an RLE holds. Its bottom-left cell is row 1, column 1. */
export interface Region {
  box: Box;
  /** In the loop of a spaceship, it moves along by whole cells. */
  drift?: Drift;
}

export function regionAt({ box, drift }: Region, generation: number): Box {
  return drift ? moved(box, driftAt(drift, generation).cells) : box;
}
