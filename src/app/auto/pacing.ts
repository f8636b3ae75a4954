// Chooses how fast --auto plays a film, and which of its ticks it leaves out.
//
// If the ticks are few, each gets a frame, and the fewer they are the longer each is shown. If they
// are many, a loop shows every n-th of them, where n divides its period. Any other film, and any
// whose camera moves, gets a duration, and the planner (plan/time/pace.ts) skips ticks to fit it.
//
//     a pulsar, a loop of 3 ticks           --interval 0.3
//     a loop of 840 ticks                   --every 3 --interval 0.04
//     the R-pentomino, 1,124 ticks          --duration 12 --hold 2 --hold-first 1
import { clamp } from "../../core/arithmetic.js";
import { LIMITS } from "../../core/limits.js";
import { hasMovingCamera } from "../../plan/model/options.js";
import {
  hasFrameRate,
  secondsPerFrame,
  type Settings,
  withoutSmoothing,
} from "../options/settings.js";
import { toTimeOptions } from "../options/stage-options.js";
import type { Subject } from "./subject.js";

/** The longest that a film lasts, with its holds. */
const MAX_SECONDS = 20;
/** The usual frame rate of a film that skips ticks. */
const SMOOTH_FPS = 25;
/** A film with too few frames for this rate is made shorter, so as not to look choppy. */
const MIN_FPS = 10;
/** But it is not shortened to less than this, unless its frames would then last too long. */
const SHORT_FILM_SECONDS = 3;
const MAX_FRAME_SECONDS = 0.5;

const HUGE_SECONDS = 10;
const MIN_GROWTH_SECONDS = SHORT_FILM_SECONDS + 1;
const MAX_GROWTH_SECONDS = 10;
/** Growth must average a few ticks a frame, or it could not be seen to speed up. */
const GROWTH_TICKS_PER_SECOND = 60;
/** Any other film that skips ticks lasts this long. */
const USUAL_SECONDS = 12;
/** With more than `LONG_RUN_TICKS`, it lasts this long. */
const LONG_RUN_SECONDS = 15;
const LONG_RUN_TICKS = 2000;

/**
 * Each pair is a number of ticks, and the seconds that each is shown for if there are at most that
 * many. With more ticks than the last pair has, some are skipped.
 */
// prettier-ignore
const INTERVALS = {
  loop: [[2, 0.5], [4, 0.3], [8, 0.2], [16, 0.14], [60, 0.1], [150, 0.06], [400, 0.04]],
  other: [[24, 0.2], [60, 0.14], [120, 0.1], [200, 0.07], [330, 0.05]],
} as const;

/** How many seconds a film pauses on its first frame and on its last, by what it shows. */
const HOLDS: Partial<Record<Subject["kind"], Settings>> = {
  settling: { holdFirst: 1, hold: 2 },
  death: { holdFirst: 1, hold: 0.6 },
  growth: { holdFirst: 0.5, hold: 1.5 },
  opening: { holdFirst: 0.5, hold: 1 },
  huge: { hold: 1 },
};

/** `settings` must already have the camera and the ticks, of which there are `tickCount`. */
export function choosePacing(
  { kind }: Subject,
  tickCount: number,
  settings: Settings,
  maxFrames: number,
): Settings {
  const { seamless, camera, shots, every, duration } = settings;
  const cameraMoves = !seamless && hasMovingCamera({ camera: shots ?? camera });
  const areShotsTimed = shots?.some(({ seconds }) => seconds !== undefined);
  if ((tickCount === 1 && !cameraMoves) || areShotsTimed) return {};
  // A duration that was given is the whole film's, so no hold is added to it.
  if (duration) {
    const canLowerRate = maxFrames < Infinity && !hasFrameRate(settings) && !every;
    if (!canLowerRate) return {};
    return { fps: frameRateOf(Math.min(maxFrames, SMOOTH_FPS * duration), duration) };
  }

  const holds = seamless ? {} : HOLDS[kind];
  const { hold = 0, holdFirst = 0 } = { ...holds, ...settings };
  const secondsLeft = MAX_SECONDS - hold - holdFirst;
  // A user whose holds leave no time for the film must want a longer one.
  const maxSeconds = secondsLeft >= 1 ? secondsLeft : MAX_SECONDS;
  const shownTicks = Math.ceil(tickCount / (every ?? 1));
  if (hasFrameRate(settings))
    return { ...holds, ...fitToGivenRate(shownTicks, maxSeconds, maxFrames, settings) };

  // The first choice is a frame for every tick.
  const intervals = INTERVALS[seamless ? "loop" : "other"];
  const usualInterval = intervals.find(([maxTicks]) => shownTicks <= maxTicks)?.[1];
  const maxInterval = LIMITS.frameSeconds - Math.max(hold, holdFirst);
  const interval = floorToHundredths(
    Math.min(usualInterval ?? 1 / SMOOTH_FPS, maxSeconds / shownTicks, maxInterval),
  );
  // Whoever gives --every wants to see each of those ticks, however many they are.
  const wantsEveryTick = usualInterval !== undefined || every !== undefined;
  const canShowEveryTick = shownTicks <= maxFrames && interval >= 1 / LIMITS.gifFramesPerSecond;
  if (wantsEveryTick && canShowEveryTick && !cameraMoves) return { ...holds, interval };

  // Otherwise a length of time is chosen, and as many frames as will fit in it.
  const secondsForEveryTick = usualInterval && usualInterval * shownTicks;
  const seconds = Math.min(maxSeconds, chooseSeconds(kind, tickCount, secondsForEveryTick));
  const frames = clamp(
    Math.floor(SMOOTH_FPS * seconds),
    1,
    Math.min(maxFrames, cameraMoves ? Infinity : shownTicks),
  );
  const step = seamless && !every && findLoopStep(tickCount, frames);
  if (step) {
    const secondsPerStep = Math.min(MAX_FRAME_SECONDS, (seconds * step) / tickCount);
    return { every: step, interval: floorToHundredths(secondsPerStep) };
  }
  // Given a duration and no frame rate, the planner chooses the rate. It then takes equal steps,
  // and under a following camera, which growth gets, it starts slowly and speeds up. That is best,
  // but it may add frames. So under a limit on frames it is done only for growth, or if --every has
  // fixed the step. Otherwise the rate is given too, which fixes the number of frames.
  const speedsUp = kind === "growth" && frames >= SMOOTH_FPS * SHORT_FILM_SECONDS;
  if (!seamless && (maxFrames === Infinity || speedsUp || every))
    return { ...holds, duration: floorToHundredths(frames / SMOOTH_FPS) };

  const shortened = Math.max(
    frames / MIN_FPS,
    Math.min(frames * MAX_FRAME_SECONDS, SHORT_FILM_SECONDS),
  );
  const filmSeconds = floorToHundredths(Math.min(seconds, shortened));
  return { ...holds, duration: filmSeconds, fps: frameRateOf(frames, filmSeconds) };
}

