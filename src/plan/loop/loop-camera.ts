// The free camera of a loop. It has one view, which moves along with the subject if that drifts.
import { copyToBlocks } from "../../cells/builder.js";
import type { Pattern } from "../../cells/pattern.js";
import { type Box, grown, moved, scaled, union } from "../../core/geometry.js";
import { hexagonToPicture } from "../../core/hexagons.js";
import { cellsWithin } from "../../world/world.js";
import { drawnBox, drawnPoint, measureDrawnBounds } from "../camera/drawn.js";
import { viewOfKeyframe } from "../camera/keyframes.js";
import { centreOf, chooseAspect, viewAround } from "../camera/views.js";
import { type BoardCamera, type Drift, driftAt, type FreeCamera, viewAt } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import type { PlanOptions } from "../model/options.js";
import type { BoardRun, SimulationInput } from "../model/plan.js";
import { frameCount, type Span, timeAt } from "../model/span.js";
import { Simulation } from "../simulation/simulation.js";
import type { LoopSubject } from "./subject.js";

/** The empty cells on each side of a loop of hexagons. */
const HEXAGON_PADDING = 2.5;
/** A loop of hexagons is measured at most this many times in one period. */
const MAX_SAMPLES = 100;

/** A camera on this box, which tracks the drift if there is one. */
export function loopCameraOf(box: Box, drift: Drift | undefined): BoardCamera {
  return drift ? { kind: "tracking", box, drift } : { kind: "fixed", box };
}

/** Chooses the view of a loop: the user's keyframe, or else the closest view that holds `box`. */
export function chooseLoopView(
  box: Box,
  pattern: Pattern,
  camera: PlanOptions["camera"],
  aspects: number[],
): Box {
  if (Array.isArray(camera)) return viewOfKeyframe(camera[0]!, pattern, aspects[0]!, box);
  const aspect = chooseAspect(box, aspects);
  return viewAround(centreOf(box), Math.max(box.width, box.height * aspect), aspect);
}

/**
 * Converts a loop's camera to a free one. It already shows the whole subject and follows it, so it
 * serves for both "whole" and "follow", and only its views need to be listed.
 */
export function toFreeCamera({ pattern, boardCamera }: BoardRun, span: Span): FreeCamera {
  const { rule } = pattern;
  const camera = boardCamera!;
  // The views are exact, because showing more could bring back a ship that has just left.
  if (camera.kind === "fixed") return { kind: "free", views: [camera.box], isExact: true };
  const views = Array.from({ length: frameCount(span) }, (_, frame) => {
    const { cells, fraction } = driftAt(camera.drift, timeAt(span, frame));
    return moved(moved(camera.box, drawnPoint(rule, cells)), drawnPoint(rule, fraction));
  });
  return { kind: "free", views, isExact: true };
}

/**
 * Runs one period of a loop of hexagons, and finds the padded box in which the cells within `box`
 * are drawn. Like `box`, the result moves with the drift.
 */
export async function measureHexagonLoop(
  { pattern, topology }: Omit<SimulationInput, "span">,
  subject: LoopSubject,
  box: Box,
  context: PlanContext,
): Promise<Box> {
  const { rule, cells } = pattern;
  const { period, drift } = subject;
  const span = {
    first: subject.findClearGeneration(box),
    length: period,
    every: Math.ceil(period / MAX_SAMPLES),
  };
  const simulation = new Simulation({ pattern, topology, span }, context, "framing");
  const camera = loopCameraOf(box, drift);
  let drawn: Box | undefined;
  for (let phase = 0; phase < period; phase += span.every) {
    const world = await simulation.worldAt(span.first + phase);
    const view = viewAt(camera, world.generation);
    const inView = copyToBlocks(cellsWithin(world, view.box), rule.states, view.box);
    const bounds = measureDrawnBounds(rule, inView, cells.anchor);
    const travelled = {
      x: view.box.x - box.x + view.scroll.x,
      y: view.box.y - box.y + view.scroll.y,
    };
    drawn = union(drawn, bounds && moved(bounds, scaled(hexagonToPicture(travelled), -1)));
  }
  return drawn ? grown(drawn, HEXAGON_PADDING) : drawnBox(rule, box);
}
