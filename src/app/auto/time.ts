// Chooses which ticks --auto covers: one cycle of a loop, or a range.
import { lcm } from "../../core/arithmetic.js";
import { hasMovingCamera } from "../../plan/model/options.js";
import { DEFAULT_LENGTH } from "../../plan/time/range.js";
import { hasFrameRate, secondsPerFrame, type Settings } from "../options/settings.js";
import { toTimeOptions } from "../options/stage-options.js";
import type { Subject } from "./subject.js";

/** When the user has fixed the speed, only fewer ticks can keep a film short. It gets this long. */
const SECONDS_AT_FIXED_SPEED = 16;

/**
 * `flashes` says that the rule fills empty space, as B0 does. If there is a `maxTicks`, the choice
 * is a range of at most that many, and never a loop.
 */
export function chooseTicks(
  { kind, length, cycle }: Subject,
  flashes: boolean,
  given: Settings,
  maxTicks: number | undefined,
): Settings {
  const { ticks, seamless, camera, shots = [], every, duration, from = 1 } = given;
  const cameraMoves = camera === "zoom-out" || hasMovingCamera({ camera: shots });
  if (seamless) return {};
  if (kind === "loop" && seamless !== false && !ticks && !cameraMoves && !maxTicks) {
    // What comes before the loop is left out on purpose, and giving `from` says so.
    const { changesBeforeRepeating, settlesAt } = cycle!;
    return changesBeforeRepeating ? { seamless: true, from: settlesAt + 1 } : { seamless: true };
  }
  // With both a step and a frame rate, the duration and the ticks each follow from the other.
  const isSpeedFixed = every !== undefined && hasFrameRate(given);
  if (isSpeedFixed && duration) return {};
  if (kind === "still") return ticks || cameraMoves ? {} : { ticks: 1 };

  // Under B0 every other generation may be a negative, and the picture would flash.
  const step = flashes && !hasFrameRate(given) && !duration ? { every: 2 } : {};
  if (ticks || shots.at(-1)?.generation !== undefined) return step;
  const wanted = from > 1 ? Math.max(length - from + 1, DEFAULT_LENGTH) : length;
  const toReachShots = Math.max(...shots.map(({ generation = 0 }) => generation + 2 - from));
  const maxAtSpeed = isSpeedFixed
    ? every * Math.ceil(SECONDS_AT_FIXED_SPEED / secondsPerFrame(given))
    : Infinity;
  const allowed = Math.min(wanted, maxAtSpeed, maxTicks ?? Infinity);
  return { ...step, ticks: Math.max(toReachShots, allowed) };
}

/** Counts the ticks that the settings cover, including any that are skipped. */
export function countTicks({ length, cycle }: Subject, settings: Settings): number {
  const covered = toTimeOptions(settings).length;
  if (covered === "loop")
    return lcm(cycle?.period ?? length, settings.every ?? 1) * (settings.cycles ?? 1);
  if (covered === "until settled" && cycle) return cycle.settlesAt + cycle.period + 1;
  return typeof covered === "number" ? covered : length;
}
