// What the planner produces. A `Run` says which generations of which world to output, and is all
// that a table or an RLE needs. A `Plan` adds the camera that pictures need.
import { originOf, type Pattern } from "../../cells/pattern.js";
import { type Box, moved, type Offset, type Point, type Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { Topology } from "../../rules/topology.js";
import {
  type BoardCamera,
  type Camera,
  type Drift,
  driftAt,
  type Loop,
  type View,
  viewOfFrame,
} from "./camera.js";
import type { PlannedNote } from "./note.js";
import { frameCount, generationAt, type Span, timeAt } from "./span.js";

/** A run with nothing left to choose: every "auto" and "fit" has been worked out. */
export interface Run {
  pattern: Pattern;
  /** Where the world ends. */
  topology: Topology;
  region: Region;
  span: Span;
  timing: Timing;
  /** Whether to give a notice when a dead edge first changes the outcome. */
  warnsAtEdges: boolean;
  /**
   * No cell meets the fitted edges up to this generation. Until then the plane gives the same
   * cells, and is quicker to run.
   */
  clearOfEdgesUntil?: number;
}

/** The part of a run that its world depends on. */
export type SimulationInput = Pick<Run, "pattern" | "topology" | "span">;

/** A run as `planRange` and `planLoop` return it, before the final camera has been chosen. */
export interface BoardRun extends Run {
  /** It is undefined for a range of generations that has no board. */
  boardCamera: BoardCamera | undefined;
  /** The pattern's period, if the run is a loop. */
  period?: number;
}

/** A run, and what its pictures show. Apart from the pattern's cells, it is plain data. */
export interface Plan extends Run {
  camera: Camera;
  populationHistory?: PopulationHistory;
  notes?: PlannedNote[];
  /** It is present if the film is a seamless loop, or the still is the last frame of one. */
  loop?: Loop;
  /** How many of the last frames fade into the first, under --dissolve. */
  dissolveFrames?: number;
}

/** The whole world's population from generation `first` to generation `last`. */
export interface PopulationHistory {
  first: number;
  last: number;
  /** The keys are generations, in order: each one that is shown, and enough others for a curve. */
  populations: Map<number, number>;
}

/**
 * The part of the world that a table or an RLE holds: a board, whose bottom-left cell is row 1 and
 * column 1, or all of it. In the loop of a spaceship, the board moves along by whole cells.
 */
export type Region = { kind: "board"; box: Box; drift?: Drift } | { kind: "all"; origin: Point };

/** The whole world as a region. Its rows and columns are the file's own, plus the offset. */
export function wholeRegion(pattern: Pattern, { r, c }: Offset = { r: 0, c: 0 }): Region {
  const { x, y } = originOf(pattern);
  return { kind: "all", origin: { x: x - c, y: y + r } };
}

/** Where a region lies at a generation. `origin` is the cell in row 0 and column 0. */
export function regionAt(region: Region, generation: number): { box?: Box; origin: Point } {
  if (region.kind === "all") return region;
  const { drift } = region;
  const box = drift ? moved(region.box, driftAt(drift, generation).cells) : region.box;
  return { box, origin: { x: box.x - 1, y: box.y + box.height } };
}

export interface Timing {
  secondsPerFrame: number;
  /** Seconds added to the first frame. */
  holdFirst: number;
  /** Seconds added to the last frame. */
  hold: number;
  plays: number | "forever";
}

/** How long a film of this many frames lasts. */
export function filmSecondsOf(
  { secondsPerFrame, holdFirst, hold }: Timing,
  frames: number,
): number {
  return frames * secondsPerFrame + holdFirst + hold;
}

/** Whether a frame with its holds would pass the longest delay that a GIF or APNG can store. */
export function hasOverlongFrame(
  { secondsPerFrame, holdFirst, hold }: Omit<Timing, "plays">,
  frames: number,
): boolean {
  const held = frames === 1 ? hold + holdFirst : Math.max(hold, holdFirst);
  return secondsPerFrame + held > LIMITS.frameSeconds;
}

/** What one frame shows, and when. */
export interface FramePlan {
  index: number;
  generation: number;
  view: View;
  /** When the frame ends, in seconds from the start of the film. */
  endsAt: number;
}

export function framePlanAt({ camera, span, timing }: Plan, index: number): FramePlan {
  const generation = generationAt(span, index);
  const hold = index === frameCount(span) - 1 ? timing.hold : 0;
  const endsAt = (index + 1) * timing.secondsPerFrame + hold + timing.holdFirst;
  return { index, generation, view: viewOfFrame(camera, index, timeAt(span, index)), endsAt };
}

/** When a frame starts, in seconds from the start of the film. It may be the one after the last. */
export function frameStartOf(plan: Plan, index: number): number {
  return index > 0 ? framePlanAt(plan, index - 1).endsAt : 0;
}

/**
 * The size of the plan's first view, in cells. Every other view has the same size, or with a free
 * camera the same aspect, so a picture needs to be laid out only once.
 */
export function viewSizeOf(plan: Plan): Size {
  return framePlanAt(plan, 0).view.box;
}
