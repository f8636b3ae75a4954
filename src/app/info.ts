import { type Fate, periodOf } from "../analysis/fate.js";
import { UNKNOWN_VERDICT, type Verdict, verdictOf } from "../analysis/verdict.js";
import type { Pattern } from "../cells/pattern.js";
import { exactPopulationOf } from "../cells/tree-cells.js";
import { chooseBoard, isTooLargeForBoard } from "../plan/board/board.js";
import { placeEdges } from "../plan/board/place-edges.js";
import { findFateCached } from "../plan/time/known-fate.js";
import { ruleName } from "../rules/families.js";
import { gridOf } from "../rules/topology.js";
import { type Context, toPlanContext } from "./context.js";
import type { Settings } from "./options/settings.js";
import { toBoardOptions } from "./options/stage-options.js";

export interface Info extends Verdict {
  name: string;
  format: string;
  rule: string;
  /** The box of the live cells at the start. */
  width: number;
  height: number;
  population: number;
}

/** What `life info` says in words, beyond its JSON. */
export interface InfoDetails {
  /** `Info.population`, which is rounded past 2^53. */
  exactPopulation: bigint;
  /** Generations, when no repeat was found. Undefined if the pattern is too large to search. */
  searched: number | undefined;
  escaping: number;
  firedEachPeriod: number;
  /** From the start to the end of the first cycle. */
  populations: number[];
}

/**
 * What a pattern is: on the plane or its own grid, unless the settings give it a board or edges.
 */
export async function analysePattern(pattern: Pattern, given: Settings, context: Context) {
  const { scheduler } = context;
  // For a soup, --grid is the soup's size and not a board.
  const hasBoard = typeof given.grid === "object" && !pattern.isSoup;
  const isOwn = pattern.ownGrid && given.grid !== "none";
  const edges = given.edges ?? (isOwn || hasBoard ? undefined : "open");
  const hasNone = given.grid === "none" || (edges === "open" && isTooLargeForBoard(pattern));
  const grid = hasNone ? "none" : edges === "open" ? "fit" : given.grid;
  const settings: Settings = { ...given, edges, grid };
  const options = { board: toBoardOptions(settings), searchLimit: settings.limit };
  const board = chooseBoard(pattern, options.board, toPlanContext(context, settings));
  const { topology } = await placeEdges(pattern, board, options, scheduler);

  const { name, format, cells } = pattern;
  const names = { name, format, rule: ruleName(pattern.rule, gridOf(topology)) };
  const fate = await findFateCached(pattern, topology, settings.limit, scheduler);
  if (!fate) {
    const { width, height } = cells.bounds()!;
    const info: Info = {
      ...names,
      width,
      height,
      population: cells.population,
      ...UNKNOWN_VERDICT,
    };
    const nothing = { searched: undefined, escaping: 0, firedEachPeriod: 0, populations: [] };
    const details: InfoDetails = { exactPopulation: exactPopulationOf(cells), ...nothing };
    return { info, details };
  }
  const { width = 0, height = 0 } = fate.start.cells.bounds() ?? {};
  const population = fate.start.cells.length;
  const info: Info = { ...names, width, height, population, ...verdictOf(fate) };
  return { info, details: detailsOf(fate) };
}

function detailsOf(fate: Fate): InfoDetails {
  const ending = fate.kind === "repeats" ? fate.ending : undefined;
  const end = fate.kind === "unknown" ? undefined : fate.settlesAt + (periodOf(fate) ?? 0) + 1;
  return {
    exactPopulation: BigInt(fate.start.cells.length),
    searched: fate.kind === "unknown" ? fate.searched : 0,
    escaping: ending?.escaping.length ?? 0,
    firedEachPeriod: ending?.fired.length ?? 0,
    populations: fate.populations.slice(0, end),
  };
}
