// How fast --auto plays a film, and which ticks it leaves out.
import { clamped } from "../../core/arithmetic.js";
import { LIMITS } from "../../core/limits.js";
import { secondsAFrame } from "../options/playback.js";
import type { Settings } from "../options/settings.js";
import type { Subject } from "./subject.js";

const MOST_SECONDS = 20;
/** The seconds that a tick is shown for, by how many there are at most. With more, some are skipped. */
const LOOP_INTERVALS = [
  [2, 0.5],
  [4, 0.3],
  [8, 0.2],
  [16, 0.14],
  [60, 0.1],
  [150, 0.06],
  [400, 0.04],
] as const;
const STRETCH_INTERVALS = [
  [24, 0.2],
  [60, 0.14],
  [120, 0.1],
  [200, 0.07],
  [330, 0.05],
] as const;
/** Frames a second: the usual rate, and the one that a film is shortened to keep. */
const [SMOOTH, CHOPPY] = [25, 10];
/** A film that speeds up needs this many frames to do so. */
const FRAMES_TO_SPEED_UP = 75;

const HOLDS: Partial<Record<Subject["kind"], Settings>> = {
  story: { holdFirst: 1, hold: 2 },
  growth: { holdFirst: 0.5, hold: 1.5 },
  opening: { holdFirst: 0.5, hold: 1 },
  huge: { hold: 1 },
};

/** `settings` has the ticks and the camera, and `count` is the number of ticks that they cover. */
export function pacingFor(
  { kind }: Subject,
  count: number,
  settings: Settings,
  mostFrames: number,
): Settings {
  const { seamless, camera, shots = [], every } = settings;
  if (count === 1 && camera !== "zoom-out") return {};
  const hasRate = (settings.fps ?? settings.interval) !== undefined;
  if (settings.duration ?? shots.some(({ seconds }) => seconds !== undefined)) {
    const { duration } = settings;
    const isOver = duration && !hasRate && !every && mostFrames < LIMITS.framesASecond * duration;
    return isOver ? { fps: rateOf(Math.min(mostFrames, SMOOTH * duration), duration) } : {};
  }

  const holds = seamless ? {} : HOLDS[kind];
  const { hold = 0, holdFirst = 0 } = { ...holds, ...settings };
  const room = Math.max(1, MOST_SECONDS - hold - holdFirst);
  const shown = Math.ceil(count / (every ?? 1));
  if (hasRate) {
    const interval = secondsAFrame(settings);
    const frames = clamped(Math.floor(room / interval), 1, mostFrames);
    // With --every too, nothing is left to choose.
    if ((shown <= frames && camera !== "zoom-out") || (every && !seamless)) return { ...holds };
    return { ...holds, duration: inHundredths(frames * interval) };
  }

  const isMoving = !seamless && (camera === "follow" || camera === "zoom-out" || shots.length > 1);
  const usual = (seamless ? LOOP_INTERVALS : STRETCH_INTERVALS).find(
    ([most]) => shown <= most,
  )?.[1];
  const seconds = Math.min(room, secondsFor(kind, count, usual && usual * shown));
  // A user who gives --every wants to see each of those ticks.
  const interval = inHundredths(Math.min(usual ?? 1 / SMOOTH, room / shown));
  const showsEach = usual !== undefined || every !== undefined;
  if (showsEach && !isMoving && shown <= mostFrames && interval >= 1 / LIMITS.framesASecond)
    return { ...holds, interval };

  const frames = Math.min(mostFrames, Math.floor(SMOOTH * seconds), isMoving ? Infinity : shown);
  if (seamless && !every) {
    const step = evenStep(count, frames);
    if (step)
      return {
        every: step,
        interval: inHundredths(clamped((seconds * step) / count, 1 / SMOOTH, 0.5)),
      };
  }
  const isSmooth = mostFrames === Infinity || (kind === "growth" && frames >= FRAMES_TO_SPEED_UP);
  if (isSmooth && !seamless) return { ...holds, duration: inHundredths(frames / SMOOTH) };
  if (every && !seamless)
    return { ...holds, duration: inHundredths(Math.max(1, frames / 2) / SMOOTH) };
  const duration = inHundredths(
    Math.min(seconds, Math.max(frames / CHOPPY, Math.min(frames / 2, 3))),
  );
  return { ...holds, duration, fps: rateOf(frames, duration) };
}

/** `unhurried` is the time that it takes to show each tick, if there are few enough. */
function secondsFor(kind: Subject["kind"], count: number, unhurried: number | undefined): number {
  if (kind === "huge") return 10;
  if (kind === "growth") return clamped(Math.round(count / 100), 5, 10);
  return unhurried ?? (count > 2000 ? 15 : 12);
}

/** A step that shares out a period into nearly `frames`. It is odd, which keeps blinkers blinking. */
function evenStep(period: number, frames: number): number | undefined {
  for (let step = Math.ceil(period / frames); step <= (2 * period) / frames; step++) {
    if (period % step === 0 && step % 2 === 1) return step;
  }
  return undefined;
}

function rateOf(frames: number, seconds: number): number {
  return clamped(Math.round((100 * frames) / seconds) / 100, 0.01, LIMITS.framesASecond);
}

/** Rounded down, but not for the last bit of a product. */
function inHundredths(seconds: number): number {
  return Math.floor(seconds * 100 + 1e-6) / 100;
}
