import { clamped } from "../../core/arithmetic.js";
import type { Box } from "../../core/geometry.js";
import { geometricMix } from "../../core/powers.js";
import { centreOf, viewAround } from "./framing.js";

/** Goes from 0 to 1 as `part` does, starting and ending at rest. */
export function eased(part: number): number {
  const within = clamped(part, 0, 1);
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
