// The camera that the user directs with --shot. Each shot is a keyframe, and the camera glides from
// one to the next. The part of the film between two keyframes is called a leg.
import { boxOf, type Pattern, toWorldCell } from "../../cells/pattern.js";
import { clamp } from "../../core/arithmetic.js";
import { LifeError } from "../../core/errors.js";
import { added, type Box, boxPartWay, moved, type Offset } from "../../core/geometry.js";
import { withCommas } from "../../core/text.js";
import { driftAt, toDrift } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import { hasMovingCamera, type Keyframe, type PlanOptions } from "../model/options.js";
import type { Run } from "../model/plan.js";
import { frameCount, generationAt, lastGenerationOf, type Span, timeAt } from "../model/span.js";
import { Simulation } from "../simulation/simulation.js";
import { drawnBox, drawnPoint, measureDrawnBounds } from "./drawn.js";
import { flyBetween } from "./flight.js";
import { withRoomForNotes } from "./note-room.js";
import { centreOf, easeInOut, interpolateViews, viewAround, viewShowing } from "./views.js";

/** `whole` is the box of all the cells, which only a keyframe at "whole" needs. */
export function viewOfKeyframe(
  { at, width }: Keyframe,
  pattern: Pattern,
  aspect: number,
  whole: Box | undefined,
): Box {
  if (at === "whole")
    return width ? viewAround(centreOf(whole!), width, aspect) : viewShowing(whole!, aspect);
  const middle = added(toWorldCell(pattern, at), { x: 0.5, y: 0.5 });
  const view = viewAround(drawnPoint(pattern.rule, middle), width!, aspect);
  // Centred exactly, an even width would cut the cells at both sides in half.
  return Number.isInteger(width) && !pattern.rule.isHexagonal
    ? { ...view, x: Math.ceil(view.x) }
    : view;
}

/** A keyframe whose view has been worked out. */
interface Shot {
  /** The view depends on the generation only if the keyframe has a move, or follows a ship. */
  viewAt: (generation: number) => Box;
  /** If it just fits the whole pattern, the generation at which it does. */
  fitsAt: number | undefined;
}

/** Returns a view for each frame, or a single view if the camera stands still. */
export async function planKeyframeViews(
  keyframes: Keyframe[],
  run: Run,
  aspect: number,
  { notes, isStill }: PlanOptions,
  context: PlanContext,
): Promise<Box[]> {
  const { pattern, span } = run;
  const { rule, cells } = pattern;
  const frames = frameCount(span);
  const arrivals = findArrivalFrames(keyframes, run);
  let simulation: Simulation | undefined;

  async function measureWhole(generation: number): Promise<Box> {
    simulation ??= new Simulation({ ...run, warnsAtEdges: false }, context, "framing");
    const bounds = measureDrawnBounds(rule, await simulation.worldAt(generation), cells.anchor);
    const now = { pattern, span: { first: generation, length: 1, every: 1 } };
    return withRoomForNotes(bounds ?? drawnBox(rule, boxOf(pattern)), now, notes);
  }

  const shots: Shot[] = [];
  for (const [at, keyframe] of keyframes.entries()) {
    if (keyframe.follows) {
      const generation = keyframe.generation ?? generationAt(span, Math.round(arrivals[at]!));
      const { findFollowedPath } = await import("./followed-ship.js");
      const cell = keyframe.at as Offset;
      const path = await findFollowedPath(run, cell, generation, `shot ${at + 1}`, context);
      const viewAt = (now: number) =>
        viewAround(drawnPoint(rule, path(now)), keyframe.width!, aspect);
      shots.push({ viewAt, fitsAt: undefined });
      continue;
    }
    // A still with one shot shows its last tick, so that is when the shot is taken.
    const frame = isStill && keyframes.length === 1 ? frames - 1 : Math.round(arrivals[at]!);
    const generation = keyframe.generation ?? generationAt(span, frame);
    const whole = keyframe.at === "whole" ? await measureWhole(generation) : undefined;
    const view = viewOfKeyframe(keyframe, pattern, aspect, whole);
    const drift = keyframe.move && toDrift(keyframe.move, whole ? generation : keyframe.generation);
    shots.push({
      viewAt(now) {
        if (!drift) return view;
        const { cells, fraction } = driftAt(drift, now);
        return moved(view, drawnPoint(rule, added(cells, fraction)));
      },
      fitsAt: whole && !keyframe.width ? generation : undefined,
    });
  }
  if (!hasMovingCamera({ camera: keyframes })) return [shots[0]!.viewAt(0)];

  const glide = span.smooth ? flyBetween : interpolateViews;
  let leg = 0;
  return Array.from({ length: frames }, (_, frame) => {
    const time = timeAt(span, frame);
    if (shots.length === 1) return shots[0]!.viewAt(time);
    while (leg < shots.length - 2 && frame >= arrivals[leg + 1]!) leg++;
    const from = arrivals[leg]!;
    const to = arrivals[leg + 1]!;
    const progress = frame >= to ? 1 : easeInOut((frame - from) / (to - from || 1));
    return viewBetween(shots[leg]!, shots[leg + 1]!, time, progress, glide);
  });
}

