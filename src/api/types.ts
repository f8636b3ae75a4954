// What the library exports on every platform, beside its functions.
export { LifeError } from "../core/errors.js";

export type { ObjectKind } from "../analysis/objects/object.js";
export type { ObjectCount } from "../analysis/remains.js";
export type { Kind } from "../analysis/verdict.js";
export type { Hooks } from "../app/context.js";
export type { Info } from "../app/info.js";
export type { Addition, Note, Options, Shot } from "../app/options/options.js";
export type { Film, FilmInfo, FoundObject, Frame, View } from "../app/viewer/types.js";
export type { ErrorCode, Place } from "../core/errors.js";
export type { Progress } from "../core/scheduler.js";
export type { FilmHooks } from "./film.js";
export type { LoadOptions, Pattern, PatternLike } from "./pattern.js";
export type { CompareOptions } from "./render.js";
export type { Cell, Tick } from "./run.js";
