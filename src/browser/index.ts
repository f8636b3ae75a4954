// The library for a browser, on a page or in a worker. It is ../index.ts without the files.
import * as patterns from "../api/pattern.js";
import * as pictures from "../api/render.js";
import * as runs from "../api/run.js";
import { BROWSER } from "./platform.js";

export * from "../api/types.js";

/** Reads a bundled name, an apgcode, "text:WORDS" or "random". */
export const loadPattern = patterns.loadPattern.bind(undefined, BROWSER);

/** Reads a pattern that is already in memory, in any format. */
export const parsePattern = patterns.parsePattern.bind(undefined, BROWSER);

/** Yields the shown ticks of a run, computing one at a time. */
export const ticks = runs.ticks.bind(undefined, BROWSER);

/** Returns what `life info --json` prints. */
export const analyse = runs.analyse.bind(undefined, BROWSER);

/** Returns the bytes of one file: a GIF, unless `format` says otherwise. */
export const render = pictures.render.bind(undefined, BROWSER);

/** Returns the bytes of a picture of patterns or rules side by side. */
export const compare = pictures.compare.bind(undefined, BROWSER);
