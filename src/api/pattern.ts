import type { Platform } from "../app/context.js";
import { loadSource, type PatternInput, type PatternRequest } from "../app/load.js";
import type { Options } from "../app/options/options.js";
import type { Settings } from "../app/options/settings.js";
import type { Source } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import { ruleName, tryParseRule } from "../rules/families.js";
import { createContext, readContent, readOptions } from "./arguments.js";

/** A pattern that has been read. Its cells stay inside, so that their form is free to change. */
export interface Pattern {
  readonly name: string;
  readonly format: string;
  readonly rule: string;
  readonly warnings: readonly string[];
}

/** A loaded pattern, or what the command takes: a path, a bundled name, an apgcode, "text:WORDS" or "random". */
export type PatternLike = Pattern | string | URL;

export type ParseOptions = Pick<
  Options,
  "inputFormat" | "liveMark" | "inputWidth" | "rule" | "rulePath" | "shade"
>;
export type LoadOptions = ParseOptions & Pick<Options, "seed" | "density" | "grid">;

const insides = new WeakMap<Pattern, Required<PatternInput> & { readWith: Settings }>();

/** Reads a file, a bundled name, an apgcode, "text:WORDS" or "random". */
export async function loadPattern(
  platform: Platform,
  from: string | URL,
  options: LoadOptions = {},
): Promise<Pattern> {
  const { source, settings } = createRequest(platform, from, options);
  return load(platform, source, settings);
}

/** Reads a pattern that is already in memory, in any format. */
export async function parsePattern(
  platform: Platform,
  content: string | Uint8Array | ArrayBuffer,
  options: ParseOptions = {},
): Promise<Pattern> {
  const settings = readOptions(platform, options);
  const names = { input: "pattern", stem: "pattern", extension: "" };
  return load(platform, { kind: "memory", content: readContent(content), ...names }, settings);
}

export function createRequest(
  platform: Platform,
  given: PatternLike,
  options: Options,
): PatternRequest {
  const settings = readOptions(platform, options);
  return { ...resolveInput(platform, given, settings), settings };
}

/** `rules` are those that it is to run under. */
export function resolveInput(
  { sources }: Platform,
  given: PatternLike,
  settings: Settings,
  rules = [settings.rule],
): PatternInput {
  if (typeof given === "string" || given instanceof URL) return { source: sources.find(given) };
  const inside = insides.get(given as Pattern);
  if (!inside) {
    const remedy =
      "Give a path, a bundled name, or the awaited result of loadPattern or parsePattern.";
    throw new LifeError("usage", "this is not a pattern", remedy);
  }
  // A rule and its marks decide how a file's states are read, so they cannot be changed afterwards.
  const { source, loaded, readWith } = inside;
  const had = ruleName(loaded.rule, loaded.ownGrid);
  for (const text of rules) {
    if (text === undefined || text === readWith.rule || text === had) continue;
    const wanted = tryParseRule(text);
    if (wanted && ruleName(wanted.rule, wanted.grid ?? loaded.ownGrid) === had) continue;
    const problem = `the pattern was loaded with rule ${had}`;
    throw new LifeError("usage", problem, "Give the rule to loadPattern or parsePattern.");
  }
  if (settings.shade === "marks" && readWith.shade !== "marks") {
    const remedy = 'Give { shade: "marks" } to loadPattern or parsePattern.';
    throw new LifeError("usage", "the pattern was loaded without its marks", remedy);
  }
  return { source, loaded };
}

async function load(platform: Platform, source: Source, settings: Settings): Promise<Pattern> {
  const loaded = await loadSource(source, settings, createContext(platform, {}));
  const { name, format, rule, ownGrid, warnings } = loaded;
  const outside = Object.freeze({
    name,
    format,
    rule: ruleName(rule, ownGrid),
    warnings: [...warnings],
  });
  // The text can be many times the size of the cells, and is not needed again.
  insides.set(outside, { source: { ...source, content: undefined }, loaded, readWith: settings });
  return outside;
}
