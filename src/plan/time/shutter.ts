// Chooses the generations that a frame blends under --smooth, as a camera's shutter would.
//
//   speed, in generations a frame     the generations' weights, about the frame's time
//   under 1                           . . . 7 3 . . .     one fades into the next
//   3                                 . . 2 5 3 . . .     all that the frame covers
//   100                               1 2 2 2 2 2 1 .     some of them, 11 apart
//
// The weights are a box as wide as the speed, smoothed over two generations. So odd and even
// generations count equally, and a blinker is steady where it would otherwise strobe.
import { clamp } from "../../core/arithmetic.js";
import { longerSideOf, moved, vectorBetween } from "../../core/geometry.js";
import { centreOf, easeInOut } from "../camera/views.js";
import { framePlanAt, type Plan } from "../model/plan.js";
import { frameCount, generationAt } from "../model/span.js";
import { StepChooser } from "./steps.js";

/** A frame blends at most this many generations, since each one is a pass over the view. */
export const MAX_BLENDED = 8;
/** A fade starts and ends more gently as it lasts from the first number of frames to the second. */
const MIN_FRAMES_TO_EASE = 3;
const FRAMES_TO_EASE_FULLY = 10;
/** While the shutter is open, the view may pan by one cell, or by this share of its size. */
const MAX_PAN_SHARE = 1 / 200;

export interface Blend {
  /** In order. The frame's own generation is among them, and the weights add up to 1. */
  parts: { generation: number; weight: number }[];
  /** Whether there are two, and the first lasts several frames as it turns into the second. */
  isTransition: boolean;
  /** About how many of them count fully. It is 1 or more, and changes gradually with the speed. */
  width: number;
}

export function blendAt(plan: Plan, frame: number): Blend {
  const generation = generationAt(plan.span, frame);
  const { smooth } = plan.span;
  if (!smooth) return { parts: [{ generation, weight: 1 }], isTransition: false, width: 1 };
  const { unit } = smooth;
  const speed = measureOpenTime(plan, frame) / unit;
  // With longer steps a frame would reach back into the one before, and a world cannot go back.
  const step = new StepChooser().findAtMost(Math.max(1, Math.floor(speed / MAX_BLENDED)));
  const width = clamp(speed / step, 1, MAX_BLENDED - 1);
  // The generations before a loop's first may not belong to its cycle, so it looks ahead instead.
  const middle = smooth.offsets[frame]! / unit / step + (plan.loop ? (width - 1) / 2 : 0);

  const parts: Blend["parts"] = [];
  const [box, smoothing] = [Math.max(1, width - 1), Math.min(2, width)];
  const reach = (box + smoothing) / 2;
  for (let at = Math.ceil(middle - reach); at < middle + reach; at++) {
    const weight = Math.min(reach - Math.abs(at - middle), box, smoothing) / (box * smoothing);
    if (weight > 1e-9) parts.push({ generation: generation + at * step * unit, weight });
  }
  const isTransition = speed < 1 && parts.length === 2;
  if (isTransition) easeTransition(parts, 1 / speed);
  return { parts, isTransition, width };
}

/**
 * Gives how many generations the shutter is open for. That is the shorter of the steps to the
 * frames on either side, so the first frame, the last and a pause show one generation alone.
 */
function measureOpenTime(plan: Plan, frame: number): number {
  const { span, loop } = plan;
  const count = frameCount(span);
  if (!loop && (frame === 0 || frame === count - 1)) return 0;
  if (loop) return limitByPan(plan, 0, Math.min(1, count - 1), loop.length / count);
  const { offsets } = span.smooth!;
  const stepTo = (to: number) =>
    generationAt(span, to) - generationAt(span, to - 1) + offsets[to]! - offsets[to - 1]!;
  return limitByPan(plan, frame, frame + 1, Math.min(stepTo(frame), stepTo(frame + 1)));
}

/** All the generations are drawn in the frame's one view, which would smear a followed ship. */
function limitByPan(plan: Plan, frame: number, next: number, speed: number): number {
  const [from, to] = [frame, next].map((index) => {
    const { box, scroll } = framePlanAt(plan, index).view;
    return moved(box, scroll);
  });
  const { x, y } = vectorBetween(centreOf(from!), centreOf(to!));
  const maxPan = Math.max(1, MAX_PAN_SHARE * longerSideOf(from!));
  const share = Math.min(1, maxPan / Math.max(Math.abs(x), Math.abs(y)));
  return clamp(speed * share, Math.min(speed, 2), speed);
}

/** Over only a few frames, easing would make their steps uneven. */
function easeTransition([from, to]: Blend["parts"], frames: number): void {
  const easing = (frames - MIN_FRAMES_TO_EASE) / (FRAMES_TO_EASE_FULLY - MIN_FRAMES_TO_EASE);
  to!.weight += (easeInOut(to!.weight) - to!.weight) * clamp(easing, 0, 1);
  from!.weight = 1 - to!.weight;
}
