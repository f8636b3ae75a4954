import { type Fate, fateOf } from "../analysis/fate.js";
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import { grouped } from "../core/text.js";
import { canStep } from "../engine/reach.js";
import type { Topology } from "../rules/topology.js";
import type { PlanOptions } from "./options.js";

/**
 * The fate that a story or a loop gets its length from. It is an error if the search finds none.
 */
export async function knownFateOf(
  { rule, cells }: Pattern,
  topology: Topology,
  { length, searchLimit }: PlanOptions,
  pacer: Pacer,
): Promise<Exclude<Fate, { kind: "unknown" }>> {
  const advice =
    length === "loop" ? "Give --ticks N in place of --seamless" : "Give --ticks a number";
  if (topology.kind === "plane" && !canStep(cells))
    throw new LifeError(
      "limit",
      "the pattern is past the limit of what can be searched",
      `${advice}.`,
    );
  const fate = await fateOf({ rule, topology }, cells, searchLimit, pacer);
  if (fate.kind !== "unknown") return fate;
  throw new LifeError(
    "limit",
    `nothing repeats within the search limit of ${grouped(fate.searched)} generations`,
    `${advice}, try a small torus (--grid 32 --edges wrap), or search further with --limit N.`,
  );
}
