import { fateOf } from "../analysis/fate.js";
import { type Verdict, verdictOf } from "../analysis/report.js";
import { worldFromGrid } from "../engine/universe.js";
import type { Pattern } from "../formats/pattern.js";
import type { Settings } from "../options/settings.js";
import { gridSuffix } from "../rules/bounded-grid.js";
import type { Context } from "./planner.js";
import { spaceOf } from "./space.js";

export interface Info extends Verdict {
  name: string;
  format: string;
  rule: string;
  /** The box of the live cells at the start. */
  width: number;
  height: number;
  population: number;
}

/** What a pattern is: on the plane or its own grid, unless the settings give it edges. */
export async function infoOf(pattern: Pattern, settings: Settings, { pacer, warn }: Context) {
  const staysOnOwnGrid = pattern.ownGrid && typeof settings.grid !== "object";
  const edges = settings.edges ?? (staysOnOwnGrid ? undefined : "open");
  const grid = settings.grid ?? (edges === "open" ? "fit" : undefined);
  const { universe } = spaceOf(pattern, { ...settings, edges, grid }, warn);
  const start = worldFromGrid(universe, pattern.grid);
  const { width = 0, height = 0 } = start.bounds() ?? {};
  const fate = await fateOf(universe, pattern.grid, settings.limit, pacer);
  const { name, format } = pattern;
  const rule = pattern.rule.name + (universe.bounded ? gridSuffix(universe.bounded.grid) : "");
  const population = start.population();
  const info: Info = { name, format, rule, width, height, population, ...verdictOf(fate) };
  return { info, fate };
}
