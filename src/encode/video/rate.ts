// Chooses a video's frame rate. A constant rate is what every player and site accepts, so a frame
// that is held is repeated. For example, a film at 10 frames a second whose last frame is held for
// 0.25 s more becomes a video at 20, in which each frame comes twice and the last seven times.
import type { Timing } from "../../plan/model/plan.js";
import { createDelayRounder } from "../../render/film/film.js";

/** A hold may be wrong by this many seconds, or by this fraction of a frame if that is more. */
const HOLD_TOLERANCE = 0.02;

export interface VideoRate {
  /** In frames a second. */
  rate: number;
  /** Gives how many times to write a frame of the film. Call it once for each frame, in order. */
  countRepeats: (frame: { endsAt: number }) => number;
}

/** Chooses the lowest multiple of the film's own rate at which the holds are near enough right. */
export function chooseVideoRate({ secondsPerFrame, holdFirst, hold }: Timing): VideoRate {
  const tolerance = HOLD_TOLERANCE * Math.max(1, secondsPerFrame);
  const canShow = (rate: number, seconds: number) =>
    Math.abs(Math.round(seconds * rate) / rate - seconds) <= tolerance;
  for (let multiple = 1; ; multiple++) {
    const rate = multiple / secondsPerFrame;
    if (!canShow(rate, holdFirst) || !canShow(rate, holdFirst + hold)) continue;
    // The first hold is rounded once, and every frame is shifted by the error. Otherwise a hold of
    // half a frame would leave all later frames on a rounding boundary, and make them uneven.
    const shift = Math.round(holdFirst * rate) / rate - holdFirst;
    const nextDelay = createDelayRounder(rate);
    return { rate, countRepeats: ({ endsAt }) => nextDelay({ endsAt: endsAt + shift }) };
  }
}
