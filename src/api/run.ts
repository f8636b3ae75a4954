import { joined } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { forEachLiveCell } from "../core/raster.js";
import { targetOf } from "../app/target.js";
import { type Hooks, patternOf, runJob, type Summary } from "../app/job.js";
import { text } from "../app/options/kinds.js";
import type { Options } from "../app/options/options.js";
import { readValue } from "../app/options/settings.js";
import { startRendering } from "../app/pipeline.js";
import { type Info, infoOf } from "../app/info.js";
import { planRun } from "../plan/planner.js";
import { ticksOf } from "../plan/simulation.js";
import { contextOf, settingsOf } from "./arguments.js";
import { opened, type PatternLike } from "./pattern.js";

export interface Cell {
  /** From 1, at the bottom. */
  r: number;
  /** From 1, at the left. */
  c: number;
  /** 1 when alive; higher while dying under a Generations rule. */
  v: number;
}

export interface Tick {
  /** From 1, at the start. */
  tick: number;
  width: number;
  height: number;
  /** The board's live cells, sorted by r and then c. */
  cells: Cell[];
}

/** The shown ticks of a run, computed one at a time. */
export async function* ticks(
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): AsyncGenerator<Tick> {
  const { loaded, settings, context } = await prepared(pattern, options, hooks);
  const plan = await planRun(loaded, settings, false, context);
  for await (const { tick, grid } of ticksOf(plan, 0, context)) {
    const cells: Cell[] = [];
    forEachLiveCell(grid, (r, c, v) => cells.push({ r, c, v }));
    yield { tick, width: grid.width, height: grid.height, cells };
  }
}

/** What `life info --json` prints. */
export async function analyse(
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Info> {
  const { loaded, settings, context } = await prepared(pattern, options, hooks);
  return (await infoOf(loaded, settings, context)).info;
}

/** The bytes of one file: a GIF, unless `format` says otherwise. */
export async function render(
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Uint8Array> {
  const { loaded, settings, context } = await prepared(pattern, options, hooks);
  if (settings.format === "frames") {
    throw new LifeError(
      "usage",
      "PNG frames are many files, not one",
      "Use renderToFile with a folder.",
    );
  }
  const { chunks } = await startRendering(loaded, settings.format ?? "gif", settings, context);
  return joined(chunks);
}

/** Does what `life run --out` does, and returns what `--json` prints. */
export async function renderToFile(
  pattern: PatternLike,
  out: string,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Summary> {
  const settings = settingsOf(options);
  const target = targetOf(readValue(text, out, "out"), settings.format);
  const { summary, error } = await runJob(
    { ...opened(pattern, settings), target, settings },
    contextOf(hooks),
  );
  if (error) throw error;
  return summary;
}

async function prepared(given: PatternLike, options: Options, hooks: Hooks) {
  const settings = settingsOf(options);
  const { source, pattern } = opened(given, settings);
  const context = contextOf(hooks);
  const loaded = await patternOf({ source, pattern, settings }, context);
  return { loaded, settings, context };
}
