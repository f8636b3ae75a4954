// Converts between a film's frames, its ticks and its seconds.
import type { FilmInfo } from "../../app/viewer/types.js";
import { clamp, findFirst } from "../../core/arithmetic.js";
import { DEFAULT_FRAMES_PER_SECOND } from "../../plan/time/pace.js";

export function lastFrameOf({ ticks }: FilmInfo): number {
  return ticks.length - 1;
}

export function secondsOf({ times }: FilmInfo): number {
  return times.at(-1)!;
}

/** Gives the film's length as --duration counts it, which is without the holds. */
export function durationOf(film: FilmInfo): number {
  const { hold = 0, holdFirst = 0 } = film.options;
  return roundSeconds(secondsOf(film) - hold - holdFirst);
}

/** Gives when a frame starts, as a shot's time counts it. */
export function shotTimeOf(film: FilmInfo, frame: number): number {
  const seconds = roundSeconds(film.times[frame]! - (film.options.holdFirst ?? 0));
  return clamp(seconds, 0, film.options.duration ?? durationOf(film));
}

export function frameAtTime(film: FilmInfo, seconds: number): number {
  return findFirst(lastFrameOf(film), (frame) => film.times[frame + 1]! > seconds);
}

/** Gives the first frame that shows this tick or a later one, or else the last frame. */
export function frameAtTick(film: FilmInfo, tick: number): number {
  return findFirst(lastFrameOf(film), (frame) => film.ticks[frame]! >= tick);
}

/** Whether some tick is in several frames, and so cannot name one of them. */
export function repeatsTicks({ ticks }: FilmInfo): boolean {
  return ticks.some((tick, frame) => tick === ticks[frame - 1]);
}

/** Gives the --duration that the film has, or that its camera implies. */
export function findPacedDuration(film: FilmInfo): number | undefined {
  const { duration, camera, shots = [] } = film.options;
  const hasTimedShot = shots.some((shot) => typeof shot === "object" && shot.time !== undefined);
  return duration ?? (camera === "zoom-out" || hasTimedShot ? durationOf(film) : undefined);
}

/**
 * A tick stays with the action when the pace changes, so shots and notes are timed by ticks. But a
 * film that has few ticks for its duration is timed in seconds, since its ticks are repeated as
 * soon as its camera moves.
 */
export function isTimedInSeconds(film: FilmInfo): boolean {
  const duration = findPacedDuration(film);
  if (duration === undefined) return false;
  return repeatsTicks(film) || film.covers.ticks < duration * DEFAULT_FRAMES_PER_SECOND;
}

/** No film has more than a frame in each millisecond. */
export function roundSeconds(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}
