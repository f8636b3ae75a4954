// The whole run is known before its first frame, so the camera can start to move before the action
// does. The pan keeps to the trend of the action's centre, and the zoom is wide enough for the rest.
import { type Box, union } from "../../core/geometry.js";
import { exp2, log2 } from "../../core/powers.js";
import { blurredAbove, type Series, trendOf, withoutDips, withoutRepeats } from "./smoothing.js";
import { viewAround, viewShowing, widthToShow } from "./views.js";

/** In seconds: how far ahead and back the pan and the zoom look. */
const PAN_REACH = 1.6;
const ZOOM_REACH = 1.2;
/** The camera does not close in on a lull that is shorter than this. */
const LULL = 3;
/** An edge of the action that draws back by less than this many cells is not followed. */
const SLACK = 3;
/** A calmer camera will do if its view is never wider than needed by more than this factor. */
const STEADY = 1.25;

/**
 * A view for each frame, from the action's box and the generation in each. Or one view, if it need
 * not move.
 */
export function following(
  actions: Box[],
  generations: number[],
  aspect: number,
  framesPerSecond: number,
): Box[] {
  const frames = (seconds: number) =>
    Math.min(actions.length - 1, Math.max(2, Math.round(seconds * framesPerSecond)));
  // Each edge is counted outward, from the first box, which keeps far places exact.
  const { x, y } = actions[0]!;
  const [left, top, right, bottom] = [
    actions.map((box) => x - box.x),
    actions.map((box) => y - box.y),
    actions.map((box) => box.x - x + box.width),
    actions.map((box) => box.y - y + box.height),
  ].map((edge) => withSlack(withoutDips(edge, frames(LULL)))) as [Series, Series, Series, Series];

  const times = withoutRepeats(generations.map((generation) => generation - generations[0]!));
  const pathBy = (clock: Series) => {
    const middles = (low: Series, high: Series) =>
      trendOf(
        high.map((edge, at) => (edge - low[at]!) / 2),
        clock,
        frames(PAN_REACH),
      );
    const [xs, ys] = [middles(left, right), middles(top, bottom)];
    const needed = actions.map((_, at) => {
      const width = 2 * Math.max(left[at]! + xs[at]!, right[at]! - xs[at]!);
      const height = 2 * Math.max(top[at]! + ys[at]!, bottom[at]! - ys[at]!);
      return widthToShow({ width, height }, aspect);
    });
    return { xs, ys, needed };
  };
  // A pan that keeps to the generations jerks where the step changes. Only a fast ship needs that.
  const [byFrames, byGenerations] = [pathBy([...times.keys()]), pathBy(times)];
  const keepsUp = byFrames.needed.every((width, at) => width <= STEADY * byGenerations.needed[at]!);
  const { xs, ys, needed } = keepsUp ? byFrames : byGenerations;

  const whole = viewShowing(
    actions.reduce((all, box) => union(all, box)),
    aspect,
  );
  if (needed.every((width) => whole.width <= STEADY * width)) return [whole];

  const zooms = withoutDips(needed.map(log2), frames(LULL));
  return blurredAbove(zooms, frames(ZOOM_REACH)).map((zoom, at) =>
    viewAround({ x: x + xs[at]!, y: y + ys[at]! }, exp2(zoom), aspect),
  );
}

function withSlack(edge: Series): Series {
  let held = edge[0]! + SLACK;
  return edge.map((place) => (held = Math.max(place, Math.min(held, place + SLACK))));
}
