// What becomes of a pattern: it dies, it repeats, it travels as a puffer, or the search gives up.
// This is the way into the folder, whose parts are:
//
//     search.ts   runs the pattern, and decides when to try which proof
//     puffers/    proves that it grows by the same exhaust in every period
//     repeats/    proves that it repeats, apart from ships that fly off, and finds since when
//     ships/      recognises spaceships, and shows that they will never hit anything
//     common/     counts work, compares cells, and groups them into clusters
import type { Cells } from "../cells/cells.js";
import { longerSideOf } from "../core/geometry.js";
import type { Scheduler } from "../core/scheduler.js";
import { startWorld } from "../engine/engines.js";
import { MAX_STEPS } from "../world/stepping-limits.js";
import type { Universe } from "../world/universe.js";
import type { Moment } from "./common/matcher.js";
import { WorkBudget } from "./common/work-budget.js";
import type { Puffer } from "./puffers/puffer.js";
import type { Ending } from "./repeats/ending.js";
import { findOnset } from "./repeats/onset.js";
import { search } from "./search.js";

/** How many generations are searched if the user gives no limit. */
export const DEFAULT_SEARCH_LIMIT = 100_000;
/** Such a search also stops after this much work, which takes about a second. */
const DEFAULT_MAX_WORK = 150_000_000;

/** A brief search stops after this much work. */
const BRIEF_MAX_WORK = 35_000_000;
/** It has this much more for the proofs that spend `WorkBudget.reserve`. */
const BRIEF_MAX_RESERVE_WORK = 45_000_000;
/**
 * A start that is at most this many cells across may be a methuselah or a natural puffer, which can
 * need the whole budget. So it gets that even in a brief search.
 */
const MAX_SMALL_START_SIDE = 40;
/** But once a small start has grown to more cells than this, it is stopped like any other. */
const MAX_SMALL_START_POPULATION = 40_000;

/**
 * How far to search. A number is generations, whatever they cost. Undefined is the default number
 * of generations, with a limit on the work too, and "brief" is the same with less work.
 */
export type SearchLimit = number | "brief" | undefined;

/**
 * `settlesAt` is the first generation of the final behaviour, and `onset` has the cells there.
 * `searched` is a number of generations, and `populations` is indexed by generation. A spaceship
 * "repeats", with a shift. A rake counts as a "puffer".
 */
export type Fate = { start: Moment; populations: number[] } & (
  | { kind: "unknown"; searched: number }
  | { kind: "dies"; settlesAt: number }
  | { kind: "puffer"; settlesAt: number; puffer: Puffer }
  | { kind: "repeats"; settlesAt: number; onset: Moment; ending: Ending }
);

export type RepeatingFate = Fate & { kind: "repeats" };

/** Searches for a pattern's fate. Every answer but "unknown" has been checked cell by cell. */
export async function findFate(
  universe: Universe,
  cells: Cells,
  limit: SearchLimit,
  scheduler: Scheduler,
): Promise<Fate> {
  const isBrief = limit === "brief";
  const isSmall =
    isBrief && longerSideOf(cells.bounds() ?? { width: 0, height: 0 }) <= MAX_SMALL_START_SIDE;
  const maxGenerations =
    typeof limit === "number" ? Math.min(limit, MAX_STEPS) : DEFAULT_SEARCH_LIMIT;
  const maxWork = typeof limit === "number" ? Infinity : DEFAULT_MAX_WORK;
  const maxReserveWork = isBrief && !isSmall ? BRIEF_MAX_RESERVE_WORK : maxWork;
  const budget = new WorkBudget(universe, scheduler, maxWork, maxReserveWork);
  const world = startWorld(universe, cells);
  const shouldGiveUp = () =>
    isBrief &&
    budget.spent > BRIEF_MAX_WORK &&
    (!isSmall || world.population() > MAX_SMALL_START_POPULATION);

  const { outcome, history, populations } = await search(
    world,
    maxGenerations,
    budget,
    shouldGiveUp,
  );
  const run = { start: history[0]!, populations };
  if (!outcome) return { kind: "unknown", searched: world.generation, ...run };
  if (outcome === "dies") return { kind: "dies", settlesAt: world.generation, ...run };
  if ("forecast" in outcome)
    return { kind: "puffer", settlesAt: outcome.settlesAt, puffer: outcome, ...run };
  const onset = await findOnset(outcome, history, populations, budget);
  return { kind: "repeats", settlesAt: onset.generation, onset, ending: outcome, ...run };
}

export function periodOf(fate: Fate): number | undefined {
  if (fate.kind === "puffer") return fate.puffer.period;
  return fate.kind === "repeats" ? fate.ending.period : undefined;
}

/** Whether the pattern starts as something other than what it ends as. */
export function changesBeforeRepeating(fate: Fate & { kind: "repeats" | "puffer" }): boolean {
  // A gun or a puffer takes up to a period to start its stream, and is the same thing meanwhile.
  if (hasStream(fate)) return fate.settlesAt > periodOf(fate)!;
  return fate.settlesAt > 0 || (fate.kind === "repeats" && fate.ending.escaping.length > 0);
}

/** Whether the pattern emits ships or exhaust for ever, as a gun, a puffer or a rake does. */
export function hasStream(fate: Fate): boolean {
  return fate.kind === "puffer" || (fate.kind === "repeats" && fate.ending.fired.length > 0);
}
