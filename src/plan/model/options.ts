// What the planner is asked for. `app/options/` makes these from the user's settings.
import type { Pattern } from "../../cells/pattern.js";
import type { Box, Offset, Size } from "../../core/geometry.js";
import type { Move } from "./camera.js";
import type { Note } from "./note.js";
import type { Timing } from "./plan.js";

export type Edges = "dead" | "wrap" | "open";

/** Whatever is absent here is chosen to suit the pattern. */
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

/** A view that the camera must reach, from one --shot. `generation` and `seconds` say when. */
export interface Keyframe {
  /** The cell in the middle, in the file's own coordinates, or the middle of all the live cells. */
  at: Offset | "whole";
  /** Whether the view goes with the spaceship that is at that cell when the camera arrives. */
  follows?: boolean;
  /** The width of the view, in cells. A view of the whole pattern needs none. */
  width?: number;
  generation?: number;
  seconds?: number;
  /** The view travels. It is at `at` at the keyframe's generation, or if it has none, at 0. */
  move?: Move;
}

/** Asks for a film that lasts a given time. */
export interface PaceOptions {
  /** The length of the film in seconds, without the holds. */
  duration: number;
  /** Whether the user set `Timing.secondsPerFrame`. If not, the planner may choose it. */
  isRateFixed: boolean;
  /** Whether the user set `PlanOptions.every`. If not, the planner may choose the steps. */
  isEveryFixed: boolean;
}

export interface NoteOptions {
  list: Note[];
  /**
   * Gives the box that a note takes up with its text, before it has travelled, in a picture that
   * just holds `view`. Both are in drawn coordinates. The note is not a caption.
   */
  measure: (note: Note, pattern: Pattern, view: Box) => Box;
  /** Whether the output plays in time, as a contact sheet does not. */
  isTimed: boolean;
}

export interface PlanOptions {
  board: BoardOptions;
  /** The default is "board", or "whole" if there is no board. */
  camera?: CameraName | Keyframe[];
  /** Lists the aspects (width / height) that a free camera may use. Absent if nothing is drawn. */
  aspects?: () => number[];
  /** The first generation of the run. In a loop it chooses the opening phase. */
  first: number;
  /** How many generations the run covers. A "loop" covers whole cycles. */
  length?: number | "until settled" | "loop";
  /** The number of generations from one frame to the next. */
  every: number;
  /** If this is given, the generations to show are chosen so that the film lasts a given time. */
  pace?: PaceOptions;
  /** How many cycles a loop covers. The default is 1. */
  cycles?: number;
  /**
   * If this is given, time is continuous, and the frames keep the rate in `timing`. Without a
   * `pace`, each `every` generations take `secondsPerStep`.
   */
  smooth?: { secondsPerStep: number };
  /** For this many seconds the film's end fades into its start. */
  dissolve?: number;
  /** Whether the output is a still, which shows only the run's last generation. */
  isStill: boolean;
  /** How many earlier generations each frame also shows. A moving loop needs room for them. */
  trail: number;
  /** How many earlier generations a frame depends on. A loop starts late enough to have them. */
  lookBack: number;
  /** Whether to count the population over the whole run in advance, as a chart needs. */
  needsPopulationHistory?: boolean;
  /** It is absent if there are no notes, or nothing is drawn. */
  notes?: NoteOptions;
  /** A run "until settled" is made at least this long, to match the others in a comparison. */
  minLength?: number;
  /** A fitted board is made at least this large, to match the others in a comparison. */
  minBoard?: Size;
  /** How many generations to search for a repeat. */
  searchLimit?: number;
  timing: Timing;
}

export function hasMovingCamera({ camera }: Pick<PlanOptions, "camera">): boolean {
  if (Array.isArray(camera))
    return camera.some(({ move, follows }, at) => at > 0 || move || follows);
  return camera === "follow" || camera === "zoom-out";
}
