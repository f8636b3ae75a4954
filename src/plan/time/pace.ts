// Chooses the generations to show, and the frame rate, so that a film lasts a given time.
//
// Each frame gets a position, which counts steps of `span.every` from the span's first generation.
// Unless the user set --every, that is simply generations. For example, 1,000 generations in 4
// seconds call for 100 frames, with a step of about 10. `StepChooser` makes that 11, which freezes
// no common oscillator. There are then fewer frames, so each is shown for a little longer.
import { findFate, periodOf } from "../../analysis/fate.js";
import { clamp, lcmUpTo } from "../../core/arithmetic.js";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { log2 } from "../../core/powers.js";
import type { Scheduler } from "../../core/scheduler.js";
import { formatCount } from "../../core/text.js";
import { canStep } from "../../world/stepping-limits.js";
import { planPinnedLegs } from "../camera/keyframes.js";
import { listZoomProgress, ZOOM_OUT_START_SPEED } from "../camera/zoom-out.js";
import { hasMovingCamera, type PaceOptions, type PlanOptions } from "../model/options.js";
import { hasOverlongFrame, type Run, type Timing } from "../model/plan.js";
import { checkFrameCount, frameCount, type Span } from "../model/span.js";
import { StepChooser } from "./steps.js";

/** The frame rate to aim for if the user gave none. */
export const DEFAULT_FRAMES_PER_SECOND = 25;
/** A film with fewer frames than this keeps exactly that many, even if its steps are uneven. */
const MIN_FRAMES_FOR_EVEN_STEPS = 8;
/** With the follow camera a film starts slowly, and doubles its speed in this many frames. */
const SPEED_UP_FRAMES_PER_DOUBLING = 16;
/** The search for a period stops after this many generations, so that it is never felt. */
const MAX_SEARCH_GENERATIONS = 300;
/** For the same reason, a pattern with more cells than this is not searched at all. */
const MAX_SEARCH_POPULATION = 2000;

/** Gives the runs, which must all have the same span, the same frames and frame rate. */
export async function fitToDuration<Planned extends Run>(
  runs: Planned[],
  pace: PaceOptions,
  options: PlanOptions,
  scheduler: Scheduler,
): Promise<Planned[]> {
  const { span, timing } = runs[0]!;
  // If the user set --every, then no multiple of it is avoided.
  const period = pace.isEveryFixed ? "any" : await findCommonPeriod(runs, scheduler);
  const positions = choosePositions(span, new StepChooser(period), pace, options);
  const secondsPerFrame = pace.duration / positions.length;
  if (hasOverlongFrame({ ...timing, secondsPerFrame }, positions.length)) {
    const problem = `a frame would last over the limit of ${LIMITS.frameSeconds} seconds`;
    const remedy = `The run has ${formatCount(positions.length, "frame")}: use a shorter --duration.`;
    throw new LifeError("usage", problem, remedy);
  }
  const shown = positions.map((position) => span.first + position * span.every);
  const chosen = { span: { ...span, shown }, timing: { ...timing, secondsPerFrame } };
  return runs.map((run) => ({ ...run, ...chosen }));
}

/** The number of frames that fill the duration, at the user's frame rate or the default one. */
export function chooseFrameCount(
  { duration, isRateFixed }: Pick<PaceOptions, "duration" | "isRateFixed">,
  { timing }: PlanOptions,
): number {
  const wanted = isRateFixed
    ? duration / timing.secondsPerFrame
    : duration * DEFAULT_FRAMES_PER_SECOND;
  const frames = clamp(Math.round(wanted), 1, maxFramesOf(duration, timing));
  checkFrameCount(frames, "Use a shorter --duration, or a lower --fps.");
  return frames;
}

/** The most frames that fit, at the fastest rate that every format plays or at the user's own. */
function maxFramesOf(duration: number, { secondsPerFrame }: Timing): number {
  const rate = Math.max(LIMITS.gifFramesPerSecond, 1 / secondsPerFrame);
  // The small addition makes up for rounding: 0.58 * 50 comes to 28.999...
  return Math.max(1, Math.floor(duration * rate + 1e-9));
}

