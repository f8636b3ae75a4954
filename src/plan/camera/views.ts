// The geometry of a free camera's views. A view is a box, measured in cells, whose edges may lie
// anywhere, even inside a cell. Its aspect is its width divided by its height.
import { clamp } from "../../core/arithmetic.js";
import type { Box, Point, Size } from "../../core/geometry.js";
import { geometricMix } from "../../core/powers.js";

/** A view is this many cells larger than the action, across and down. */
const PADDING_CELLS = 4;
/** It is then made larger again by this share of its size. */
const PADDING_SHARE = 0.07;
/** The fewest cells along the shorter side of a view that the user did not choose. */
const MIN_CELLS_ACROSS = 22;
/** A slimmer picture is chosen only if the action is drawn at this share of its best scale. */
const MIN_RELATIVE_SCALE = 0.9;

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function viewAround({ x, y }: Point, width: number, aspect: number): Box {
  const height = width / aspect;
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function minViewWidth(aspect: number): number {
  return MIN_CELLS_ACROSS * Math.max(1, aspect);
}

/** The width of the view that shows something of this size, with padding around it. */
export function widthToShow({ width, height }: Size, aspect: number): number {
  const tight = Math.max(width + PADDING_CELLS, (height + PADDING_CELLS) * aspect);
  return Math.max(tight * (1 + PADDING_SHARE), minViewWidth(aspect));
}

export function viewShowing(box: Box, aspect: number): Box {
  return viewAround(centreOf(box), widthToShow(box, aspect), aspect);
}

/**
 * Chooses the aspect that leaves the least empty space around something of this size. The picture
 * has the same longer side at every aspect. So the slimmest is best, except that one slimmer than
 * the thing itself would shrink it.
 */
export function chooseAspect({ width, height }: Size, aspects: number[]): number {
  const scaleAt = (aspect: number) =>
    Math.min(Math.min(1, aspect) / width, Math.min(1, 1 / aspect) / height);
  const slimness = (aspect: number) => Math.max(aspect, 1 / aspect);
  const bestScale = Math.max(...aspects.map(scaleAt));
  return aspects
    .filter((aspect) => scaleAt(aspect) >= MIN_RELATIVE_SCALE * bestScale)
    .reduce((best, aspect) => (slimness(aspect) > slimness(best) ? aspect : best));
}

/** Goes from 0 to 1 as `progress` does, but starts and ends at rest. It is smoothstep. */
export function easeInOut(progress: number): number {
  const t = clamp(progress, 0, 1);
  return t * t * (3 - 2 * t);
}

/**
 * Returns the view between two others, as `progress` goes from 0 to 1. The zoom changes by equal
 * factors, and the centre moves in step with the width. So one point stays where it is in the
 * picture, and the closer view never slides out of it.
 */
export function interpolateViews(from: Box, to: Box, progress: number): Box {
  if (progress === 0) return from;
  if (progress === 1) return to;
  const width = geometricMix(from.width, to.width, progress);
  // The centre is measured from the closer view, where a rounding error would show most.
  const isFromCloser = from.width <= to.width;
  const close = isFromCloser ? from : to;
  const wide = isFromCloser ? to : from;
  // In a plain pan the width does not change, so the centre has to go by `progress`.
  const isZooming = wide.width > close.width * 1.001;
  const panShare = isFromCloser ? progress : 1 - progress;
  const share = isZooming ? (width - close.width) / (wide.width - close.width) : panShare;
  const a = centreOf(close);
  const b = centreOf(wide);
  const centre = { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  return viewAround(centre, width, from.width / from.height);
}
