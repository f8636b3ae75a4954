// A free camera's view is a box of cells whose edges may lie anywhere. Its aspect is its width over
// its height.
import { clamp } from "../../core/arithmetic.js";
import type { Box, Point, Size } from "../../core/geometry.js";
import { geometricMix } from "../../core/powers.js";

/** Around the action: this share of its size, and some cells more. */
const ROOM_SHARE = 0.07;
const ROOM_CELLS = 4;
/** The fewest cells along the shorter side of a view that the user did not choose. */
const CLOSEST = 22;
/** A slimmer picture is chosen if the action keeps this share of its size. */
const MIN_SCALE = 0.9;

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function viewAround({ x, y }: Point, width: number, aspect: number): Box {
  const height = width / aspect;
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function closestWidth(aspect: number): number {
  return CLOSEST * Math.max(1, aspect);
}

/** Of the view that shows something of this size, with room around it. */
export function widthToShow({ width, height }: Size, aspect: number): number {
  const tight = Math.max(width + ROOM_CELLS, (height + ROOM_CELLS) * aspect);
  return Math.max(tight * (1 + ROOM_SHARE), closestWidth(aspect));
}

export function viewShowing(box: Box, aspect: number): Box {
  return viewAround(centreOf(box), widthToShow(box, aspect), aspect);
}

/**
 * The one of `aspects` that leaves the least empty around something of this size. All have the same
 * longer side, so one that is slimmer than the thing would shrink it, and is passed over.
 */
export function nearestAspect({ width, height }: Size, aspects: number[]): number {
  const scaleIn = (aspect: number) =>
    Math.min(Math.min(1, aspect) / width, Math.min(1, 1 / aspect) / height);
  const slimness = (aspect: number) => Math.max(aspect, 1 / aspect);
  const largest = Math.max(...aspects.map(scaleIn));
  return aspects
    .filter((aspect) => scaleIn(aspect) >= MIN_SCALE * largest)
    .reduce((best, aspect) => (slimness(aspect) > slimness(best) ? aspect : best));
}

/** Goes from 0 to 1 as `part` does, starting and ending at rest. */
export function eased(part: number): number {
  const within = clamp(part, 0, 1);
  return within * within * (3 - 2 * within);
}

/**
 * The view that is `part` of the way between two others. The zoom changes by equal factors, and the
 * centre moves in step with the width. So one point stays where it is in the picture, and the
 * closer view never slides out of it.
 */
export function glide(from: Box, to: Box, part: number): Box {
  if (part === 0 || part === 1) return part === 0 ? from : to;
  const width = geometricMix(from.width, to.width, part);
  const isFromCloser = from.width <= to.width;
  // Measured from the closer view, where a rounding error would show most.
  const [close, wide] = isFromCloser ? [from, to] : [to, from];
  const zooms = wide.width > close.width * 1.001;
  const share = zooms
    ? (width - close.width) / (wide.width - close.width)
    : isFromCloser
      ? part
      : 1 - part;
  const [a, b] = [centreOf(close), centreOf(wide)];
  const centre = { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  return viewAround(centre, width, from.width / from.height);
}
