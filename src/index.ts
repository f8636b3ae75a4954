export { loadPattern, parsePattern } from "./api/pattern.js";
export { compare, compareToFile, render, renderToFile } from "./api/render.js";
export { analyse, ticks } from "./api/run.js";
export { LifeError } from "./core/errors.js";

export type { Kind } from "./analysis/verdict.js";
export type { LoadOptions, Pattern, PatternLike } from "./api/pattern.js";
export type { CompareOptions } from "./api/render.js";
export type { Cell, Tick } from "./api/run.js";
export type { ErrorCode, Place } from "./core/errors.js";
export type { Progress } from "./core/pacer.js";
export type { Hooks } from "./app/context.js";
export type { Summary } from "./app/job.js";
export type { Options, Shot } from "./app/options/options.js";
export type { Info } from "./app/info.js";