function choosePositions(
  span: Span,
  steps: StepChooser,
  pace: PaceOptions,
  options: PlanOptions,
): number[] {
  const { camera } = options;
  const last = frameCount(span) - 1;
  const frames = chooseFrameCount(pace, options);
  const maxFrames = Math.min(LIMITS.frames, maxFramesOf(pace.duration, options.timing));

  if (options.length === "loop") {
    // The frame after the last is the first again, so the steps must add up to the whole cycle.
    const count = pace.isRateFixed ? frames : chooseLoopFrameCount(last + 1, frames, maxFrames);
    return listMultiples(count, last + 1).map((multiple) => Math.floor(multiple / count));
  }
  if (camera === "zoom-out")
    return steps.accelerate(last, listZoomProgress(frames), ZOOM_OUT_START_SPEED);
  const legs = Array.isArray(camera) && planPinnedLegs(camera, span, frames, pace.duration);
  // Each leg starts on the frame that the one before it ended on.
  if (legs) return legs.flatMap((leg, at) => steps.followTargets(leg).slice(at === 0 ? 0 : 1));
  if (pace.isRateFixed || frames < MIN_FRAMES_FOR_EVEN_STEPS) {
    if (last < frames) return listMultiples(frames, (last + 1) / frames).map(Math.floor);
    const targets = listMultiples(frames, last / Math.max(1, frames - 1)).with(-1, last);
    return steps.followTargets(targets);
  }

  // The frame rate is free, so the steps can be equal and the number of frames can give way.
  const meanStep = pace.isEveryFixed ? 1 : Math.max(1, last / (frames - 1));
  const speedUpFrames = camera === "follow" ? countSpeedUpFrames(frames, meanStep) : 0;
  const wantedStep =
    speedUpFrames > 0
      ? last / (frames - speedUpFrames + speedUpFrames / (1 + log2(meanStep)))
      : meanStep;
  let minStep = Math.max(1, Math.ceil(last / (maxFrames - 1)));
  let positions = steps.stepEvenly(last, Math.max(wantedStep, minStep), minStep, speedUpFrames);
  // The shorter steps at both ends add frames, which may be too many.
  while (positions.length > maxFrames && minStep <= last) {
    minStep = Math.ceil(minStep * 1.1);
    positions = steps.stepEvenly(last, Math.max(wantedStep, minStep), minStep, speedUpFrames);
  }
  // If there are few generations, each is repeated so that a moving camera still moves smoothly.
  const repeats = hasMovingCamera(options) ? Math.max(1, Math.round(frames / positions.length)) : 1;
  return positions.flatMap((position) => Array<number>(repeats).fill(position));
}

/** What is followed often starts small and grows fast, so the film takes this long to speed up. */
export function countSpeedUpFrames(frames: number, meanStep: number): number {
  return Math.min(frames / 2, SPEED_UP_FRAMES_PER_DOUBLING * log2(meanStep));
}

/** Lists the first `count` multiples of `step`, starting with 0. */
function listMultiples(count: number, step: number): number[] {
  return Array.from({ length: count }, (_, at) => at * step);
}

/** Chooses how many frames show a cycle of `length` positions. It is one for each if they fit. */
function chooseLoopFrameCount(length: number, wanted: number, maxFrames: number): number {
  if (length <= maxFrames) return length;
  // Equal steps are the smoothest, and odd ones keep blinkers blinking.
  for (let count = maxFrames; count >= wanted / 2; count--) {
    if (length % count === 0 && (length / count) % 2 === 1) return count;
  }
  // Otherwise take a count that does not divide the length, so that the steps are not all even.
  let count = wanted;
  while (count > 1 && length % count === 0) count--;
  return count;
}

/** Finds a period that all the runs share, or undefined if a quick search does not find one. */
async function findCommonPeriod(runs: Run[], scheduler: Scheduler): Promise<number | undefined> {
  const periods: number[] = [];
  for (const run of runs) {
    const period = await findPeriodQuickly(run, scheduler);
    if (period === undefined) return undefined;
    periods.push(period);
  }
  return lcmUpTo(Number.MAX_SAFE_INTEGER, periods);
}

async function findPeriodQuickly(
  { pattern, topology }: Run,
  scheduler: Scheduler,
): Promise<number | undefined> {
  const { rule, cells } = pattern;
  const isSmall = cells.population <= MAX_SEARCH_POPULATION && canStep(cells);
  if (!isSmall || rule.alwaysSpreads) return undefined;
  return periodOf(await findFate({ rule, topology }, cells, MAX_SEARCH_GENERATIONS, scheduler));
}
