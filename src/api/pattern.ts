import { type Input, loadSource, type Request } from "../app/load.js";
import type { Options } from "../app/options/options.js";
import type { Settings } from "../app/options/settings.js";
import { type Source, sourceOf } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import { Pacer } from "../core/pacer.js";
import { parseRule, ruleName } from "../rules/families.js";
import { contentOf, pathOf, settingsOf } from "./arguments.js";

/** A pattern that has been read. Its cells stay inside, so that their form is free to change. */
export interface Pattern {
  readonly name: string;
  readonly format: string;
  readonly rule: string;
  readonly warnings: readonly string[];
}

/** A loaded pattern, or what the command takes: a path, a bundled name, an apgcode, "text:WORDS" or "random". */
export type PatternLike = Pattern | string | URL;

export type LoadOptions = Pick<
  Options,
  "inputFormat" | "liveMark" | "inputWidth" | "rule" | "seed" | "density" | "grid"
>;

const insides = new WeakMap<Pattern, Required<Input>>();

/** Reads a file, a bundled name, an apgcode, "text:WORDS" or "random". */
export async function loadPattern(from: string | URL, options: LoadOptions = {}): Promise<Pattern> {
  const { source, settings } = requestOf(from, options);
  return load(source, settings);
}

/** Reads a pattern that is already in memory, in any format. */
export async function parsePattern(
  content: string | Uint8Array | ArrayBuffer,
  options: Pick<Options, "inputFormat" | "liveMark" | "inputWidth" | "rule"> = {},
): Promise<Pattern> {
  const settings = settingsOf(options);
  const names = { input: "pattern", stem: "pattern", extension: "" };
  return load({ kind: "memory", content: contentOf(content), ...names }, settings);
}

export function requestOf(given: PatternLike, options: Options): Request {
  const settings = settingsOf(options);
  return { ...inputOf(given, [settings.rule]), settings };
}

/** `rules` are those that it is to run under. */
export function inputOf(given: PatternLike, rules: (string | undefined)[]): Input {
  if (typeof given === "string") return { source: sourceOf(given) };
  if (given instanceof URL) return { source: sourceOf(pathOf(given)) };
  const inside = insides.get(given as Pattern);
  if (!inside) {
    const remedy =
      "Give a path, a bundled name, or the awaited result of loadPattern or parsePattern.";
    throw new LifeError("usage", "this is not a pattern", remedy);
  }
  // A rule decides how a file's states are read, so it cannot be changed afterwards.
  const { rule: had, ownGrid } = inside.loaded;
  for (const wanted of rules.flatMap((rule) => (rule === undefined ? [] : parseRule(rule)))) {
    if (ruleName(wanted.rule, wanted.grid ?? ownGrid) === ruleName(had, ownGrid)) continue;
    const problem = `the pattern was loaded with rule ${ruleName(had, ownGrid)}`;
    throw new LifeError("usage", problem, "Give the rule to loadPattern or parsePattern.");
  }
  return inside;
}

async function load(source: Source, settings: Settings): Promise<Pattern> {
  const loaded = await loadSource(source, settings, new Pacer());
  const { name, format, rule, ownGrid, warnings } = loaded;
  const outside = Object.freeze({
    name,
    format,
    rule: ruleName(rule, ownGrid),
    warnings: [...warnings],
  });
  // The text can be many times the size of the cells, and is not needed again.
  insides.set(outside, { source: { ...source, content: undefined }, loaded });
  return outside;
}
