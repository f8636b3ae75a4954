// The library for a browser, on a page or in a worker. It is ../index.ts without the files.
import * as films from "../api/film.js";
import * as patterns from "../api/pattern.js";
import * as pictures from "../api/render.js";
import * as runs from "../api/run.js";
import { BROWSER } from "./platform.js";
import { createSources } from "./sources.js";

export * from "../api/types.js";

/** Reads a bundled name, an apgcode, "text:WORDS" or "random". */
export const loadPattern = patterns.loadPattern.bind(undefined, BROWSER);

/** Reads a pattern that is already in memory, in any format. */
export const parsePattern = patterns.parsePattern.bind(undefined, BROWSER);

/** Yields the shown ticks of a run, computing one at a time. */
export const ticks = runs.ticks.bind(undefined, BROWSER);

/** Returns what `life info --json` prints. */
export const analyse = runs.analyse.bind(undefined, BROWSER);

/** Plans what `render` would make, and lets its frames be drawn in any order and from any view. */
export const openFilm = films.openFilm.bind(undefined, BROWSER);

/** Returns the bytes of one file: a GIF, unless `format` says otherwise. */
export const render = pictures.render.bind(undefined, BROWSER);

/** Returns the bytes of a picture of patterns or rules side by side. */
export const compare = pictures.compare.bind(undefined, BROWSER);

/** Gives the same functions, which find these patterns, rule files and fonts by their paths. */
export function withFiles(files: ReadonlyMap<string, Uint8Array>) {
  const platform = { ...BROWSER, sources: createSources(files) };
  return {
    loadPattern: patterns.loadPattern.bind(undefined, platform),
    parsePattern: patterns.parsePattern.bind(undefined, platform),
    ticks: runs.ticks.bind(undefined, platform),
    analyse: runs.analyse.bind(undefined, platform),
    openFilm: films.openFilm.bind(undefined, platform),
    render: pictures.render.bind(undefined, platform),
    compare: pictures.compare.bind(undefined, platform),
  };
}
