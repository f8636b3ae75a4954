import { originOf, type Pattern } from "../../cells/pattern.js";
import { type Box, moved, type Offset, type Point, type Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { Topology } from "../../rules/topology.js";
import {
  type BoardCamera,
  type Camera,
  type Drift,
  driftAt,
  type View,
  viewOfFrame,
} from "./camera.js";
import { frameCount, generationAt, type Span } from "./span.js";

/** What is run and listed, with every "auto" and "fit" worked out. */
export interface Run {
  pattern: Pattern;
  /** Where the world ends. */
  topology: Topology;
  /** What a table or an RLE holds. */
  region: Region;
  span: Span;
  timing: Timing;
  /** Whether to give notice when a dead edge first changes the outcome. */
  warnsAtEdges: boolean;
  /** No cell meets the fitted edges up to this generation. So the plane has the same cells, and is quicker. */
  clearOfEdgesUntil?: number;
}

/** The part of a run that its world depends on. */
export type SimulationInput = Pick<Run, "pattern" | "topology" | "span">;

/** What the planners of a stretch and of a loop give. A stretch with no board has no camera yet. */
export interface BoardRun extends Run {
  boardCamera: BoardCamera | undefined;
  /** Of a loop. */
  period?: number;
}

/** A run, and what its pictures show. Apart from the pattern's cells, it is plain data. */
export interface Plan extends Run {
  camera: Camera;
  populationHistory?: PopulationHistory;
}

/** The whole world's population from one generation to another. */
export interface PopulationHistory {
  first: number;
  last: number;
  /** By generation, in order. It has each one that is shown, and enough others for a curve. */
  populations: Map<number, number>;
}

export interface Timing {
  secondsPerFrame: number;
  /** Seconds added to the first shot, and to the last. */
  holdFirst: number;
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

/** Whether a frame with its holds would last longer than a GIF or an APNG can say. */
export function hasOverlongFrame(
  { secondsPerFrame, holdFirst, hold }: Omit<Timing, "plays">,
  frames: number,
): boolean {
  const held = frames === 1 ? hold + holdFirst : Math.max(hold, holdFirst);
  return secondsPerFrame + held > LIMITS.frameSeconds;
}

/** One generation that is shown. */
export interface FramePlan {
  index: number;
  generation: number;
  view: View;
  /** Seconds from the start. */
  endsAt: number;
}

export function framePlanAt({ camera, span, timing }: Plan, index: number): FramePlan {
  const generation = generationAt(span, index);
  const hold = index === frameCount(span) - 1 ? timing.hold : 0;
  const endsAt = (index + 1) * timing.secondsPerFrame + hold + timing.holdFirst;
  return { index, generation, view: viewOfFrame(camera, index, generation), endsAt };
}

/** In cells. Every view of a plan has this size, or with a free camera this shape, so a picture is laid out once. */
export function viewSizeOf(plan: Plan): Size {
  return framePlanAt(plan, 0).view.box;
}

/**
 * The part of the world that a table or an RLE holds: a board, whose bottom-left cell is row 1 and
 * column 1, or all of it. In the loop of a spaceship, a board moves along by whole cells.
 */
export type Region = { kind: "board"; box: Box; drift?: Drift } | { kind: "all"; origin: Point };

/** In the file's own coordinates, plus the offset. */
export function wholeRegion(pattern: Pattern, { r, c }: Offset = { r: 0, c: 0 }): Region {
  const { x, y } = originOf(pattern);
  return { kind: "all", origin: { x: x - c, y: y + r } };
}

/** `origin` is the cell in row 0 and column 0. */
export function regionAt(region: Region, generation: number): { box?: Box; origin: Point } {
  if (region.kind === "all") return region;
  const { drift } = region;
  const box = drift ? moved(region.box, driftAt(drift, generation).cells) : region.box;
  return { box, origin: { x: box.x - 1, y: box.y + box.height } };
}
