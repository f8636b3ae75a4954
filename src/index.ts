export { loadPattern, parsePattern } from "./api/pattern.js";
export { analyse, render, renderToFile, ticks } from "./api/run.js";
export { LifeError } from "./core/errors.js";

export type { Kind } from "./analysis/report.js";
export type { LoadOptions, Pattern, PatternLike } from "./api/pattern.js";
export type { Cell, Tick } from "./api/run.js";
export type { ErrorCode, Place } from "./core/errors.js";
export type { Progress } from "./core/pacer.js";
export type { Hooks, Summary } from "./job.js";
export type { Options } from "./options/options.js";
export type { Info } from "./plan/info.js";
