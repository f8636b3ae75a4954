import { chosenSettingsOf } from "../app/chosen.js";
import type { Hooks, Platform } from "../app/context.js";
import { type Info, infoOf } from "../app/info.js";
import { patternOf } from "../app/load.js";
import type { Options } from "../app/options/options.js";
import { listingFor } from "../app/pipeline.js";
import { LifeError } from "../core/errors.js";
import { tidyRows } from "../encode/csv.js";
import { contextOf } from "./arguments.js";
import { type PatternLike, requestOf } from "./pattern.js";

export interface Cell {
  /** From 1, at the bottom of the board. With no board, in the file's own coordinates. */
  r: number;
  /** From 1, at the left. */
  c: number;
  /** 1 when alive; higher while dying under a Generations rule. */
  v: number;
}

export interface Tick {
  /** From 1, at the start. */
  tick: number;
  /** Of the board, or with no board, of the live cells' box. */
  width: number;
  height: number;
  /** The board's live cells, sorted by r and then c. */
  cells: Cell[];
}

/** The shown ticks of a run, computed one at a time. */
export async function* ticks(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): AsyncGenerator<Tick> {
  const { loaded, settings, context } = await prepared(platform, pattern, options, hooks);
  const chosen = await chosenSettingsOf(loaded, settings, "listing", context);
  const { snapshots } = await listingFor(loaded, chosen.settings, { ...context, given: settings });
  for await (const snapshot of snapshots) {
    const cells: Cell[] = [];
    for (const { r, runs } of tidyRows(snapshot)) {
      for (const { x, length, state } of runs) {
        const first = x - snapshot.origin.x;
        for (let c = first; c < first + length; c++) cells.push({ r, c, v: state });
      }
    }
    const { width = 0, height = 0 } = snapshot.board ?? snapshot.cells().bounds() ?? {};
    yield { tick: snapshot.generation + 1, width, height, cells };
  }
}

/** What `life info --json` prints. */
export async function analyse(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Info> {
  const { loaded, settings, context } = await prepared(platform, pattern, options, hooks);
  const { info } = await infoOf(loaded, settings, context);
  if (Number.isSafeInteger(info.population)) return info;
  const problem = "the population is past the limit of 2^53, which a number cannot hold exactly";
  throw new LifeError("limit", problem, 'Use render with { format: "stats", ticks: 1 }.');
}

async function prepared(platform: Platform, given: PatternLike, options: Options, hooks: Hooks) {
  const request = requestOf(platform, given, options);
  const context = contextOf(platform, hooks);
  return { loaded: await patternOf(request, context), settings: request.settings, context };
}
