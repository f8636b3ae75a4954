import { type Fate, fateOf } from "../analysis/fate.js";
import { type Verdict, verdictOf } from "../analysis/verdict.js";
import type { Pattern } from "../formats/reader/reader.js";
import { turned } from "../cells/turn.js";
import type { Settings } from "./options/settings.js";
import { ruleName } from "../rules/families.js";
import { closedSpace } from "../plan/closed-space.js";
import type { Context } from "../plan/planner.js";
import { spaceOf } from "../plan/board.js";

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
export interface Details {
  /** Generations, when no repeat was found. */
  searched: number;
  escaping: number;
  firedEachPeriod: number;
  /** From the start to the end of the first cycle. */
  populations: number[];
}

/** What a pattern is: on the plane or its own grid, unless the settings give it a board or edges. */
export async function infoOf(asRead: Pattern, settings: Settings, { pacer, warn }: Context) {
  const pattern = turned(asRead, settings);
  // For a random soup, a size is the soup's own.
  const hasBoard = typeof settings.grid === "object" && pattern.format !== "random";
  const edges = settings.edges ?? (pattern.ownGrid || hasBoard ? undefined : "open");
  const asked: Settings = { ...settings, edges, grid: edges === "open" ? "fit" : settings.grid };
  const { universe } = await closedSpace(pattern, spaceOf(pattern, asked, warn), asked, pacer);
  const fate = await fateOf(universe, pattern.grid, settings.limit, pacer);
  const { name, format } = pattern;
  const rule = ruleName(pattern.rule, universe.bounded?.grid);
  const { width = 0, height = 0 } = fate.start.cells.bounds() ?? {};
  const population = fate.start.cells.length;
  const info: Info = { name, format, rule, width, height, population, ...verdictOf(fate) };
  return { info, details: detailsOf(fate) };
}

function detailsOf(fate: Fate): Details {
  const ending = fate.kind === "repeats" ? fate.ending : undefined;
  const end = fate.kind === "repeats" ? fate.settlesAt + fate.ending.period + 1 : undefined;
  return {
    searched: fate.kind === "unknown" ? fate.searched : 0,
    escaping: ending?.strays.length ?? 0,
    firedEachPeriod: ending?.fired.length ?? 0,
    populations: fate.populations.slice(0, end),
  };
}
