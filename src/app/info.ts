// Analyses a pattern for `life info` and the library's `analyse`.
import { type Fate, periodOf } from "../analysis/fate.js";
import { findRemains, NO_REMAINS, type Remains } from "../analysis/remains.js";
import { describeFate, UNKNOWN_VERDICT, type Verdict } from "../analysis/verdict.js";
import type { Pattern } from "../cells/pattern.js";
import { countCellsExactly } from "../cells/tree-cells.js";
import { chooseBoard, isTooLargeForBoard } from "../plan/board/board.js";
import { placeEdges } from "../plan/board/place-edges.js";
import { findFateCached } from "../plan/time/known-fate.js";
import { ruleName } from "../rules/families.js";
import { gridOf } from "../rules/topology.js";
import { type Context, toPlanContext } from "./context.js";
import type { Settings } from "./options/settings.js";
import { toBoardOptions } from "./options/stage-options.js";

/** What a pattern is and what becomes of it. This is the object that `life info --json` prints. */
export interface Info extends Verdict, Remains {
  /** The pattern's name. */
  name: string;
  /** The format that the pattern was read from, such as "rle". */
  format: string;
  /** The rule that it was analysed under, with the suffix of its bounded grid if it has one. */
  rule: string;
  /** The width in cells of the live cells' bounding box at the start. */
  width: number;
  /** The height in cells of the same box. */
  height: number;
  /** The number of live cells at the start. */
  population: number;
}

/** What the table of `life info` shows beyond the fields of `Info`. */
export interface InfoDetails {
  /** The same as `Info.population`, but not rounded when it is past 2^53. */
  exactPopulation: bigint;
  /**
   * How far the search went if it found no repeat, and 0 if it found one. Undefined if the pattern
   * is too large to search.
   */
  generationsSearched: number | undefined;
  escapingShips: number;
  /** How many spaceships a gun fires in each period. */
  shipsPerPeriod: number;
  /** The population at each generation, from the start to the end of the first cycle. */
  populations: number[];
  /** What Life people call the pattern, if it is one that we know. */
  commonName?: string;
  /** Why there is no list of objects, although the pattern settles. */
  censusProblem?: string;
}

/**
 * Finds what becomes of a pattern. It is run on the plane, or on its own bounded grid if it has
 * one, unless the settings give it a board or edges.
 */
export async function analysePattern(pattern: Pattern, given: Settings, context: Context) {
  const { scheduler } = context;
  const settings = withAnalysisBoard(pattern, given);
  const options = { board: toBoardOptions(settings), searchLimit: settings.limit };
  const board = chooseBoard(pattern, options.board, toPlanContext(context, settings));
  const { topology } = await placeEdges(pattern, board, options, scheduler);

  const { name, format, cells } = pattern;
  const names = { name, format, rule: ruleName(pattern.rule, gridOf(topology)) };
  const fate = await findFateCached(pattern, topology, settings.limit, scheduler);
  if (!fate) {
    // The pattern is too large to search.
    const { width, height } = cells.bounds()!;
    const info: Info = {
      ...names,
      width,
      height,
      population: cells.population,
      ...UNKNOWN_VERDICT,
      ...NO_REMAINS,
    };
    const details: InfoDetails = {
      exactPopulation: countCellsExactly(cells),
      generationsSearched: undefined,
      escapingShips: 0,
      shipsPerPeriod: 0,
      populations: [],
    };
    return { info, details };
  }
  const { width = 0, height = 0 } = fate.start.cells.bounds() ?? {};
  const population = fate.start.cells.length;
  const universe = { rule: pattern.rule, topology };
  const { commonName, problem, ...remains } = await findRemains(fate, universe, scheduler);
  const info: Info = { ...names, width, height, population, ...describeFate(fate), ...remains };
  return { info, details: { ...collectDetails(fate), commonName, censusProblem: problem } };
}

/** Fills in --grid and --edges. Unlike a run, an analysis has open edges by default. */
function withAnalysisBoard(pattern: Pattern, given: Settings): Settings {
  // For a soup, --grid is the soup's size and not a board.
  const hasBoard = typeof given.grid === "object" && !pattern.isSoup;
  const keepsOwnGrid = pattern.ownGrid && given.grid !== "none";
  const edges = given.edges ?? (keepsOwnGrid || hasBoard ? undefined : "open");
  if (edges !== "open" || given.grid === "none") return { ...given, edges, grid: given.grid };
  return { ...given, edges, grid: isTooLargeForBoard(pattern) ? "none" : "fit" };
}

function collectDetails(fate: Fate): InfoDetails {
  const ending = fate.kind === "repeats" ? fate.ending : undefined;
  const end = fate.kind === "unknown" ? undefined : fate.settlesAt + (periodOf(fate) ?? 0) + 1;
  return {
    exactPopulation: BigInt(fate.start.cells.length),
    generationsSearched: fate.kind === "unknown" ? fate.searched : 0,
    escapingShips: ending?.escaping.length ?? 0,
    shipsPerPeriod: ending?.fired.length ?? 0,
    populations: fate.populations.slice(0, end),
  };
}
