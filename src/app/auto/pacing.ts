// How fast --auto plays a film, and which of its ticks it leaves out.
import { clamp } from "../../core/arithmetic.js";
import { LIMITS } from "../../core/limits.js";
import { hasMovingCamera } from "../../plan/model/options.js";
import { hasFrameRate, secondsPerFrame, type Settings } from "../options/settings.js";
import type { Subject } from "./subject.js";

const MAX_SECONDS = 20;
/** Frames a second: the usual rate, and the least that a film is shortened to keep. */
const [SMOOTH, CHOPPY] = [25, 10];
/** No film is shortened to fewer seconds than this, unless a frame would last longer than that. */
const [SHORT_FILM, SLOW_FRAME] = [3, 0.5];

/** Up to so many ticks, each is shown for so many seconds. With more, some are skipped. */
// prettier-ignore
const INTERVALS = {
  loop: [[2, 0.5], [4, 0.3], [8, 0.2], [16, 0.14], [60, 0.1], [150, 0.06], [400, 0.04]],
  stretch: [[24, 0.2], [60, 0.14], [120, 0.1], [200, 0.07], [330, 0.05]],
} as const;

const HOLDS: Partial<Record<Subject["kind"], Settings>> = {
  story: { holdFirst: 1, hold: 2 },
  death: { holdFirst: 1, hold: 0.6 },
  growth: { holdFirst: 0.5, hold: 1.5 },
  opening: { holdFirst: 0.5, hold: 1 },
  huge: { hold: 1 },
};

/** `settings` has the camera and the ticks, of which there are `count`. */
export function pacingFor(
  { kind }: Subject,
  count: number,
  settings: Settings,
  maxFrames: number,
): Settings {
  const { seamless, camera, shots, every, duration } = settings;
  const isMoving = !seamless && hasMovingCamera({ camera: shots ?? camera });
  if ((count === 1 && !isMoving) || shots?.some(({ seconds }) => seconds !== undefined)) return {};
  // A duration that was given is the whole film's, so no hold is added to it.
  if (duration) {
    const canThin = maxFrames < Infinity && !hasFrameRate(settings) && !every;
    return canThin ? { fps: rateOf(Math.min(maxFrames, SMOOTH * duration), duration) } : {};
  }

  const holds = seamless ? {} : HOLDS[kind];
  const { hold = 0, holdFirst = 0 } = { ...holds, ...settings };
  const left = MAX_SECONDS - hold - holdFirst;
  // Holds that leave no time for the film ask for a longer one.
  const room = left >= 1 ? left : MAX_SECONDS;
  const shown = Math.ceil(count / (every ?? 1));
  if (hasFrameRate(settings)) return { ...holds, ...atGivenRate(shown, room, maxFrames, settings) };

  const usual = INTERVALS[seamless ? "loop" : "stretch"].find(([most]) => shown <= most)?.[1];
  const beforeLimit = LIMITS.frameSeconds - Math.max(hold, holdFirst);
  const interval = inHundredths(Math.min(usual ?? 1 / SMOOTH, room / shown, beforeLimit));
  // Whoever gives --every wants to see each of those ticks.
  const showsAll =
    (usual ?? every) && shown <= maxFrames && interval >= 1 / LIMITS.gifFramesPerSecond;
  if (showsAll && !isMoving) return { ...holds, interval };

  const seconds = Math.min(room, secondsFor(kind, count, usual && usual * shown));
  const frames = clamp(
    Math.floor(SMOOTH * seconds),
    1,
    Math.min(maxFrames, isMoving ? Infinity : shown),
  );
  const step = seamless && !every && evenStepOf(count, frames);
  if (step)
    return { every: step, interval: inHundredths(Math.min(SLOW_FRAME, (seconds * step) / count)) };
  // Left to choose the rate, the planner takes equal steps, and speeds up what it follows.
  const speedsUp = kind === "growth" && frames >= SMOOTH * SHORT_FILM;
  if (!seamless && (maxFrames === Infinity || speedsUp || every))
    return { ...holds, duration: inHundredths(frames / SMOOTH) };
  const shortened = Math.max(frames / CHOPPY, Math.min(frames * SLOW_FRAME, SHORT_FILM));
  const lasts = inHundredths(Math.min(seconds, shortened));
  return { ...holds, duration: lasts, fps: rateOf(frames, lasts) };
}

/**
 * A sheet has no speed, and no tick should be on it twice, so it takes equal steps. Undefined if the
 * user has set a pace, or the camera needs one. A few more ticks may fill the sheet, unless the user gave them.
 */
export function sheetStepsFor(
  count: number,
  settings: Settings,
  frames: number,
  areTicksChosen: boolean,
): Settings | undefined {
  const { seamless, every, duration, camera, shots } = settings;
  if (seamless || every || duration || hasFrameRate(settings) || camera === "zoom-out" || shots)
    return undefined;
  if (count <= frames) return {};
  // A time this short allows no more frames, and with it the planner keeps the last tick.
  if (!areTicksChosen) return { every: 1, duration: frames / LIMITS.gifFramesPerSecond };
  const step = Math.ceil((count - 1) / Math.max(1, frames - 1));
  return { every: step, ticks: step * (frames - 1) + 1 };
}

function atGivenRate(shown: number, room: number, maxFrames: number, settings: Settings): Settings {
  const { every, seamless, camera } = settings;
  const interval = secondsPerFrame(settings);
  const frames = clamp(Math.floor(room / interval), 1, maxFrames);
  // The ticks, the step and the rate leave nothing to choose.
  if ((every && !seamless) || (shown <= frames && camera !== "zoom-out")) return {};
  return { duration: Math.max(1 / LIMITS.gifFramesPerSecond, inHundredths(frames * interval)) };
}

/** `unhurried` is the time that it takes to show each tick, if there are few enough. */
function secondsFor(kind: Subject["kind"], count: number, unhurried: number | undefined): number {
  if (kind === "huge") return 10;
  // Growth must average a few ticks a frame, or it could not be seen to speed up.
  if (kind === "growth") return clamp(Math.round(count / 60), SHORT_FILM + 1, 10);
  return unhurried ?? (count > 2000 ? 15 : 12);
}

/** A step that shares out a period into nearly `frames`. It is odd, which keeps blinkers blinking. */
function evenStepOf(period: number, frames: number): number | undefined {
  const least = Math.ceil(period / frames);
  for (let step = least; step <= Math.min((2 * period) / frames, least + LIMITS.frames); step++) {
    if (period % step === 0 && step % 2 === 1) return step;
  }
  return undefined;
}

function rateOf(frames: number, seconds: number): number {
  return clamp(Math.round((100 * frames) / seconds) / 100, 0.01, LIMITS.gifFramesPerSecond);
}

/** Rounded down, but not for the last bit of a product. */
function inHundredths(seconds: number): number {
  return Math.floor(seconds * 100 + 1e-6) / 100;
}
