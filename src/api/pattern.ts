import { LifeError } from "../core/errors.js";
import { Pacer } from "../core/pacer.js";
import type { Pattern as Inner } from "../formats/reader/reader.js";
import { readPattern } from "../formats/read.js";
import { loadSource, type Source, sourceOf } from "../app/source.js";
import type { Options } from "../app/options/options.js";
import type { Settings } from "../app/options/settings.js";
import { parseRule, ruleName } from "../rules/families.js";
import { contentOf, pathOf, settingsOf } from "./arguments.js";

/** A pattern that has been read. Its cells stay inside, so that their form is free to change. */
export interface Pattern {
  readonly name: string;
  readonly format: string;
  readonly rule: string;
  readonly warnings: readonly string[];
}

/** A loaded pattern, or what the command takes: a path, a bundled name, an apgcode or "random". */
export type PatternLike = Pattern | string | URL;

export type LoadOptions = Pick<
  Options,
  "inputFormat" | "liveMark" | "rule" | "seed" | "density" | "grid"
>;

interface Opened {
  source: Source;
  pattern?: Inner;
}

const insides = new WeakMap<Pattern, Required<Opened>>();

/** Reads a file, a bundled name, an apgcode or "random". */
export async function loadPattern(from: string | URL, options: LoadOptions = {}): Promise<Pattern> {
  const settings = settingsOf(options);
  const { source } = opened(from, settings);
  return wrapped(source, await loadSource(source, settings, new Pacer()));
}

/** Reads a pattern that is already in memory, in any format. */
export async function parsePattern(
  content: string | Uint8Array | ArrayBuffer,
  options: Pick<Options, "inputFormat" | "liveMark" | "rule"> = {},
): Promise<Pattern> {
  const { inputFormat, liveMark, rule } = settingsOf(options);
  const pattern = await readPattern(contentOf(content), {
    name: "pattern",
    inputFormat,
    liveMark,
    rule,
  });
  return wrapped({ kind: "memory", input: pattern.name, stem: "pattern", extension: "" }, pattern);
}

/** Where a pattern comes from, with its cells if it has been loaded. */
export function opened(given: PatternLike, { rule }: Settings): Opened {
  if (typeof given === "string") return { source: sourceOf(given) };
  if (given instanceof URL) return { source: sourceOf(pathOf(given)) };
  const inside = insides.get(given as Pattern);
  if (!inside) {
    const remedy =
      "Give a path, a bundled name, or the awaited result of loadPattern or parsePattern.";
    throw new LifeError("usage", "this is not a pattern", remedy);
  }
  // A rule decides how a file's states are read, so it cannot be changed afterwards.
  const { rule: had, ownGrid } = inside.pattern;
  const wanted = rule === undefined ? undefined : parseRule(rule);
  if (wanted && ruleName(wanted.rule, wanted.grid ?? ownGrid) !== ruleName(had, ownGrid)) {
    const problem = `the pattern was loaded with rule ${ruleName(had, ownGrid)}`;
    throw new LifeError("usage", problem, "Give the rule to loadPattern or parsePattern.");
  }
  return inside;
}

function wrapped(source: Source, pattern: Inner): Pattern {
  const { name, format, rule, ownGrid, warnings } = pattern;
  const outside = Object.freeze({
    name,
    format,
    rule: ruleName(rule, ownGrid),
    warnings: [...warnings],
  });
  insides.set(outside, { source, pattern });
  return outside;
}
