import { basename, isAbsolute, join } from "node:path";
import { LifeError, located } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import { didYouMean } from "../core/suggest.js";
import { isApgcode } from "../formats/apgcode.js";
import { WORK_PER_BYTE } from "../formats/decode.js";
import type { Pattern } from "../formats/reader/reader.js";
import { randomPattern } from "../formats/random.js";
import { readPattern } from "../formats/read.js";
import type { Settings } from "./options/settings.js";
import { DEFAULT_BOARD } from "../plan/placement.js";
import { bundledNames, bundledPath } from "../io/package-files.js";
import { readInput, readStandardInput } from "../io/read.js";
import { isLink, statOf } from "../io/stat.js";

/** Where a pattern comes from. */
export interface Source {
  kind: "file" | "bundled" | "stdin" | "apgcode" | "random" | "memory" | "missing" | "folder";
  /** As messages and summaries show it. */
  input: string;
  /** The file to read, if there is one. */
  path?: string;
  /** What came down a pipe. It is kept because a pipe can be read only once. */
  piped?: Uint8Array;
  /** For naming outputs. It comes from the input's name and never from its content. */
  stem: string;
  extension: string;
}

/** A file wins over any other meaning of its name. Relative paths start from `base`. */
export function sourceOf(argument: string, base = ""): Source {
  if (argument === "-") return { kind: "stdin", input: "-", stem: "stdin", extension: "" };
  const path = base === "" || isAbsolute(argument) ? argument : join(base, argument);
  const stats = statOf(path);
  const named = nameParts(argument);
  if (stats ? !stats.isDirectory() : isLink(path))
    return { kind: "file", input: path, path, ...named };

  const bundled = bundledPath(argument);
  if (bundled) return { kind: "bundled", input: argument, path: bundled, ...nameParts(bundled) };
  if (argument === "random") return { kind: "random", input: argument, ...named };
  if (isApgcode(argument)) {
    return { kind: "apgcode", input: argument, stem: argument.slice(0, 100), extension: "" };
  }
  return { kind: stats ? "folder" : "missing", input: path, path, ...named };
}

function nameParts(path: string): { stem: string; extension: string } {
  const [, stem = "", extension = ""] =
    /^(.+?)(?:\.((?:[^.]+\.)?gz|[^.]+))?$/is.exec(basename(path)) ?? [];
  // A stem of dots alone would climb out of a folder that is named after it.
  return { stem: /^\.*$/.test(stem) ? "pattern" : stem, extension };
}

export function placeOf({ kind, input }: Source): { file: string } {
  return { file: kind === "stdin" ? "<stdin>" : input };
}

export async function loadSource(
  source: Source,
  settings: Settings,
  pacer: Pacer,
): Promise<Pattern> {
  const { kind, input, stem } = source;
  const { inputFormat, liveMark, rule } = settings;
  const options = { name: stem, inputFormat, liveMark, rule };
  try {
    if (kind === "missing") throw notFound(source);
    if (kind === "random") return soup(settings, pacer);
    if (kind === "apgcode")
      return await readPattern(input, { ...options, inputFormat: "apgcode" }, pacer);
    return await readPattern(await bytesOf(source, pacer), options, pacer);
  } catch (error) {
    throw located(error, placeOf(source));
  }
}

async function bytesOf(source: Source, pacer: Pacer): Promise<Uint8Array> {
  const { path, input } = source;
  if (path === undefined) return (source.piped ??= await readStandardInput());
  const stats = statOf(path);
  if (!stats?.isFile()) return (source.piped ??= await readInput(path, input));
  if (stats.size <= LIMITS.inputBytes) pacer.weigh(stats.size * WORK_PER_BYTE);
  return readInput(path, input);
}

function soup(
  { grid, rule, seed = 1, density = 0.35, rotate = 0 }: Settings,
  pacer: Pacer,
): Pattern {
  const size = typeof grid === "object" ? grid : undefined;
  const isSideways = rotate % 180 !== 0;
  return randomPattern({ size, fallback: DEFAULT_BOARD, rule, seed, density, isSideways }, pacer);
}

function notFound({ stem }: Source): LifeError {
  const hint = didYouMean(stem, [...bundledNames(), "random"]);
  const remedy = `${hint}Check the path, or see the bundled patterns with: life list`;
  return new LifeError("input", "no such file or bundled pattern", remedy);
}
