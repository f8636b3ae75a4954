// The camera that starts on single cells and ends on the whole pattern.
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { buildTree } from "../../cells/tree-build.js";
import { clamp } from "../../core/arithmetic.js";
import { type Box, longerSideOf, union } from "../../core/geometry.js";
import { geometricMix } from "../../core/powers.js";
import type { PlanContext } from "../model/context.js";
import type { Run } from "../model/plan.js";
import { frameCount, generationAt } from "../model/span.js";
import { Simulation } from "../simulation/simulation.js";
import { busyPlace } from "./busiest-point.js";
import { drawnBox, drawnPoint, measureDrawnBounds } from "./drawn.js";
import { SLOWEST } from "./steps.js";
import {
  centreOf,
  closestWidth,
  eased,
  glide,
  nearestAspect,
  viewAround,
  viewShowing,
} from "./views.js";

/** The shares of the film that rest on the first view and on the last. */
const [OPENING, CLOSING] = [0.03, 0.07];
/** The first view is this much wider than the closest, and the last at least this much wider again. */
const FIRST_WIDTH = 1.3;
const MIN_ZOOM = 2;
/** What changes within this many generations is busy. It is odd, so that blinkers count. */
const GLANCE = 7;
/** When the length is ours to choose, the last speed is a generation a frame for this many cells. */
const CELLS_PER_GENERATION = 64;
const [MIN_TOP_SPEED, MAX_TOP_SPEED] = [7, 128];

/** For each frame, how far the zoom has gone, from 0 to 1. */
export function zoomOutParts(frames: number): number[] {
  return Array.from({ length: frames }, (_, at) =>
    frames === 1 ? 1 : eased((at / (frames - 1) - OPENING) / (1 - OPENING - CLOSING)),
  );
}

/** How many generations to cover, so that things move about as fast in the picture all the way. */
export function chooseZoomOutLength({ size }: Pattern, frames: number): number {
  const side = longerSideOf(size);
  const top = clamp(side / CELLS_PER_GENERATION, MIN_TOP_SPEED, MAX_TOP_SPEED);
  const speeds = zoomOutParts(frames).map((part) => geometricMix(SLOWEST, top, part));
  return Math.ceil(speeds.reduce((sum, speed) => sum + speed));
}

export async function zoomOutViews(
  run: Run,
  aspects: number[],
  context: PlanContext,
): Promise<Box[]> {
  const { pattern, span } = run;
  const { rule, cells } = pattern;
  const count = frameCount(span);
  const last = generationAt(span, count - 1);
  const simulation = new Simulation({ ...run, warnsAtEdges: false }, context, "framing");
  const treeAt = async (generation: number) => {
    const world = await simulation.worldAt(generation);
    return buildTree(world.tree ?? world, rule.states, cells.anchor);
  };
  const opening = await treeAt(span.first);
  // Not the very start, since files often have lettering in cells that die at once.
  const soon = await treeAt(Math.min(last, span.first + GLANCE));
  const later = await treeAt(Math.min(last, span.first + 2 * GLANCE));
  const [before, after] = soon.population > 0 ? [soon, later] : [opening, soon];

  const end = measureDrawnBounds(rule, await simulation.worldAt(last), cells.anchor);
  const start = before.bounds();
  const whole = end ?? drawnBox(rule, start ?? boxOf(pattern));
  const aspect = nearestAspect(union(whole, { ...whole, width: 1, height: 1 }), aspects);
  const close = viewAround(centreOf(whole), FIRST_WIDTH * closestWidth(aspect), aspect);
  const first = start
    ? viewAround(drawnPoint(rule, busyPlace(before, after, close)), close.width, aspect)
    : close;
  const wide = viewShowing(whole, aspect);
  const final = viewAround(centreOf(wide), Math.max(wide.width, MIN_ZOOM * first.width), aspect);
  return zoomOutParts(count).map((part) => glide(first, final, part));
}
