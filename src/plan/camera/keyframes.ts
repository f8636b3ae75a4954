// The camera that the user directs with --shot.
import { originOf, type Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import type { Box } from "../../core/geometry.js";
import { withCommas } from "../../core/text.js";
import type { Keyframe } from "../model/options.js";
import type { Run } from "../model/plan.js";
import { frameCount, generationAt, lastGenerationOf, type Span } from "../model/span.js";
import { drawnPoint } from "./drawn.js";
import { eased, glide, viewAround } from "./views.js";

export function viewOfKeyframe({ at, width }: Keyframe, pattern: Pattern, aspect: number): Box {
  const origin = originOf(pattern);
  const middle = { x: origin.x + at.c + 0.5, y: origin.y - at.r + 0.5 };
  const view = viewAround(drawnPoint(pattern.rule, middle), width, aspect);
  // An even width would cut the cells at both sides in half.
  return Number.isInteger(width) && !pattern.rule.isHexagonal
    ? { ...view, x: Math.ceil(view.x) }
    : view;
}

/** A view for each shot, or one for all. */
export function keyframeViews(keyframes: Keyframe[], run: Run, aspect: number): Box[] {
  const views = keyframes.map((keyframe) => viewOfKeyframe(keyframe, run.pattern, aspect));
  if (views.length === 1) return views;
  const arrivals = arrivalsOf(keyframes, run);
  let leg = 0;
  return Array.from({ length: frameCount(run.span) }, (_, shot) => {
    while (leg < views.length - 2 && shot >= arrivals[leg + 1]!) leg++;
    const [from, to] = [arrivals[leg]!, arrivals[leg + 1]!];
    return glide(
      views[leg]!,
      views[leg + 1]!,
      shot >= to ? 1 : eased((shot - from) / (to - from || 1)),
    );
  });
}

/** Refuses a keyframe that the run would never reach. */
export function checkKeyframes(keyframes: Keyframe[], span: Span, duration = Infinity): void {
  keyframes.forEach(({ generation = span.first, seconds = 0 }, at) => {
    if (generation < span.first || generation > lastGenerationOf(span)) {
      const ticks = `${withCommas(span.first + 1)} to ${withCommas(lastGenerationOf(span) + 1)}`;
      const problem = `shot ${at + 1} is at tick ${withCommas(generation + 1)}, and the run covers ticks ${ticks}`;
      throw new LifeError("usage", problem, "Change its tick, or leave out --from and --ticks.");
    }
    if (seconds > duration) {
      const problem = `shot ${at + 1} is at ${seconds} s, and the run lasts ${duration} s`;
      throw new LifeError("usage", problem, "Change its time, or leave out --duration.");
    }
  });
}

/**
 * Keyframes with both a tick and a time set the pace. For each leg between them, this gives where
 * each frame should be, counted in the span's shots. Undefined if there is no such keyframe.
 */
export function keyframeTargets(
  keyframes: Keyframe[],
  span: Span,
  frames: number,
  duration: number,
): number[][] | undefined {
  const total = frameCount(span) - 1;
  const marks = new Map([[0, 0]]);
  let isPinned = false;
  for (const { generation, seconds } of keyframes) {
    if (generation === undefined || seconds === undefined) continue;
    const place = Math.min(total, Math.round((generation - span.first) / span.every));
    marks.set(frameAt(seconds, duration / frames, frames), place);
    isPinned = true;
  }
  if (!isPinned || frames === 1) return undefined;
  if (!marks.has(frames - 1)) marks.set(frames - 1, total);
  const stops = [...marks];
  return stops.slice(1).map(([lastFrame, end], leg) => {
    const [firstFrame, start] = stops[leg]!;
    const count = lastFrame - firstFrame;
    const targets = Array.from({ length: count }, (_, at) => start + ((end - start) / count) * at);
    return [...targets, end];
  });
}

function frameAt(seconds: number, secondsPerFrame: number, frames: number): number {
  return Math.min(frames - 1, Math.round(seconds / secondsPerFrame));
}

/** The shot at which each keyframe is reached. Those that do not say are spread out evenly. */
function arrivalsOf(keyframes: Keyframe[], { span, timing }: Run): number[] {
  const count = frameCount(span);
  const given = keyframes.map(({ generation, seconds }, at) => {
    if (seconds !== undefined) return frameAt(seconds, timing.secondsPerFrame, count);
    if (generation === undefined)
      return at === 0 ? 0 : at === keyframes.length - 1 ? count - 1 : undefined;
    let shot = 0;
    while (shot < count - 1 && generationAt(span, shot) < generation) shot++;
    return shot;
  });
  let latest = 0;
  return given.map((_, at) => {
    const next = given.findIndex((shot, other) => other >= at && shot !== undefined);
    return (latest += Math.max(0, given[next]! - latest) / (next - at + 1));
  });
}
