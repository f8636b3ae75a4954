// The search for a pattern's fate, as the planner uses it to find out how long a run should be.
import { type Fate, findFate, type SearchLimit } from "../../analysis/fate.js";
import { SPLIT_COST_PER_CELL } from "../../analysis/ships/split.js";
import type { Cells } from "../../cells/cells.js";
import type { Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { withCommas } from "../../core/text.js";
import type { Topology } from "../../rules/topology.js";
import { canStep } from "../../world/stepping-limits.js";
import type { PlanOptions } from "../model/options.js";

/** Each pattern's latest search. --auto plans a pattern several times, and searching is slow. */
const lastSearches = new WeakMap<Cells, { key: string; fate: Fate }>();

/** Finds the pattern's fate, or returns undefined if the pattern is too large to search. */
export async function findFateCached(
  { rule, cells }: Pattern,
  topology: Topology,
  limit: SearchLimit,
  scheduler: Scheduler,
): Promise<Fate | undefined> {
  if (topology.kind === "plane" && !canStep(cells)) return undefined;
  const keyOf = (limit: SearchLimit) => JSON.stringify([rule.name, topology, limit]);
  const last = lastSearches.get(cells);
  if (last?.key === keyOf(limit)) return last.fate;
  scheduler.expectCost(cells.population * SPLIT_COST_PER_CELL);
  const fate = await findFate({ rule, topology }, cells, limit, scheduler);
  // If a brief search finds the fate, a full one would find the same, so it is cached as that.
  const isAlsoFullAnswer = limit === "brief" && fate.kind !== "unknown";
  lastSearches.set(cells, { key: keyOf(isAlsoFullAnswer ? undefined : limit), fate });
  return fate;
}

/** Finds the fate that gives a loop or a run "until settled" its length, or else throws. */
export async function requireFate(
  pattern: Pattern,
  topology: Topology,
  { length, searchLimit }: PlanOptions,
  scheduler: Scheduler,
): Promise<Exclude<Fate, { kind: "unknown" }>> {
  const advice =
    length === "loop" ? "Give --ticks N in place of --seamless" : "Give --ticks a number";
  const fate = await findFateCached(pattern, topology, searchLimit, scheduler);
  if (!fate)
    throw new LifeError(
      "limit",
      "the pattern is past the limit of what can be searched",
      `${advice}.`,
    );
  if (fate.kind !== "unknown") return fate;
  throw new LifeError(
    "limit",
    `nothing repeats within the search limit of ${withCommas(fate.searched)} generations`,
    `${advice}, try a small torus (--grid 32 --edges wrap), or search further with --limit N.`,
  );
}
