// Works out the views of a free camera, which can show any part of the world at any scale.
import { type Box, grown, largestOf, longerSideOf, union } from "../../core/geometry.js";
import { isClosed } from "../../rules/topology.js";
import type { FreeCamera } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import type { PlanOptions } from "../model/options.js";
import type { BoardRun, Run } from "../model/plan.js";
import { timeAt } from "../model/span.js";
import { findActionBoxes } from "./action-boxes.js";
import { drawnBox } from "./drawn.js";
import { planFollowViews } from "./follow.js";
import { planKeyframeViews } from "./keyframes.js";
import { withRoomForNotes, withRoomInEachFrame } from "./note-room.js";
import { centreOf, chooseAspect, viewAround, viewShowing } from "./views.js";
import { planZoomOutViews } from "./zoom-out.js";

const ONE_CELL = { width: 1, height: 1 };
/** The margin around a board of hexagons, as a share of its longer side. */
const HEXAGON_BOARD_MARGIN = 0.025;

/** Plans the camera for a run that is not shown on a board. The default is "whole". */
export async function planFreeCamera(
  run: Run,
  options: PlanOptions,
  context: PlanContext,
): Promise<FreeCamera> {
  const { camera, notes } = options;
  const aspects = options.aspects!();
  if (Array.isArray(camera) || camera === "zoom-out") {
    const views = await (camera === "zoom-out"
      ? planZoomOutViews(run, aspects, notes, context)
      : planKeyframeViews(camera, run, aspects[0]!, options, context));
    return { kind: "free", views, isExact: true };
  }

  // An empty pattern has a box of no size, so each box is made at least one cell wide and high.
  const bare = (await findActionBoxes(run, context)).map((box) =>
    union(box, { ...box, ...ONE_CELL }),
  );
  const allActions = bare.reduce((all, box) => union(all, box));
  const whole = withRoomForNotes(allActions, run, notes);
  if (camera !== "follow") {
    const view = viewShowing(whole, chooseAspect(whole, aspects));
    return { kind: "free", views: [view], isExact: false };
  }
  const actions = withRoomInEachFrame(bare, run, notes);
  const aspect = chooseAspect(findLargest(actions), aspects);
  const { topology, span, timing } = run;
  // Action that crosses a joined edge jumps to the far side, which no camera could follow.
  const hasJoinedEdges =
    isClosed(topology) && topology.kind === "bounded" && topology.grid.shape !== "dead-edged";
  if (hasJoinedEdges) return { kind: "free", views: [viewShowing(whole, aspect)], isExact: false };

  const times = actions.map((_, frame) => timeAt(span, frame));
  const views = planFollowViews(actions, times, aspect, 1 / timing.secondsPerFrame);
  return { kind: "free", views, isExact: false };
}

/**
 * Gives each run a view of its whole board, all of the same size. Hexagons need a free camera even
 * for this, because a board of them is drawn as a parallelogram.
 */
export function planHexagonBoardCameras(runs: BoardRun[]): FreeCamera[] {
  const boxes = runs.map(({ pattern, boardCamera }) => drawnBox(pattern.rule, boardCamera!.box));
  const largest = largestOf(boxes);
  const margin = HEXAGON_BOARD_MARGIN * longerSideOf(largest);
  const { width, height } = grown({ x: 0, y: 0, ...largest }, margin);
  return boxes.map((box) => ({
    kind: "free",
    views: [viewAround(centreOf(box), width, width / height)],
    isExact: false,
  }));
}

/** Finds the box with the longest perimeter. */
function findLargest(boxes: Box[]): Box {
  return boxes.reduce((a, b) => (b.width + b.height > a.width + a.height ? b : a));
}
