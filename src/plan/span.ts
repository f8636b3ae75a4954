import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { grouped } from "../core/text.js";

/** A run covers `length` generations from `first`, and shows each `every`-th of them. */
export interface Span {
  first: number;
  length: number;
  every: number;
}

export function shotCount({ length, every }: Span): number {
  return Math.ceil(length / every);
}

export function lastOf({ first, length }: Span): number {
  return first + length - 1;
}

/** A still is one frame however many generations lead up to it, so it has no limit on frames. */
export function checkSpan(span: Span, isStill: boolean): void {
  const lastTick = lastOf(span) + 1;
  if (lastTick > LIMITS.ticks) {
    const problem = `the run ends at tick ${grouped(lastTick)}, over the limit of ${grouped(LIMITS.ticks)} ticks`;
    throw new LifeError("limit", problem, "Use a smaller --from or --ticks.");
  }
  const frames = shotCount(span);
  if (frames > LIMITS.frames && !isStill) {
    const problem = `the run has ${grouped(frames)} frames, over the limit of ${grouped(LIMITS.frames)} frames`;
    const every = Math.ceil(span.length / LIMITS.frames);
    throw new LifeError("limit", problem, `Use fewer --ticks, or --every ${every} or more.`);
  }
}