/**
 * Between two shots of the whole pattern, the view goes by the generation and not by `progress`.
 * An eased zoom would fall behind a pattern that grows steadily, and cut it off.
 */
function viewBetween(
  from: Shot,
  to: Shot,
  time: number,
  progress: number,
  glide: typeof interpolateViews,
): Box {
  const [first, last] = [from.viewAt(time), to.viewAt(time)];
  if (from.fitsAt === undefined || to.fitsAt === undefined || to.fitsAt <= from.fitsAt)
    return glide(first, last, progress);
  const share = (time - from.fitsAt) / (to.fitsAt - from.fitsAt);
  return boxPartWay(first, last, clamp(share, 0, 1));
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
 * A keyframe that has both a tick and a time pins a generation to a frame, and so sets the pace.
 * For each leg between two pins, this returns the position that each of its frames should show,
 * both ends included. A position counts steps of `span.every` from the span's first generation, and
 * may be fractional. The result is undefined if no keyframe is pinned.
 */
export function planPinnedLegs(
  keyframes: Keyframe[],
  span: Span,
  frames: number,
  duration: number,
): number[][] | undefined {
  const lastPosition = frameCount(span) - 1;
  // This maps a frame to the position that it is pinned to.
  const pins = new Map([[0, 0]]);
  let isPinned = false;
  for (const { generation, seconds } of keyframes) {
    if (generation === undefined || seconds === undefined) continue;
    const position = Math.min(lastPosition, Math.round((generation - span.first) / span.every));
    pins.set(frameAt(seconds, duration / frames, frames), position);
    isPinned = true;
  }
  if (!isPinned || frames === 1) return undefined;
  if (!pins.has(frames - 1)) pins.set(frames - 1, lastPosition);
  const stops = [...pins];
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

/**
 * Finds the frame, which may be fractional, at which the camera reaches each keyframe. Keyframes
 * with no tick or time are spread evenly between their neighbours.
 */
export function findArrivalFrames(keyframes: Keyframe[], { span, timing }: Run): number[] {
  const frames = frameCount(span);
  const known = keyframes.map(({ generation, seconds }, at) => {
    if (seconds !== undefined) return frameAt(seconds, timing.secondsPerFrame, frames);
    if (generation === undefined) {
      if (at === 0) return 0;
      return at === keyframes.length - 1 ? frames - 1 : undefined;
    }
    let frame = 0;
    while (frame < frames - 1 && timeAt(span, frame) < generation) frame++;
    return frame;
  });
  let arrival = 0;
  return known.map((_, at) => {
    const next = known.findIndex((frame, other) => other >= at && frame !== undefined);
    arrival += Math.max(0, known[next]! - arrival) / (next - at + 1);
    return arrival;
  });
}
