import { delimiter, dirname, isAbsolute, join } from "node:path";
import { type JSONVisitor, visit } from "jsonc-parser";
import { flag, listOf, oneOf, ruleList, text, type ValueKind } from "../../app/options/kinds.js";
import {
  mergeSettings,
  readSettings,
  readValue,
  type Settings,
  splitRulePath,
} from "../../app/options/settings.js";
import { LifeError, type Place, withPlace } from "../../core/errors.js";
import { didYouMean } from "../../core/text.js";
import { bytesToText } from "../../formats/decode.js";
import { parseRulePath } from "../../formats/find-rule.js";
import { readInput } from "../../io/read/input.js";

export const MANIFEST_VERSION = 1;
/** `--no-label` and `--no-lines` as keys, and the options that they turn off. */
export const NEGATED_KEYS = { noLabel: "label", noLines: "lines" } as const;
export const patternList = listOf(text, 'a list of patterns, such as ["glider", "lwss"]');

export interface Animation {
  patterns: string[];
  /** Only a comparison has this list. It may be empty. */
  rules: string[] | undefined;
  out: string | undefined;
  settings: Settings;
}

export interface Manifest {
  /** The folder that its paths start from. */
  base: string;
  animations: Animation[];
}

/**
 * What `noLabel` and `noLines` say in the defaults or an animation, by the option that each is
 * about.
 */
type Off = { label?: boolean; lines?: boolean };
type JsonObject = Record<string, unknown>;

export async function readManifest(path: string): Promise<Manifest> {
  try {
    const json = parseJson(bytesToText(await readInput(path)));
    const base = dirname(path);
    return { base, animations: animationsIn(json).map((each) => withRulesFrom(base, each)) };
  } catch (error) {
    // A wrong value in a file is bad input, though the same on the command line is wrong usage.
    const isUsage = error instanceof LifeError && error.code === "usage";
    throw withPlace(isUsage ? new LifeError("input", error.problem, error.remedy) : error, {
      file: path,
    });
  }
}

function withRulesFrom(base: string, { rules, settings, ...animation }: Animation): Animation {
  const from = (path: string) => (isAbsolute(path) ? path : join(base, path));
  const placed = (rule: string) => (parseRulePath(rule) ? from(rule) : rule);
  const { rule, rulePath } = splitRulePath(settings, delimiter);
  return {
    ...animation,
    rules: rules?.map(placed),
    settings: {
      ...settings,
      ...(rule && { rule: placed(rule) }),
      ...(rulePath && { rulePath: rulePath.map(from) }),
    },
  };
}

function animationsIn(json: unknown): Animation[] {
  const manifest = objectAt(json, "the manifest");
  const known = ["$schema", "version", "defaults", "animations"];
  const stranger = Object.keys(manifest).find((key) => !known.includes(key));
  if (stranger !== undefined) {
    throw invalid(
      `${stranger} is not a key of a manifest`,
      `${didYouMean(stranger, known)}It has defaults and animations.`,
    );
  }
  readValue(oneOf([MANIFEST_VERSION]), manifest.version ?? MANIFEST_VERSION, "version");
  if (!Array.isArray(manifest.animations)) {
    throw invalid(
      "animations must be a list",
      'Write "animations": [{ "pattern": "glider", "out": "glider.gif" }].',
    );
  }

  const defaults = entryAt(manifest.defaults ?? {}, "defaults", ["out"]);
  return manifest.animations.map((animation: unknown, index) => {
    const path = `animations[${index}]`;
    const ownKeys = ["pattern", "compare", "rules", "out"];
    const { out = defaults.out, settings, off, ...entry } = entryAt(animation, path, ownKeys);
    return {
      ...shownBy(entry, path),
      out,
      settings: mergeSettings(switched(defaults, off), switched({ settings, off })),
    };
  });
}

function shownBy(
  { pattern, compare, rules }: { pattern?: string; compare?: string[]; rules?: string[] },
  path: string,
): Pick<Animation, "patterns" | "rules"> {
  if (pattern !== undefined && compare)
    throw invalid(`${path} has both pattern and compare`, "Put every pattern in compare.");
  if (compare) return { patterns: compare, rules: rules ?? [] };
  if (pattern !== undefined) return { patterns: [pattern], rules };
  throw invalid(`${path}.pattern is missing`, "Give it a file or a bundled name.");
}

function entryAt(json: unknown, path: string, ownKeys: string[]) {
  const entry = objectAt(json, path);
  const name = (key: string) => `${path}.${key}`;
  const off: Off = {};
  for (const [key, option] of Object.entries(NEGATED_KEYS)) {
    const value = entry[key] ?? undefined;
    if (value !== undefined) off[option] = readValue(flag, value, name(key));
  }
  const settings = readSettings(entry, name, [...ownKeys, ...Object.keys(NEGATED_KEYS)]);
  const valueAt = <T>(key: string, kind: ValueKind<T>) =>
    entry[key] === undefined ? undefined : readValue(kind, entry[key], name(key));
  return {
    pattern: valueAt("pattern", text),
    compare: valueAt("compare", patternList),
    rules: valueAt("rules", ruleList),
    out: valueAt("out", text),
    settings,
    off,
  };
}

/**
 * Applies `noLabel` and `noLines`. With `false`, an animation brings back what the defaults turned
 * off.
 */
function switched({ settings, off }: { settings: Settings; off: Off }, later: Off = {}): Settings {
  const result = { ...settings };
  for (const option of Object.values(NEGATED_KEYS)) {
    if (later[option] !== false && off[option]) result[option] = false;
    if (later[option] === false && result[option] === false) delete result[option];
  }
  return result;
}

function objectAt(json: unknown, path: string): JsonObject {
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json as JsonObject;
  throw invalid(`${path} must be an object`, 'Write it in braces: { "key": value }.');
}

function invalid(problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 adds a position or a piece of the text to its message, in a way that varies with Node.
    const cause = (error as Error).message.replace(
      /( in JSON)? at position .*|, (\.\.\.)?".*/s,
      "",
    );
    const remedy = "Look for a missing or extra comma, quote or bracket. JSON has no comments.";
    throw new LifeError("input", `this is not valid JSON: ${cause}`, remedy, placeOfMistake(text));
  }
}

function placeOfMistake(text: string): Place | undefined {
  let first: Place | undefined;
  const onError: JSONVisitor["onError"] = (_code, _offset, _length, line, column) => {
    first ??= { line: line + 1, column: column + 1 };
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Thousands of nested brackets overflow its stack.
  }
  return first;
}
