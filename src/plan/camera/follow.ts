// The camera that follows the action.
//
// The whole run is known before its first frame, so the camera can start to move before the action
// does. It is worked out in three passes over the action's boxes:
//
// 1. Each of the four edges is steadied, so that brief or small retreats are ignored.
// 2. The pan follows the trend of the centre between those edges.
// 3. The zoom is a smooth curve that is always wide enough to show the edges from where the pan is.
//
//   width |          ____------    the view, which widens early and ignores the dip
//         |     __--' /\    /\/
//         | _--' /\__/  \__/       the width that is needed
//         +------------------- frames
import { type Box, union } from "../../core/geometry.js";
import { exp2, log2 } from "../../core/powers.js";
import {
  fillDips,
  fitTrend,
  interpolateRepeats,
  type Series,
  smoothFromAbove,
} from "./smoothing.js";
import { viewAround, viewShowing, widthToShow } from "./views.js";

/** How far ahead and back the pan looks. */
const PAN_RADIUS_SECONDS = 1.6;
/** How far ahead and back the zoom looks. */
const ZOOM_RADIUS_SECONDS = 1.2;
/** The camera does not zoom in on action that shrinks for less time than this. */
const MIN_DIP_SECONDS = 3;
/** An edge of the action that retreats by fewer cells than this is not followed. */
const SLACK_CELLS = 3;
/** A calmer camera is preferred if its view is never wider than needed by more than this factor. */
const MAX_EXCESS_WIDTH = 1.25;

/**
 * Returns a view for each frame, given the action's box and the generation in each frame. It
 * returns a single view if the camera need not move.
 */
export function planFollowViews(
  actions: Box[],
  generations: number[],
  aspect: number,
  framesPerSecond: number,
): Box[] {
  const toFrames = (seconds: number) =>
    Math.min(actions.length - 1, Math.max(2, Math.round(seconds * framesPerSecond)));
  const steadyEdge = (edgeOf: (box: Box) => number) =>
    addSlack(fillDips(actions.map(edgeOf), toFrames(MIN_DIP_SECONDS)));
  // Each edge is measured outward, and from the first box, which keeps far coordinates exact.
  const { x, y } = actions[0]!;
  const left = steadyEdge((box) => x - box.x);
  const top = steadyEdge((box) => y - box.y);
  const right = steadyEdge((box) => box.x - x + box.width);
  const bottom = steadyEdge((box) => box.y - y + box.height);

  /** Finds each frame's centre, as a trend against `times`, and the width that it then needs. */
  const planPan = (times: Series) => {
    const fitCentres = (low: Series, high: Series) => {
      const centres = high.map((edge, at) => (edge - low[at]!) / 2);
      return fitTrend(centres, times, toFrames(PAN_RADIUS_SECONDS));
    };
    const xs = fitCentres(left, right);
    const ys = fitCentres(top, bottom);
    const widths = actions.map((_, at) => {
      const width = 2 * Math.max(left[at]! + xs[at]!, right[at]! - xs[at]!);
      const height = 2 * Math.max(top[at]! + ys[at]!, bottom[at]! - ys[at]!);
      return widthToShow({ width, height }, aspect);
    });
    return { xs, ys, widths };
  };
  // A pan that is smooth in generations jerks wherever the step between frames changes. So the pan
  // is made smooth in frames, unless that would lose a fast ship.
  const elapsed = interpolateRepeats(generations.map((generation) => generation - generations[0]!));
  const byFrames = planPan([...elapsed.keys()]);
  const byGenerations = planPan(elapsed);
  const keepsUp = byFrames.widths.every(
    (width, at) => width <= MAX_EXCESS_WIDTH * byGenerations.widths[at]!,
  );
  const { xs, ys, widths } = keepsUp ? byFrames : byGenerations;

  const allActions = actions.reduce((all, box) => union(all, box));
  const stationary = viewShowing(allActions, aspect);
  if (widths.every((width) => stationary.width <= MAX_EXCESS_WIDTH * width)) return [stationary];

  // Widths are smoothed as logarithms, so that the zoom changes by factors and not by amounts.
  const zooms = fillDips(widths.map(log2), toFrames(MIN_DIP_SECONDS));
  return smoothFromAbove(zooms, toFrames(ZOOM_RADIUS_SECONDS)).map((zoom, at) =>
    viewAround({ x: x + xs[at]!, y: y + ys[at]! }, exp2(zoom), aspect),
  );
}

/** Follows an edge outward at once, but inward only when it has retreated by `SLACK_CELLS`. */
function addSlack(edge: Series): Series {
  let held = edge[0]! + SLACK_CELLS;
  return edge.map((position) => {
    held = Math.max(position, Math.min(held, position + SLACK_CELLS));
    return held;
  });
}
