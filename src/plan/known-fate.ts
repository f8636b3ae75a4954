import { type Fate, fateOf, type SearchLimit } from "../analysis/fate.js";
import { WEIGHT_PER_CELL_LISTED } from "../analysis/split.js";
import type { Cells } from "../cells/cells.js";
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import { grouped } from "../core/text.js";
import type { Topology } from "../rules/topology.js";
import { canStep } from "../world/reach.js";
import type { PlanOptions } from "./options.js";

/** --auto plans a pattern several times, and the search is the dear part. */
const lastSearches = new WeakMap<Cells, { question: string; fate: Fate }>();

/** Undefined if the pattern is too large to search. */
export async function searchedFateOf(
  { rule, cells }: Pattern,
  topology: Topology,
  limit: SearchLimit,
  pacer: Pacer,
): Promise<Fate | undefined> {
  if (topology.kind === "plane" && !canStep(cells)) return undefined;
  const questionOf = (limit: SearchLimit) => JSON.stringify([rule.name, topology, limit]);
  const last = lastSearches.get(cells);
  if (last?.question === questionOf(limit)) return last.fate;
  pacer.weigh(cells.population * WEIGHT_PER_CELL_LISTED);
  const fate = await fateOf({ rule, topology }, cells, limit, pacer);
  // What a brief search finds, the usual one would.
  const isUsual = limit === "brief" && fate.kind !== "unknown";
  lastSearches.set(cells, { question: questionOf(isUsual ? undefined : limit), fate });
  return fate;
}

/**
 * The fate that a story or a loop gets its length from. It is an error if the search finds none.
 */
export async function knownFateOf(
  pattern: Pattern,
  topology: Topology,
  { length, searchLimit }: PlanOptions,
  pacer: Pacer,
): Promise<Exclude<Fate, { kind: "unknown" }>> {
  const advice =
    length === "loop" ? "Give --ticks N in place of --seamless" : "Give --ticks a number";
  const fate = await searchedFateOf(pattern, topology, searchLimit, pacer);
  if (!fate)
    throw new LifeError(
      "limit",
      "the pattern is past the limit of what can be searched",
      `${advice}.`,
    );
  if (fate.kind !== "unknown") return fate;
  throw new LifeError(
    "limit",
    `nothing repeats within the search limit of ${grouped(fate.searched)} generations`,
    `${advice}, try a small torus (--grid 32 --edges wrap), or search further with --limit N.`,
  );
}
