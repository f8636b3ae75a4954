// Chooses the generations to show, and the frame rate, so that a run lasts a given time.
import { findFate, periodOf } from "../../analysis/fate.js";
import { clamp, lcmUpTo } from "../../core/arithmetic.js";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { log2 } from "../../core/powers.js";
import type { Scheduler } from "../../core/scheduler.js";
import { formatCount } from "../../core/text.js";
import { canStep } from "../../world/stepping-limits.js";
import { keyframeTargets } from "../camera/keyframes.js";
import { Steps } from "../camera/steps.js";
import { zoomOutParts } from "../camera/zoom-out.js";
import { hasMovingCamera, type PaceOptions, type PlanOptions } from "../model/options.js";
import { hasOverlongFrame, type Run, type Timing } from "../model/plan.js";
import { checkFrameCount, frameCount } from "../model/span.js";

/** Frames a second, when the rate is ours to choose. */
const USUAL_RATE = 25;
/** Frames that a followed run takes to double its speed, until it has reached its pace. */
const RUN_UP_PER_DOUBLING = 16;
/** The search for a period to avoid is kept this small, so that it is never felt. */
const SEARCHED_GENERATIONS = 300;
const SEARCHED_CELLS = 2000;

/** The runs have one span, and are given one pace. */
export async function fitToDuration<Planned extends Run>(
  runs: Planned[],
  pace: PaceOptions,
  options: PlanOptions,
  scheduler: Scheduler,
): Promise<Planned[]> {
  const run = runs[0]!;
  const { span, timing } = run;
  // When `every` is given, time is counted in steps of it, and no multiple is avoided.
  const total = frameCount(span) - 1;
  const steps = new Steps(pace.isEveryFixed ? "any" : await commonPeriodOf(runs, scheduler));
  const places = placesOf(total, steps, run, pace, options);
  const secondsPerFrame = pace.duration / places.length;
  if (hasOverlongFrame({ ...timing, secondsPerFrame }, places.length)) {
    const problem = `a frame would last over the limit of ${LIMITS.frameSeconds} seconds`;
    const remedy = `The run has ${formatCount(places.length, "frame")}: use a shorter --duration.`;
    throw new LifeError("usage", problem, remedy);
  }
  const shown = places.map((place) => span.first + place * span.every);
  const chosen = { span: { ...span, shown }, timing: { ...timing, secondsPerFrame } };
  return runs.map((each) => ({ ...each, ...chosen }));
}

/** The number of frames at the given rate, or the usual one. */
export function framesIn({ duration, isRateFixed }: PaceOptions, { timing }: PlanOptions): number {
  const wanted = isRateFixed ? duration / timing.secondsPerFrame : duration * USUAL_RATE;
  const frames = clamp(Math.round(wanted), 1, maxFramesIn(duration, timing));
  checkFrameCount(frames, "Use a shorter --duration, or a lower --fps.");
  return frames;
}

/** A rate that was given may be above the one that suits every format. */
function maxFramesIn(duration: number, { secondsPerFrame }: Timing): number {
  const rate = Math.max(LIMITS.gifFramesPerSecond, 1 / secondsPerFrame);
  // A hair more, since 0.58 * 50 comes to 28.999...
  return Math.max(1, Math.floor(duration * rate + 1e-9));
}

/** For each frame, how many of the span's shots it is past the first. */
function placesOf(
  total: number,
  steps: Steps,
  { span }: Run,
  pace: PaceOptions,
  options: PlanOptions,
): number[] {
  const { camera } = options;
  const frames = framesIn(pace, options);
  const most = Math.min(LIMITS.frames, maxFramesIn(pace.duration, options.timing));
  const spread = (count: number, end: number) => Array.from({ length: count }, (_, at) => at * end);

  if (options.length === "loop") {
    // The frame after the last is the first again, so the steps must share out the whole cycle.
    const count = pace.isRateFixed ? frames : loopFrames(total + 1, frames, most);
    return spread(count, total + 1).map((place) => Math.floor(place / count));
  }
  if (camera === "zoom-out") return steps.quickening(total, zoomOutParts(frames));
  const legs = Array.isArray(camera) && keyframeTargets(camera, span, frames, pace.duration);
  if (legs) return legs.flatMap((leg, at) => steps.tracking(leg).slice(at === 0 ? 0 : 1));
  if (pace.isRateFixed || frames < 8) {
    if (total < frames) return spread(frames, (total + 1) / frames).map(Math.floor);
    return steps.tracking(spread(frames, total / Math.max(1, frames - 1)).with(-1, total));
  }

  const mean = pace.isEveryFixed ? 1 : Math.max(1, total / (frames - 1));
  // What is followed often starts small and grows fast, so its opening gets more time.
  const runUp = camera === "follow" ? Math.min(frames / 2, RUN_UP_PER_DOUBLING * log2(mean)) : 0;
  const wanted = runUp > 0 ? total / (frames - runUp + runUp / (1 + log2(mean))) : mean;
  let least = Math.max(1, Math.ceil(total / (most - 1)));
  let places = steps.even(total, Math.max(wanted, least), least, runUp);
  // The shorter steps at the ends add frames, which may be too many.
  while (places.length > most && least <= total) {
    least = Math.ceil(least * 1.1);
    places = steps.even(total, Math.max(wanted, least), least, runUp);
  }
  // The camera moves smoothly even when time does not.
  const repeats = hasMovingCamera(options) ? Math.max(1, Math.round(frames / places.length)) : 1;
  return places.flatMap((place) => Array<number>(repeats).fill(place));
}

/** All of a cycle's shots if they fit. If not, a number near `wanted` that shares few of its factors. */
function loopFrames(shots: number, wanted: number, most: number): number {
  if (shots <= most) return shots;
  // Equal steps are the smoothest, and odd ones keep blinkers blinking.
  for (let count = most; count >= wanted / 2; count--) {
    if (shots % count === 0 && (shots / count) % 2 === 1) return count;
  }
  let count = wanted;
  while (count > 1 && shots % count === 0) count--;
  return count;
}

async function commonPeriodOf(runs: Run[], scheduler: Scheduler): Promise<number | undefined> {
  const periods: number[] = [];
  for (const run of runs) {
    const period = await quickPeriodOf(run, scheduler);
    if (period === undefined) return undefined;
    periods.push(period);
  }
  return lcmUpTo(Number.MAX_SAFE_INTEGER, periods);
}

async function quickPeriodOf(
  { pattern, topology }: Run,
  scheduler: Scheduler,
): Promise<number | undefined> {
  const { rule, cells } = pattern;
  const isSmall = cells.population <= SEARCHED_CELLS && canStep(cells);
  if (!isSmall || rule.alwaysSpreads) return undefined;
  return periodOf(await findFate({ rule, topology }, cells, SEARCHED_GENERATIONS, scheduler));
}
