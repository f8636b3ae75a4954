// The library's patterns. Every function in api/ takes the platform first: index.ts passes Node's,
// and browser/index.ts a browser's.
import type { Platform } from "../app/context.js";
import type { PatternInput, PatternRequest } from "../app/load.js";
import { loadSource } from "../app/load-source.js";
import type { Options } from "../app/options/options.js";
import type { Settings } from "../app/options/settings.js";
import { createMemorySource, type Source } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import { ruleName, tryParseRule } from "../rules/families.js";
import { createContext, readContent, readOptions } from "./arguments.js";

/**
 * A pattern that has been read. Its cells are not exposed, so that their form is free to change.
 */
export interface Pattern {
  readonly name: string;
  readonly format: string;
  readonly rule: string;
  readonly warnings: readonly string[];
}

/**
 * A loaded pattern, or a name as the command takes it: a path, a bundled name, an apgcode,
 * "text:WORDS" or "random".
 */
export type PatternLike = Pattern | string | URL;

export type ParseOptions = Pick<
  Options,
  "inputFormat" | "liveMark" | "inputWidth" | "rule" | "rulePath" | "shade"
>;
export type LoadOptions = ParseOptions & Pick<Options, "seed" | "density" | "grid" | "font">;

/** What lies behind each `Pattern` that has been handed out. */
const internals = new WeakMap<Pattern, Required<PatternInput> & { readWith: Settings }>();

export async function loadPattern(
  platform: Platform,
  from: string | URL,
  options: LoadOptions = {},
): Promise<Pattern> {
  const { source, settings } = createRequest(platform, from, options);
  return load(platform, source, settings);
}

export async function parsePattern(
  platform: Platform,
  content: string | Uint8Array | ArrayBuffer,
  options: ParseOptions = {},
): Promise<Pattern> {
  const settings = readOptions(platform, options);
  return load(platform, createMemorySource(readContent(content)), settings);
}

export function createRequest(
  platform: Platform,
  given: PatternLike,
  options: Options,
): PatternRequest {
  const settings = readOptions(platform, options);
  return { ...resolveInput(platform, given, settings), settings };
}

/** Finds a named pattern, or checks that a loaded one can be run under `rules` and `settings`. */
export function resolveInput(
  { sources }: Platform,
  given: PatternLike,
  settings: Settings,
  rules = [settings.rule],
): PatternInput {
  if (typeof given === "string" || given instanceof URL) return { source: sources.find(given) };
  const internal = internals.get(given as Pattern);
  if (!internal) {
    const remedy =
      "Give a path, a bundled name, or the awaited result of loadPattern or parsePattern.";
    throw new LifeError("usage", "this is not a pattern", remedy);
  }
  // The rule and the "marks" shade decide how a file's states are read, so they cannot change
  // later.
  const { source, loaded, readWith } = internal;
  const loadedRule = ruleName(loaded.rule, loaded.ownGrid);
  for (const text of rules) {
    if (text === undefined || text === readWith.rule || text === loadedRule) continue;
    const wanted = tryParseRule(text);
    if (wanted && ruleName(wanted.rule, wanted.grid ?? loaded.ownGrid) === loadedRule) continue;
    const problem = `the pattern was loaded with rule ${loadedRule}`;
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
  const pattern = Object.freeze({
    name,
    format,
    rule: ruleName(rule, ownGrid),
    warnings: [...warnings],
  });
  // The text can be many times the size of the cells, and is not needed again.
  internals.set(pattern, { source: { ...source, content: undefined }, loaded, readWith: settings });
  return pattern;
}
