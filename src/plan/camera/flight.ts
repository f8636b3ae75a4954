// The path of a camera that flies between two views as a map's does: it pulls back, crosses, and
// comes in again. This is "Smooth and efficient zooming and panning", by van Wijk and Nuij (2003).
//
// With the distance along one axis and the view's width up the other, the path is an arc of an
// ellipse. A point on it has a parameter r, which is 0 at the top. The picture seems to move at an
// even speed if r does.
//
//   width |      .--''--.
//         |    /          \
//         |   from         |
//         |                to
//         +--------------------- distance
import { added, type Box, scaled, vectorBetween } from "../../core/geometry.js";
import { exp2, log2 } from "../../core/powers.js";
import { centreOf, interpolateViews, viewAround } from "./views.js";

/**
 * The paper's rho squared. At the top of a long flight the view is half this many times the
 * distance, so both ends are in it with room to spare.
 */
const LIFT = 2.6;
/** Views whose centres are nearer than this share of the closer one's width are only zoomed. */
const MIN_DISTANCE_SHARE = 1e-6;

/** Gives the view between two others, as `progress` goes from 0 to 1. */
export function flyBetween(from: Box, to: Box, progress: number): Box {
  // The centre is measured from the nearer end, where a rounding error would show most.
  if (progress > 0.5) return flyBetween(to, from, 1 - progress);
  const aspect = from.width / from.height;
  const path = vectorBetween(centreOf(from), centreOf(to));
  // A view that is wider than it is high must pull back further to see as far up and down.
  const distance = LIFT * Math.max(Math.abs(path.x), Math.abs(path.y) * aspect);
  if (progress === 0 || distance < MIN_DISTANCE_SHARE * Math.min(from.width, to.width))
    return interpolateViews(from, to, progress);

  const widening = to.width * to.width - from.width * from.width;
  const start = -asinh((widening + distance * distance) / (2 * from.width * distance));
  const end = -asinh((widening - distance * distance) / (2 * to.width * distance));
  const now = start + (end - start) * progress;
  const share = (from.width * sinh(now - start)) / (distance * cosh(now));
  const width = (from.width * cosh(start)) / cosh(now);
  return viewAround(added(centreOf(from), scaled(path, share)), width, aspect);
}

// These three count r in doublings, and not in powers of e. The formulas hold in any base.

function sinh(r: number): number {
  return (exp2(r) - exp2(-r)) / 2;
}

function cosh(r: number): number {
  return (exp2(r) + exp2(-r)) / 2;
}

function asinh(value: number): number {
  return Math.sign(value) * log2(Math.abs(value) + Math.sqrt(value * value + 1));
}
