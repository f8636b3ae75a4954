// Chooses the camera for a run that is not shown on its board.
import { type Box, union } from "../../core/geometry.js";
import { isClosed } from "../../rules/topology.js";
import type { FreeCamera } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import type { PlanOptions } from "../model/options.js";
import type { Run } from "../model/plan.js";
import { generationAt } from "../model/span.js";
import { findActionBoxes } from "./action-boxes.js";
import { following } from "./follow.js";
import { keyframeViews } from "./keyframes.js";
import { nearestAspect, viewShowing } from "./views.js";
import { zoomOutViews } from "./zoom-out.js";

const ONE_CELL = { width: 1, height: 1 };

export async function planFreeCamera(
  run: Run,
  camera: PlanOptions["camera"],
  aspects: number[],
  context: PlanContext,
): Promise<FreeCamera> {
  if (Array.isArray(camera))
    return { kind: "free", views: keyframeViews(camera, run, aspects[0]!), isExact: true };
  if (camera === "zoom-out")
    return { kind: "free", views: await zoomOutViews(run, aspects, context), isExact: true };

  const actions = (await findActionBoxes(run, context)).map((box) =>
    union(box, { ...box, ...ONE_CELL }),
  );
  const whole = actions.reduce((all, box) => union(all, box));
  if (camera !== "follow") {
    const view = viewShowing(whole, nearestAspect(whole, aspects));
    return { kind: "free", views: [view], isExact: false };
  }
  // Action that crosses a joined edge jumps, which no camera could follow.
  const { topology } = run;
  const jumps =
    isClosed(topology) && topology.kind === "bounded" && topology.grid.shape !== "dead-edged";
  const aspect = nearestAspect(largestOf(actions), aspects);
  const views = jumps
    ? [viewShowing(whole, aspect)]
    : following(
        actions,
        actions.map((_, shot) => generationAt(run.span, shot)),
        aspect,
        1 / run.timing.secondsPerFrame,
      );
  return { kind: "free", views, isExact: false };
}

function largestOf(boxes: Box[]): Box {
  return boxes.reduce((a, b) => (b.width + b.height > a.width + a.height ? b : a));
}
