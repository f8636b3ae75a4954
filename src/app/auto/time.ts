// Which ticks --auto covers: one cycle, or a stretch.
import { lcm } from "../../core/arithmetic.js";
import { DEFAULT_LENGTH } from "../../plan/time/range.js";
import { hasFrameRate, secondsPerFrame, type Settings } from "../options/settings.js";
import { toTimeOptions } from "../options/stage-options.js";
import type { Subject } from "./subject.js";

/** The seconds that a stretch gets when only its ticks can keep it short. */
const CUT_SECONDS = 16;

/** With a `longest`, in generations, it is a stretch of at most that. */
export function timeFor(
  { kind, length, cycle }: Subject,
  fillsEmptySpace: boolean,
  given: Settings,
  longest: number | undefined,
): Settings {
  const { ticks, seamless, camera, shots = [], every, duration, from = 1 } = given;
  const travels = camera === "zoom-out" || shots.length > 1;
  if (seamless) return {};
  if (kind === "loop" && seamless !== false && !ticks && !travels && !longest) {
    // What comes before the loop is left out on purpose, which `from` says.
    return { seamless: true, ...(cycle!.hasStory && { from: cycle!.settlesAt + 1 }) };
  }
  // A step and a rate leave only the ticks or the duration to choose.
  const isStrict = every !== undefined && hasFrameRate(given);
  if (isStrict && duration) return {};
  if (kind === "still") return ticks || travels ? {} : { ticks: 1 };

  // Under B0 every other generation may be a negative, and the picture would flash.
  const step = fillsEmptySpace && !hasFrameRate(given) && !duration ? { every: 2 } : {};
  if (ticks || shots.at(-1)?.generation !== undefined) return step;
  const wanted = from > 1 ? Math.max(length - from + 1, DEFAULT_LENGTH) : length;
  const reached = Math.max(...shots.map(({ generation = 0 }) => generation + 2 - from));
  const most = isStrict ? every * Math.ceil(CUT_SECONDS / secondsPerFrame(given)) : Infinity;
  return { ...step, ticks: Math.max(reached, Math.min(wanted, most, longest ?? Infinity)) };
}

/** How many ticks the settings cover. */
export function tickCountOf({ length, cycle }: Subject, settings: Settings): number {
  const covered = toTimeOptions(settings).length;
  if (covered === "loop") return lcm(cycle?.period ?? length, settings.every ?? 1);
  if (covered === "until settled" && cycle) return cycle.settlesAt + cycle.period + 1;
  return typeof covered === "number" ? covered : length;
}
