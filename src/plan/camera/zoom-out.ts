// The camera that starts on single cells in a busy place, and ends on the whole pattern. Time
// speeds up as it zooms out, so that things cross the picture at about the same rate throughout.
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { buildTree } from "../../cells/tree-build.js";
import { clamp } from "../../core/arithmetic.js";
import { type Box, longerSideOf, union } from "../../core/geometry.js";
import { geometricMix } from "../../core/powers.js";
import type { PlanContext } from "../model/context.js";
import type { NoteOptions } from "../model/options.js";
import type { Run } from "../model/plan.js";
import { frameCount, generationAt } from "../model/span.js";
import { Simulation } from "../simulation/simulation.js";
import { findBusiestPoint } from "./busiest-point.js";
import { drawnBox, drawnPoint, measureDrawnBounds } from "./drawn.js";
import { withRoomForNotes } from "./note-room.js";
import {
  centreOf,
  chooseAspect,
  easeInOut,
  interpolateViews,
  minViewWidth,
  viewAround,
  viewShowing,
} from "./views.js";

/** The share of the film for which the camera rests on the first view. */
const OPENING_SHARE = 0.03;
/** The share of the film for which it rests on the last view. */
const CLOSING_SHARE = 0.07;
/** The first view is wider than `minViewWidth` by this factor. */
const FIRST_WIDTH_FACTOR = 1.3;
/** The last view is wider than the first by at least this factor. */
const MIN_ZOOM_FACTOR = 2;
/** A place is busy if it changes over this many generations. It is odd, so that blinkers count. */
const ACTIVITY_GENERATIONS = 7;

/** The speed at which a zoom-out begins. All speeds here are in generations per frame. */
export const ZOOM_OUT_START_SPEED = 0.5;
/** If the user gave no length, the final speed is the pattern's longer side divided by this. */
const CELLS_PER_UNIT_OF_SPEED = 64;
const MIN_FINAL_SPEED = 7;
const MAX_FINAL_SPEED = 128;

/** Lists how far the zoom has gone in each frame, from 0 to 1. */
export function listZoomProgress(frames: number): number[] {
  if (frames === 1) return [1];
  return Array.from({ length: frames }, (_, frame) =>
    easeInOut((frame / (frames - 1) - OPENING_SHARE) / (1 - OPENING_SHARE - CLOSING_SHARE)),
  );
}

/** Chooses how many generations a zoom-out of this many frames covers. */
export function chooseZoomOutLength({ size }: Pattern, frames: number): number {
  const side = longerSideOf(size);
  const finalSpeed = clamp(side / CELLS_PER_UNIT_OF_SPEED, MIN_FINAL_SPEED, MAX_FINAL_SPEED);
  const speeds = listZoomProgress(frames).map((progress) =>
    geometricMix(ZOOM_OUT_START_SPEED, finalSpeed, progress),
  );
  return Math.ceil(speeds.reduce((sum, speed) => sum + speed));
}

/** Returns a view for each frame. It runs the pattern once, to see where it starts and ends up. */
export async function planZoomOutViews(
  run: Run,
  aspects: number[],
  notes: NoteOptions | undefined,
  context: PlanContext,
): Promise<Box[]> {
  const { pattern, span } = run;
  const { rule, cells } = pattern;
  const frames = frameCount(span);
  const last = generationAt(span, frames - 1);
  const simulation = new Simulation({ ...run, warnsAtEdges: false }, context, "framing");
  const copyTreeAt = async (generation: number) => {
    const world = await simulation.worldAt(generation);
    return buildTree(world.tree ?? world, rule.states, cells.anchor);
  };
  const opening = await copyTreeAt(span.first);
  // Activity is measured a little after the start if any cells are left by then, because files
  // often have lettering made of cells that die at once.
  const soon = await copyTreeAt(Math.min(last, span.first + ACTIVITY_GENERATIONS));
  const later = await copyTreeAt(Math.min(last, span.first + 2 * ACTIVITY_GENERATIONS));
  const survives = soon.population > 0;
  const before = survives ? soon : opening;
  const after = survives ? later : soon;

  const end = measureDrawnBounds(rule, await simulation.worldAt(last), cells.anchor);
  const start = before.bounds();
  const whole = withRoomForNotes(end ?? drawnBox(rule, start ?? boxOf(pattern)), run, notes);
  const aspect = chooseAspect(union(whole, { ...whole, width: 1, height: 1 }), aspects);
  const close = viewAround(centreOf(whole), FIRST_WIDTH_FACTOR * minViewWidth(aspect), aspect);
  const first = start
    ? viewAround(drawnPoint(rule, findBusiestPoint(before, after, close)), close.width, aspect)
    : close;
  const wide = viewShowing(whole, aspect);
  const final = viewAround(
    centreOf(wide),
    Math.max(wide.width, MIN_ZOOM_FACTOR * first.width),
    aspect,
  );
  return listZoomProgress(frames).map((progress) => interpolateViews(first, final, progress));
}
