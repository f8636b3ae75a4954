import type { Cells } from "../cells/cells.js";
import { longerSideOf } from "../core/geometry.js";
import type { Scheduler } from "../core/scheduler.js";
import { startWorld } from "../engine/engines.js";
import { MAX_STEPS } from "../world/stepping-limits.js";
import type { Universe } from "../world/universe.js";
import { WorkBudget } from "./common/work-budget.js";
import { onsetOf } from "./onset.js";
import type { Puffer } from "./puffers/puffer.js";
import type { Ending, Moment } from "./repeats/ending.js";
import { search } from "./search.js";

export const DEFAULT_SEARCH_LIMIT = 100_000;
/** Without an explicit limit, a large pattern's search also stops after about a second's work. */
const DEFAULT_BUDGET = 150_000_000;
/**
 * A brief search gets less. A methuselah or a natural puffer may need the whole budget, so a start
 * this small is stopped early only by growing this large.
 */
const BRIEF = { work: 35_000_000, aside: 45_000_000, smallSide: 40, maxCells: 40_000 };

/** In generations, whatever they cost. Without one, the search is limited by its work too. */
export type SearchLimit = number | "brief" | undefined;

export type Fate = { start: Moment; populations: number[] } & (
  | { kind: "unknown"; searched: number }
  | { kind: "dies"; settlesAt: number }
  | { kind: "travels"; settlesAt: number; puffer: Puffer }
  | { kind: "repeats"; settlesAt: number; onset: Moment; ending: Ending }
);

export type RepeatingFate = Fate & { kind: "repeats" };

/** What becomes of a pattern. Every answer but `unknown` has been checked cell by cell. */
export async function findFate(
  universe: Universe,
  start: Cells,
  limit: SearchLimit,
  scheduler: Scheduler,
): Promise<Fate> {
  const budget = typeof limit === "number" ? Infinity : DEFAULT_BUDGET;
  const isBrief = limit === "brief";
  const isSmall =
    isBrief && longerSideOf(start.bounds() ?? { width: 0, height: 0 }) <= BRIEF.smallSide;
  const effort = new WorkBudget(
    universe,
    scheduler,
    budget,
    isBrief && !isSmall ? BRIEF.aside : budget,
  );
  const world = startWorld(universe, start);
  const hasHadEnough = () =>
    isBrief && effort.spent > BRIEF.work && (!isSmall || world.population() > BRIEF.maxCells);
  const generations = typeof limit === "number" ? Math.min(limit, MAX_STEPS) : DEFAULT_SEARCH_LIMIT;
  const found = await search(world, generations, effort, hasHadEnough);
  const { outcome } = found;
  const run = { start: found.history[0]!, populations: found.populations };
  if (!outcome) return { kind: "unknown", searched: world.generation, ...run };
  if (outcome === "dies") return { kind: "dies", settlesAt: world.generation, ...run };
  if ("forecast" in outcome)
    return { kind: "travels", settlesAt: outcome.settlesAt, puffer: outcome, ...run };
  const onset = await onsetOf(outcome, found, effort);
  return { kind: "repeats", settlesAt: onset.generation, onset, ending: outcome, ...run };
}

export function periodOf(fate: Fate): number | undefined {
  if (fate.kind === "travels") return fate.puffer.period;
  return fate.kind === "repeats" ? fate.ending.period : undefined;
}

/** Whether the pattern is something else before it repeats. */
export function changesBeforeRepeating(fate: Fate & { kind: "repeats" | "travels" }): boolean {
  // A gun or a train takes up to a period to start its stream, and is the same all the while.
  if (hasStream(fate)) return fate.settlesAt > periodOf(fate)!;
  return fate.settlesAt > 0 || (fate.kind === "repeats" && fate.ending.escaping.length > 0);
}

/** Whether it is a gun, a puffer or a rake. */
export function hasStream(fate: Fate): boolean {
  return fate.kind === "travels" || (fate.kind === "repeats" && fate.ending.fired.length > 0);
}
