// Chooses the time of each frame under --smooth, where it may lie between two generations.
//
// No step need be avoided here, since a frame blends the generations that it covers (shutter.ts).
// So the speed is simply even, or changes gradually. All speeds are in generations per frame.
import { geometricMix } from "../../core/powers.js";
import { fillsEmptySpace } from "../../world/universe.js";
import { planPinnedLegs } from "../camera/keyframes.js";
import { listZoomProgress, ZOOM_OUT_START_SPEED } from "../camera/zoom-out.js";
import type { PlanOptions } from "../model/options.js";
import type { Run } from "../model/plan.js";
import { frameCount, type Span } from "../model/span.js";
import { chooseFrameCount, countSpeedUpFrames } from "./pace.js";
import { findFinalSpeed } from "./steps.js";

/** Gives the runs, which must all have the same span, the same frames. */
export function smoothRuns<Planned extends Run>(runs: Planned[], options: PlanOptions): Planned[] {
  const { span } = runs[0]!;
  const { pace, smooth, isStill } = options;
  if (!pace && (isStill || frameCount(span) === 1)) return runs;
  const duration = pace?.duration ?? frameCount(span) * smooth!.secondsPerStep;
  const frames = chooseFrameCount({ duration, isRateFixed: true }, options);
  const times = chooseTimes(span, frames, duration, options);

  // Under B0 every other generation may be a negative, which an even --every is meant to leave out.
  const flashes = runs.some(({ pattern: { rule }, topology }) =>
    fillsEmptySpace({ rule, topology }),
  );
  const unit = flashes && span.every % 2 === 0 ? 2 : 1;
  const lastWhole = unit * Math.floor((span.length - 1) / unit);
  const nearest = times.map((time) => Math.min(lastWhole, unit * Math.round(time / unit)));
  const shown = nearest.map((each) => span.first + each);
  const offsets = times.map((time, frame) => time - nearest[frame]!);
  return runs.map((run) => ({ ...run, span: { ...span, shown, smooth: { offsets, unit } } }));
}

/** The times count generations from the span's first. */
function chooseTimes(span: Span, frames: number, duration: number, options: PlanOptions): number[] {
  const { camera, length } = options;
  const eachFrame = (timeOf: (frame: number) => number) =>
    Array.from({ length: frames }, (_, frame) => timeOf(frame));
  // The frame after a loop's last is its first again.
  if (length === "loop") return eachFrame((frame) => (span.length * frame) / frames);

  const last = (frameCount(span) - 1) * span.every;
  if (frames === 1 || last === 0) return eachFrame(() => last);
  if (camera === "zoom-out") return accelerate(last, listZoomProgress(frames));
  const legs = Array.isArray(camera) && planPinnedLegs(camera, span, frames, duration);
  if (legs) return easeBetweenLegs(legs).map((position) => position * span.every);

  const meanSpeed = last / (frames - 1);
  const speedUpFrames = camera === "follow" ? countSpeedUpFrames(frames, meanSpeed) : 0;
  if (speedUpFrames < 1) return eachFrame((frame) => (last * frame) / (frames - 1));
  const progress = eachFrame((frame) => Math.min(1, frame / speedUpFrames));
  return addUp(last, progress, 1, meanSpeed);
}

/** Speeds up as a zoom-out does without --smooth. */
function accelerate(last: number, progress: number[]): number[] {
  const slowest = Math.min(ZOOM_OUT_START_SPEED, last / progress.length / 4);
  const distanceAt = (fastest: number) =>
    progress.slice(1).reduce((sum, share) => sum + geometricMix(slowest, fastest, share), 0);
  return addUp(last, progress, slowest, findFinalSpeed(slowest, last, distanceAt));
}

/**
 * Adds up speeds that grow by equal factors as `progress` goes from 0 to 1, and stretches the sums
 * to end on `last`.
 */
function addUp(last: number, progress: number[], slowest: number, fastest: number): number[] {
  let sum = 0;
  const sums = progress.map((share, frame) =>
    frame === 0 ? 0 : (sum += geometricMix(slowest, fastest, share)),
  );
  return sums.map((each) => last * (each / sum));
}

/**
 * Joins legs of even speed into one curve with no sudden change of speed: a monotone cubic spline
 * (Fritsch and Butland, 1984). Where two legs meet, the speed is the harmonic mean of theirs. That
 * is near the slower, so time never runs backwards, and it comes to rest before a pause.
 */
function easeBetweenLegs(legs: number[][]): number[] {
  const speeds = legs.map((leg) => (leg.at(-1)! - leg[0]!) / (leg.length - 1));
  return legs.flatMap((leg, at) => {
    const own = speeds[at]!;
    const ratioTo = (other = own) => (own > 0 ? (2 * other) / (own + other) : 0);
    const [start, end] = [ratioTo(speeds[at - 1]), ratioTo(speeds[at + 1])];
    const eased = leg.map((_, frame) => {
      const t = frame / (leg.length - 1);
      const share = t * t * (3 - 2 * t) + t * (1 - t) * (start * (1 - t) - end * t);
      return leg[0]! + (leg.at(-1)! - leg[0]!) * share;
    });
    // Each leg starts on the frame that the one before it ended on.
    return eased.slice(at === 0 ? 0 : 1);
  });
}
