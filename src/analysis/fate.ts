import type { Cells } from "../cells/cells.js";
import { longerSideOf } from "../core/geometry.js";
import type { Pacer } from "../core/pacer.js";
import { startWorld } from "../engine/engines.js";
import { MOST_STEPS } from "../engine/reach.js";
import type { Universe } from "../engine/world.js";
import { Effort } from "./effort.js";
import type { Ending, Moment } from "./ending.js";
import { onsetOf } from "./onset.js";
import { search } from "./search.js";
import type { Train } from "./train.js";

export const DEFAULT_LIMIT = 100_000;
/** Without an explicit limit, a large pattern's search also stops after about two seconds' work. */
const DEFAULT_BUDGET = 150_000_000;
/**
 * A brief search gets a share of that. A methuselah or a natural puffer may need it all, so a start
 * this small is stopped only by growing this large.
 */
const BRIEF = { share: 1 / 4, smallSide: 40, mostCells: 40_000 };

/** In generations, whatever they cost. Without one, the search is limited by its work too. */
export type SearchLimit = number | "brief" | undefined;

export type Fate = { start: Moment; populations: number[] } & (
  | { kind: "unknown"; searched: number }
  | { kind: "dies"; settlesAt: number }
  | { kind: "travels"; settlesAt: number; train: Train }
  | { kind: "repeats"; settlesAt: number; onset: Moment; ending: Ending }
);

export type Repeating = Fate & { kind: "repeats" };

/** What becomes of a pattern. Every answer but `unknown` has been checked cell by cell. */
export async function fateOf(
  universe: Universe,
  start: Cells,
  limit: SearchLimit,
  pacer: Pacer,
): Promise<Fate> {
  const effort = new Effort(universe, pacer, typeof limit === "number" ? Infinity : DEFAULT_BUDGET);
  const world = startWorld(universe, start);
  const isSmall = longerSideOf(start.bounds() ?? { width: 0, height: 0 }) <= BRIEF.smallSide;
  const hasHadEnough = () =>
    limit === "brief" &&
    effort.spent > BRIEF.share * DEFAULT_BUDGET &&
    (!isSmall || world.population() > BRIEF.mostCells);
  const generations = typeof limit === "number" ? Math.min(limit, MOST_STEPS) : DEFAULT_LIMIT;
  const found = await search(world, generations, effort, hasHadEnough);
  const { outcome } = found;
  const run = { start: found.history[0]!, populations: found.populations };
  if (!outcome) return { kind: "unknown", searched: world.generation, ...run };
  if (outcome === "dies") return { kind: "dies", settlesAt: world.generation, ...run };
  if ("forecast" in outcome)
    return { kind: "travels", settlesAt: outcome.settlesAt, train: outcome, ...run };
  const onset = await onsetOf(outcome, found, effort);
  return { kind: "repeats", settlesAt: onset.generation, onset, ending: outcome, ...run };
}

export function periodOf(fate: Fate): number | undefined {
  if (fate.kind === "travels") return fate.train.period;
  return fate.kind === "repeats" ? fate.ending.period : undefined;
}
