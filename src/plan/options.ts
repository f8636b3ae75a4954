import type { Offset, Size } from "../core/geometry.js";
import type { Timing } from "./plan.js";

export type Edges = "dead" | "wrap" | "open";

/** What is left out is chosen from the pattern. */
export interface BoardOptions {
  size?: Size | "fit";
  edges?: Edges;
  offset?: Offset;
  /** A loop has other defaults: open edges, and a board that is fitted to it. */
  isLoop: boolean;
}

export interface PlanOptions {
  board: BoardOptions;
  /** The first generation covered. In a loop it chooses the opening phase. */
  first: number;
  /** Generations covered. A `story` lasts until the pattern has settled, and a `loop` one cycle. */
  length?: number | "story" | "loop";
  every: number;
  /** Only the last generation covered is shown. */
  isStill: boolean;
  /** How many earlier generations a frame shows as well. A loop needs time and room for them. */
  lookBack: number;
  /** How many generations to search for a repeat. */
  searchLimit?: number;
  timing: Timing;
}
