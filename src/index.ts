// The library for Node. browser/index.ts is the same for a browser, without the files.
import { createContext } from "./api/arguments.js";
import * as films from "./api/film.js";
import * as patterns from "./api/pattern.js";
import * as pictures from "./api/render.js";
import * as runs from "./api/run.js";
import type { CompareOptions, Hooks, Options, PatternLike } from "./api/types.js";
import { checkFormat } from "./app/advice/format.js";
import type { OutputRequest } from "./app/comparison.js";
import { text } from "./app/options/kinds.js";
import { readValue } from "./app/options/settings.js";
import { NODE } from "./io/platform.js";
import { runJob, type Summary } from "./jobs/job.js";
import { resolveTarget } from "./jobs/target.js";

export * from "./api/types.js";
export type { Summary } from "./jobs/job.js";

/** Reads a file, a bundled name, an apgcode, "text:WORDS" or "random". */
export const loadPattern = patterns.loadPattern.bind(undefined, NODE);

/** Reads a pattern that is already in memory, in any format. */
export const parsePattern = patterns.parsePattern.bind(undefined, NODE);

/** Yields the shown ticks of a run, computing one at a time. */
export const ticks = runs.ticks.bind(undefined, NODE);

/** Returns what `life info --json` prints. */
export const analyse = runs.analyse.bind(undefined, NODE);

/** Plans what `render` would make, and lets its frames be drawn in any order and from any view. */
export const openFilm = films.openFilm.bind(undefined, NODE);

/** Returns the bytes of one file: a GIF, unless `format` says otherwise. */
export async function render(
  pattern: PatternLike,
  options?: Options,
  hooks?: Hooks,
): Promise<Uint8Array> {
  return asBuffer(await pictures.render(NODE, pattern, options, hooks));
}

/** Returns the bytes of a picture of patterns or rules side by side. */
export async function compare(
  panels: readonly PatternLike[],
  options?: CompareOptions,
  hooks?: Hooks,
): Promise<Uint8Array> {
  return asBuffer(await pictures.compare(NODE, panels, options, hooks));
}

/** Does what `life run --out` does, and returns what `--json` prints. */
export async function renderToFile(
  pattern: PatternLike,
  out: string,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Summary> {
  return saveToFile(patterns.createRequest(NODE, pattern, options), out, hooks);
}

/** Does what `life compare --out` does, and returns what `--json` prints. */
export async function compareToFile(
  panels: readonly PatternLike[],
  out: string,
  options: CompareOptions = {},
  hooks: Hooks = {},
): Promise<Summary> {
  return saveToFile(pictures.createComparisonRequest(NODE, panels, options), out, hooks);
}

async function saveToFile(request: OutputRequest, out: string, hooks: Hooks): Promise<Summary> {
  const target = resolveTarget(readValue(text, out, "out"), request.settings.format);
  checkFormat(target.format, request);
  const { summary, error } = await runJob({ ...request, target }, createContext(NODE, hooks));
  if (error) throw error;
  return summary;
}

/** A program in Node may call a Buffer's methods on the result, such as toString("base64"). */
function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
