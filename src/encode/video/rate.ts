// A video has one steady rate, which every player and site takes. A held frame is repeated.
import type { Timing } from "../../plan/model/plan.js";
import { createDelayRounder } from "../../render/film/film.js";

/** A hold may be off by this many seconds, or by this share of a frame if that is more. */
const SLACK = 0.02;

/** The film's own rate, or the least multiple of it that keeps the holds. */
export function chooseVideoRate({ secondsPerFrame, holdFirst, hold }: Timing) {
  const slack = SLACK * Math.max(1, secondsPerFrame);
  const keeps = (rate: number, seconds: number) =>
    Math.abs(Math.round(seconds * rate) / rate - seconds) <= slack;
  for (let multiple = 1; ; multiple++) {
    const rate = multiple / secondsPerFrame;
    if (!keeps(rate, holdFirst) || !keeps(rate, holdFirst + hold)) continue;
    // Rounded once, so that a hold of half a frame cannot make the others uneven.
    const lead = Math.round(holdFirst * rate) / rate - holdFirst;
    const delayOf = createDelayRounder(rate);
    return {
      rate,
      repeatsOf: ({ endsAt }: { endsAt: number }) => delayOf({ endsAt: endsAt + lead }),
    };
  }
}
