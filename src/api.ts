import { joined } from "./core/bytes.js";
import { LifeError } from "./core/errors.js";
import { forEachLiveCell } from "./core/grid.js";
import type { Pattern } from "./formats/pattern.js";
import { readPattern } from "./formats/read.js";
import { turned } from "./formats/transform.js";
import { loadSource, sourceOf } from "./io/source.js";
import { targetOf } from "./io/target.js";
import { contextFor, type Hooks, runJob, type Summary, writePattern } from "./job.js";
import type { Options } from "./options/options.js";
import { readSettings, type Settings } from "./options/settings.js";
import { startRendering } from "./pipeline.js";
import { type Info, infoOf } from "./plan/info.js";
import { planRun } from "./plan/planner.js";
import { ticksOf } from "./plan/ticks.js";
import { parseRule } from "./rules/index.js";

/** A loaded pattern, or what the command takes: a path, a bundled name, an apgcode or "random". */
export type PatternLike = Pattern | string;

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

/** Reads a file, a bundled name, an apgcode or "random". */
export async function loadPattern(source: string, options: Options = {}): Promise<Pattern> {
  return loadSource(sourceOf(source), readSettings(options));
}

/** Reads a pattern that is already in memory, in any format. */
export async function parsePattern(
  content: string | Uint8Array,
  options: Options = {},
): Promise<Pattern> {
  const { inputFormat, rule } = readSettings(options);
  return readPattern(content, { name: "pattern", inputFormat, rule });
}

/** The shown ticks of a run, computed one at a time. */
export async function* ticks(
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): AsyncGenerator<Tick> {
  const { loaded, settings, context } = await prepared(pattern, options, hooks);
  const plan = await planRun(turned(loaded, settings), settings, false, context);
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
  return (await infoOf(turned(loaded, settings), settings, context)).info;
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
  const settings = readSettings(options);
  const target = targetOf(out, settings.format);
  if (typeof pattern === "string")
    return runJob({ source: sourceOf(pattern), target, settings }, hooks);
  return writePattern(checkedAgainstRule(pattern, settings), target, settings, hooks);
}

async function prepared(pattern: PatternLike, options: Options, hooks: Hooks) {
  const settings = readSettings(options);
  const loaded =
    typeof pattern === "string"
      ? await loadSource(sourceOf(pattern), settings)
      : checkedAgainstRule(pattern, settings);
  return { loaded, settings, context: contextFor(loaded, hooks) };
}

/** A rule decides how a file's states are read, so it cannot be changed afterwards. */
function checkedAgainstRule(pattern: Pattern, { rule }: Settings): Pattern {
  if (rule === undefined || parseRule(rule).rule.name === pattern.rule.name) return pattern;
  const problem = `the pattern was loaded with rule ${pattern.rule.name}`;
  throw new LifeError("usage", problem, "Give the rule to loadPattern or parsePattern.");
}
