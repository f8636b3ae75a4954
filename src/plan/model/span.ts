import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";

/** A run covers `length` generations from `first`, and shows each `every`-th of them. */
export interface Span {
  first: number;
  length: number;
  every: number;
  /** In place of that, the generation of each shot. One may be shown several times in a row. */
  shown?: number[];
}

export function frameCount({ length, every, shown }: Span): number {
  return shown?.length ?? Math.ceil(length / every);
}

export function generationAt({ first, every, shown }: Span, shot: number): number {
  return shown?.[shot] ?? first + shot * every;
}

export function lastGenerationOf({ first, length }: Span): number {
  return first + length - 1;
}

export function checkTicks({ first, length }: Span): void {
  if (first < LIMITS.ticks && length <= LIMITS.ticks) return;
  const what = first < LIMITS.ticks ? "covers more than" : "starts past";
  const problem = `the run ${what} the limit of 2^52 (${withCommas(LIMITS.ticks)}) ticks`;
  throw new LifeError("limit", problem, "Use a smaller --from or --ticks.");
}

export function checkFrames(span: Span): void {
  const every = Math.ceil(span.length / LIMITS.frames);
  checkFrameCount(
    frameCount(span),
    `Use fewer --ticks, --every ${every} or more, or a --duration.`,
  );
}

export function checkFrameCount(frames: number, remedy: string): void {
  if (frames <= LIMITS.frames) return;
  const problem = `the run has ${withCommas(frames)} frames, over the limit of ${withCommas(LIMITS.frames)} frames`;
  throw new LifeError("limit", problem, remedy);
}
