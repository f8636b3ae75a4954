import type { Offset, Size } from "../../core/geometry.js";
import type { Timing } from "./plan.js";

export type Edges = "dead" | "wrap" | "open";

/** What is left out is chosen from the pattern. */
export interface BoardOptions {
  size?: Size | "fit" | "none";
  edges?: Edges;
  offset?: Offset;
  /** A loop has other defaults: open edges, and a board that is fitted to it. */
  isLoop: boolean;
  /** `true` if the picture is to show the board, and `false` if a free camera was asked for. */
  isShown?: boolean;
}

export const CAMERAS = ["board", "whole", "follow", "zoom-out"] as const;
export type CameraName = (typeof CAMERAS)[number];

/** A view that the camera must reach. `generation` and `seconds` say when. */
export interface Keyframe {
  /** The cell in the middle, in the file's own coordinates. */
  at: Offset;
  /** In cells. */
  width: number;
  generation?: number;
  seconds?: number;
}

export interface PaceOptions {
  /** In seconds, without the holds. */
  duration: number;
  /** Whether `Timing.secondsPerFrame` and `every` were asked for, or may be chosen. */
  isRateFixed: boolean;
  isEveryFixed: boolean;
}

export interface PlanOptions {
  board: BoardOptions;
  /** By default the board, or the whole of the action if there is no board. */
  camera?: CameraName | Keyframe[];
  /** The shapes that a free camera's view may have. Absent for a run with no picture. */
  aspects?: () => number[];
  /** The first generation covered. In a loop it chooses the opening phase. */
  first: number;
  /** Generations covered. A `story` lasts until the pattern has settled, and a `loop` one cycle. */
  length?: number | "until settled" | "loop";
  every: number;
  /** With it, the generations to show are chosen so that the run lasts a given time. */
  pace?: PaceOptions;
  /** Only the last generation covered is shown. */
  isStill: boolean;
  /** How many earlier generations a frame shows as well. A loop needs room for them. */
  trail: number;
  /** How many earlier generations a frame depends on. A loop needs time for them. */
  lookBack: number;
  needsPopulationHistory?: boolean;
  /** For a comparison: a story is no shorter than this, and a board that is fitted no smaller. */
  minLength?: number;
  minBoard?: Size;
  /** How many generations to search for a repeat. */
  searchLimit?: number;
  timing: Timing;
}

export function hasMovingCamera({ camera }: Pick<PlanOptions, "camera">): boolean {
  return Array.isArray(camera) ? camera.length > 1 : camera === "follow" || camera === "zoom-out";
}