/** A smooth film is as long as it would be otherwise. Only its frame rate gives way to a budget. */
export function chooseSmoothPacing(
  subject: Subject,
  tickCount: number,
  settings: Settings,
  maxFrames: number,
): Settings {
  const { fps: _, ...chosen } = choosePacing(
    subject,
    tickCount,
    withoutSmoothing(settings),
    Infinity,
  );
  const { pace, smooth, every, timing } = toTimeOptions({ ...chosen, ...settings });
  const seconds = pace?.duration ?? Math.ceil(tickCount / every) * smooth!.secondsPerStep;
  if (seconds / timing.secondsPerFrame <= maxFrames) return chosen;
  return { ...chosen, fps: frameRateOf(maxFrames, seconds) };
}

/**
 * Chooses the ticks that go on a sheet of at most `frames` pictures. A sheet has no speed, and no
 * tick should be on it twice, so it takes equal steps. If `canAddTicks`, because the user did not
 * give them, a few more may be covered to fill it. The result is undefined if the user has set a
 * pace, or the camera needs one.
 */
export function chooseSheetSteps(
  tickCount: number,
  settings: Settings,
  frames: number,
  canAddTicks: boolean,
): Settings | undefined {
  const { seamless, every, duration, camera, shots } = settings;
  if (seamless || every || duration || hasFrameRate(settings) || camera === "zoom-out" || shots)
    return undefined;
  if (tickCount <= frames) return {};
  // With a duration the planner spreads its frames from the first tick to the very last. It never
  // goes above a GIF's highest rate, so this duration holds it to `frames` of them.
  if (!canAddTicks) return { every: 1, duration: frames / LIMITS.gifFramesPerSecond };
  const step = Math.ceil((tickCount - 1) / Math.max(1, frames - 1));
  return { every: step, ticks: step * (frames - 1) + 1 };
}

/** At the user's frame rate, chooses a duration if the ticks would take too long without one. */
function fitToGivenRate(
  shownTicks: number,
  maxSeconds: number,
  maxFrames: number,
  settings: Settings,
): Settings {
  const { every, seamless, camera } = settings;
  // The ticks, the step and the rate together leave nothing to choose.
  if (every && !seamless) return {};
  const interval = secondsPerFrame(settings);
  const frames = clamp(Math.floor(maxSeconds / interval), 1, maxFrames);
  if (shownTicks <= frames && camera !== "zoom-out") return {};
  const seconds = floorToHundredths(frames * interval);
  return { duration: Math.max(1 / LIMITS.gifFramesPerSecond, seconds) };
}

/** `secondsForEveryTick` is undefined if there are too many ticks to show them all. */
function chooseSeconds(
  kind: Subject["kind"],
  tickCount: number,
  secondsForEveryTick: number | undefined,
): number {
  if (kind === "huge") return HUGE_SECONDS;
  if (kind === "growth") {
    const seconds = Math.round(tickCount / GROWTH_TICKS_PER_SECOND);
    return clamp(seconds, MIN_GROWTH_SECONDS, MAX_GROWTH_SECONDS);
  }
  return secondsForEveryTick ?? (tickCount > LONG_RUN_TICKS ? LONG_RUN_SECONDS : USUAL_SECONDS);
}

/**
 * Finds a step that divides a loop's period into at most `frames`, and at least half as many. The
 * step is odd, which keeps blinkers blinking.
 */
function findLoopStep(period: number, frames: number): number | undefined {
  const minStep = Math.ceil(period / frames);
  const maxStep = Math.min((2 * period) / frames, minStep + LIMITS.frames);
  for (let step = minStep; step <= maxStep; step++) {
    if (period % step === 0 && step % 2 === 1) return step;
  }
  return undefined;
}

function frameRateOf(frames: number, seconds: number): number {
  return clamp(Math.round((100 * frames) / seconds) / 100, 0.01, LIMITS.gifFramesPerSecond);
}

/** The small addition is for rounding errors: 0.29 * 100 is just under 29. */
function floorToHundredths(seconds: number): number {
  return Math.floor(seconds * 100 + 1e-6) / 100;
}
