// The library's functions that give a run's cells and its fate as data.
import type { Hooks, Platform } from "../app/context.js";
import { analysePattern, type Info } from "../app/info.js";
import { preparePattern } from "../app/load.js";
import type { Options } from "../app/options/options.js";
import { planListing } from "../app/pipeline.js";
import { resolveAutoSettings } from "../app/with-auto.js";
import { resolveScript } from "../app/with-script.js";
import { LifeError } from "../core/errors.js";
import { listTidyRows } from "../encode/csv.js";
import { createContext } from "./arguments.js";
import { createRequest, type PatternLike } from "./pattern.js";

export interface Cell {
  /**
   * The row, from 1 at the bottom of the board. With no board, it is in the file's own coordinates.
   */
  r: number;
  /** The column, from 1 at the left. */
  c: number;
  /** The state: 1 when alive, and higher while dying under a Generations rule. */
  v: number;
}

export interface Tick {
  /** The starting pattern is tick 1. */
  tick: number;
  /** The size of the board, or with no board, of the box around the live cells. */
  width: number;
  height: number;
  /** The board's live cells, sorted by r and then c. */
  cells: Cell[];
}

export async function* ticks(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): AsyncGenerator<Tick> {
  const { loaded, settings, context } = await prepareRun(platform, pattern, options, hooks);
  const chosen = await resolveAutoSettings(loaded, settings, "listing", context);
  const { snapshots } = await planListing(loaded, chosen.settings, { given: settings, ...context });
  for await (const snapshot of snapshots) {
    const cells: Cell[] = [];
    for (const { r, runs } of listTidyRows(snapshot)) {
      for (const { x, length, state } of runs) {
        const first = x - snapshot.origin.x;
        for (let c = first; c < first + length; c++) cells.push({ r, c, v: state });
      }
    }
    const { width = 0, height = 0 } = snapshot.board ?? snapshot.cells().bounds() ?? {};
    yield { tick: snapshot.generation + 1, width, height, cells };
  }
}

export async function analyse(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Info> {
  const { loaded, settings, context } = await prepareRun(platform, pattern, options, hooks);
  const { info } = await analysePattern(loaded, settings, context);
  if (Number.isSafeInteger(info.population)) return info;
  const problem = "the population is past the limit of 2^53, which a number cannot hold exactly";
  throw new LifeError("limit", problem, 'Use render with { format: "stats", ticks: 1 }.');
}

async function prepareRun(platform: Platform, given: PatternLike, options: Options, hooks: Hooks) {
  const asked = createRequest(platform, given, options);
  const { request, context } = await resolveScript(
    asked,
    undefined,
    createContext(platform, hooks),
  );
  return { loaded: await preparePattern(request, context), settings: request.settings, context };
}
