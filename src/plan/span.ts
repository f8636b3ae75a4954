import { type Fate, fateOf } from "../analysis/fate.js";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import { grouped } from "../core/text.js";
import type { Universe } from "../engine/engines.js";
import type { Pattern } from "../formats/reader/reader.js";
import type { Settings } from "../app/options/settings.js";
import { frameCount, type Span } from "./plan.js";

const DEFAULT_TICKS = 70;

export async function spanOf(
  pattern: Pattern,
  universe: Universe,
  settings: Settings,
  pacer: Pacer,
): Promise<Span> {
  const { ticks = DEFAULT_TICKS, from = 1, every = 1, limit } = settings;
  const first = from - 1;
  if (ticks !== "auto") return { first, length: ticks, every };

  const fate = await fateOf(universe, pattern.grid, limit, pacer);
  if (fate.kind === "unknown") throw nothingRepeats(fate, "Give --ticks a number");
  const oneCycle = fate.kind === "repeats" ? fate.ending.period : 0;
  return { first, length: Math.max(fate.settlesAt - first, 0) + oneCycle + 1, every };
}

/** What the options ask for whatever the pattern does, so that it is checked before any search. */
export function leastSpan({ ticks, from = 1, every = 1, seamless }: Settings): Span {
  return {
    first: from - 1,
    length: seamless ? every : typeof ticks === "number" ? ticks : 1,
    every,
  };
}

export function nothingRepeats(
  { searched }: Fate & { kind: "unknown" },
  advice: string,
): LifeError {
  return new LifeError(
    "limit",
    `nothing repeats within the search limit of ${grouped(searched)} generations`,
    `${advice}, try a small torus (--grid 32 --edges wrap), or search further with --limit N.`,
  );
}

/** A still shows one frame however many ticks lead up to it. */
export function checkSpan(span: Span, isStill: boolean): void {
  const lastTick = span.first + span.length;
  if (lastTick > LIMITS.ticks) {
    const problem = `the run ends at tick ${grouped(lastTick)}, over the limit of ${grouped(LIMITS.ticks)} ticks`;
    throw new LifeError("limit", problem, "Use a smaller --from or --ticks.");
  }
  const frames = frameCount(span);
  if (frames > LIMITS.frames && !isStill) {
    const problem = `the run has ${grouped(frames)} frames, over the limit of ${grouped(LIMITS.frames)} frames`;
    const every = Math.ceil(span.length / LIMITS.frames);
    throw new LifeError("limit", problem, `Use fewer --ticks, or --every ${every} or more.`);
  }
}
