import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";

/**
 * The generations of a run. It covers `length` generations from `first`, and shows each `every`-th
 * of them. So `{ first: 10, length: 8, every: 3 }` covers 10 to 17, and shows 10, 13 and 16.
 */
export interface Span {
  first: number;
  length: number;
  every: number;
  /** The generation of each frame, which overrides `every`. It may repeat a generation. */
  shown?: number[];
  /**
   * It is present under --smooth, where `shown` has the generation nearest to each frame's time.
   */
  smooth?: {
    /**
     * How many generations each frame's time lies after that one. It is kept apart to stay exact.
     */
    offsets: number[];
    /** Only generations that are a multiple of this apart are blended. */
    unit: number;
  };
}

export function frameCount({ length, every, shown }: Span): number {
  return shown?.length ?? Math.ceil(length / every);
}

export function generationAt({ first, every, shown }: Span, frame: number): number {
  return shown?.[frame] ?? first + frame * every;
}

/**
 * A frame's time, in generations. Only under --smooth can it differ from the frame's generation.
 */
export function timeAt(span: Span, frame: number): number {
  return generationAt(span, frame) + (span.smooth?.offsets[frame] ?? 0);
}

/** The last generation that the span covers, which need not be one that it shows. */
export function lastGenerationOf({ first, length }: Span): number {
  return first + length - 1;
}

export function checkTickLimit({ first, length }: Span): void {
  if (first < LIMITS.ticks && length <= LIMITS.ticks) return;
  const what = first < LIMITS.ticks ? "covers more than" : "starts past";
  const problem = `the run ${what} the limit of 2^52 (${withCommas(LIMITS.ticks)}) ticks`;
  throw new LifeError("limit", problem, "Use a smaller --from or --ticks.");
}

export function checkFrameLimit(span: Span): void {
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
