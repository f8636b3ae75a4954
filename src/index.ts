export { analyse, loadPattern, parsePattern, render, renderToFile, ticks } from "./api.js";
export { LifeError } from "./core/errors.js";

export type { Kind } from "./analysis/report.js";
export type { Cell, PatternLike, Tick } from "./api.js";
export type { ErrorCode, Place } from "./core/errors.js";
export type { Progress } from "./core/pacer.js";
export type { Pattern } from "./formats/pattern.js";
export type { Hooks, Summary } from "./job.js";
export type { Options } from "./options/options.js";
export type { Info } from "./plan/info.js";
