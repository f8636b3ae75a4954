// Converts between a film's frames, its ticks and its seconds.
import type { FilmInfo } from "../../app/viewer/types.js";
import { clamp } from "../../core/arithmetic.js";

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
  return findFrame(film, (frame) => film.times[frame + 1]! > seconds);
}

/** Gives the first frame that shows this tick or a later one, or else the last frame. */
export function frameAtTick(film: FilmInfo, tick: number): number {
  return findFrame(film, (frame) => film.ticks[frame]! >= tick);
}

/** Whether the frame before shows the same tick, so that a tick cannot name this frame. */
export function isTickRepeated({ ticks }: FilmInfo, frame: number): boolean {
  return ticks[frame - 1] === ticks[frame];
}

/** No film has more than a frame in each millisecond. */
export function roundSeconds(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}

/** Finds by bisection the first frame of which `isReached` is true, or else the last. */
function findFrame(film: FilmInfo, isReached: (frame: number) => boolean): number {
  let [low, high] = [0, lastFrameOf(film)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isReached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
