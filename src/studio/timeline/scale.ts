// Where a film's frames lie along the timeline, whose width is the film's length in seconds.
import type { FilmInfo } from "../../app/viewer/types.js";
import { frameAtTime, secondsOf } from "../project/time.js";

/** All the tracks line up with this element. */
export const rulerElement: { current: HTMLDivElement | null } = { current: null };

/** Gives where a frame starts, as a CSS length. It may be the frame after the last. */
export function placeOf(film: FilmInfo, frame: number): string {
  return `${(100 * (film.times[frame] ?? secondsOf(film))) / secondsOf(film)}%`;
}

/** `x` is measured from the left of the window. */
export function frameAtX(film: FilmInfo, x: number): number {
  const { left, width } = rulerElement.current!.getBoundingClientRect();
  return frameAtTime(film, ((x - left) / width) * secondsOf(film));
}

export function formatSeconds(seconds: number): string {
  return `${seconds.toFixed(1)} s`;
}
