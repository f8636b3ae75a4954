// Reads a batch's manifest, a JSON file such as:
//
//     {
//       "defaults": { "size": 200, "out": "img/{name}.gif" },
//       "animations": [
//         { "pattern": "pulsar", "seamless": true },
//         { "compare": ["glider", "lwss"], "rules": ["Life", "HighLife"] }
//       ]
//     }
//
// An "entry" here is the defaults or one animation. Both may have any option as a key.
import { dirname } from "node:path";
import { type JSONVisitor, visit } from "jsonc-parser";
import { flag, listOf, oneOf, ruleList, text, type ValueKind } from "../../app/options/kinds.js";
import {
  mergeSettings,
  readSettings,
  readValue,
  type Settings,
} from "../../app/options/settings.js";
import { NEGATED_KEYS } from "../../core/compat.js";
import { LifeError, type Place, withPlace } from "../../core/errors.js";
import { didYouMean } from "../../core/text.js";
import { bytesToText } from "../../formats/decode.js";
import { readInput } from "../../io/read/input.js";
import { resolvePaths } from "./relative-paths.js";

export const MANIFEST_VERSION = 1;
export const patternList = listOf(text, 'a list of patterns, such as ["glider", "lwss"]');

interface Animation {
  patterns: string[];
  /** Only a comparison has a list of rules. It is empty if each pattern keeps its own. */
  rules: string[] | undefined;
  out: string | undefined;
  settings: Settings;
}

interface Manifest {
  /** The manifest's folder, which its relative paths start from. */
  base: string;
  animations: Animation[];
}

/** The values of an entry's `noLabel` and `noLines`, by the option that each turns off. */
type Negations = { label?: boolean; lines?: boolean };
type JsonObject = Record<string, unknown>;

export async function readManifest(path: string): Promise<Manifest> {
  try {
    const json = parseJson(bytesToText(await readInput(path)));
    const base = dirname(path);
    return { base, animations: readAnimations(json).map((each) => resolvePaths(base, each)) };
  } catch (error) {
    // A wrong value in a file is bad input, though the same on the command line is wrong usage.
    const isUsage = error instanceof LifeError && error.code === "usage";
    throw withPlace(isUsage ? new LifeError("input", error.problem, error.remedy) : error, {
      file: path,
    });
  }
}

function readAnimations(json: unknown): Animation[] {
  const manifest = requireObject(json, "the manifest");
  const known = ["$schema", "version", "defaults", "animations"];
  const unknownKey = Object.keys(manifest).find((key) => !known.includes(key));
  if (unknownKey !== undefined) {
    throw manifestError(
      `${unknownKey} is not a key of a manifest`,
      `${didYouMean(unknownKey, known)}It has defaults and animations.`,
    );
  }
  readValue(oneOf([MANIFEST_VERSION]), manifest.version ?? MANIFEST_VERSION, "version");
  if (!Array.isArray(manifest.animations)) {
    throw manifestError(
      "animations must be a list",
      'Write "animations": [{ "pattern": "glider", "out": "glider.gif" }].',
    );
  }

  const defaults = readEntry(manifest.defaults ?? {}, "defaults", ["out"]);
  return manifest.animations.map((animation: unknown, index) => {
    const path = `animations[${index}]`;
    const ownKeys = ["pattern", "compare", "rules", "out"];
    const entry = readEntry(animation, path, ownKeys);
    return {
      ...readPatternsAndRules(entry, path),
      out: entry.out ?? defaults.out,
      settings: mergeSettings(applyNegations(defaults, entry.negations), applyNegations(entry)),
    };
  });
}

function readPatternsAndRules(
  { pattern, compare, rules }: { pattern?: string; compare?: string[]; rules?: string[] },
  path: string,
): Pick<Animation, "patterns" | "rules"> {
  if (pattern !== undefined && compare)
    throw manifestError(`${path} has both pattern and compare`, "Put every pattern in compare.");
  if (compare) return { patterns: compare, rules: rules ?? [] };
  if (pattern !== undefined) return { patterns: [pattern], rules };
  throw manifestError(`${path}.pattern is missing`, "Give it a file or a bundled name.");
}

/**
 * `path` names the entry in errors. `ownKeys` are the keys that it may have besides the options.
 */
function readEntry(json: unknown, path: string, ownKeys: string[]) {
  const entry = requireObject(json, path);
  const name = (key: string) => `${path}.${key}`;
  const negations: Negations = {};
  for (const [key, option] of Object.entries(NEGATED_KEYS)) {
    const value = entry[key];
    if (value !== undefined && value !== null)
      negations[option] = readValue(flag, value, name(key));
  }
  const settings = readSettings(entry, name, [...ownKeys, ...Object.keys(NEGATED_KEYS)]);
  const readKey = <T>(key: string, kind: ValueKind<T>) =>
    entry[key] === undefined ? undefined : readValue(kind, entry[key], name(key));
  return {
    pattern: readKey("pattern", text),
    compare: readKey("compare", patternList),
    rules: readKey("rules", ruleList),
    out: readKey("out", text),
    settings,
    negations,
  };
}

/**
 * Gives an entry's settings with its `noLabel` and `noLines` applied. For the defaults, `overrides`
 * are an animation's: with `noLabel: false` it brings back a label that the defaults turned off.
 */
function applyNegations(
  { settings, negations }: { settings: Settings; negations: Negations },
  overrides: Negations = {},
): Settings {
  const result = { ...settings };
  for (const option of Object.values(NEGATED_KEYS)) {
    if (overrides[option] !== false && negations[option]) result[option] = false;
    if (overrides[option] === false && result[option] === false) delete result[option];
  }
  return result;
}

function requireObject(json: unknown, path: string): JsonObject {
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json as JsonObject;
  throw manifestError(`${path} must be an object`, 'Write it in braces: { "key": value }.');
}

function manifestError(problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 ends its message with a position or a piece of the text. That varies with the version of
    // Node, so it is cut off.
    const cause = (error as Error).message.replace(
      /( in JSON)? at position .*|, (\.\.\.)?".*/s,
      "",
    );
    const remedy = "Look for a missing or extra comma, quote or bracket. JSON has no comments.";
    throw new LifeError(
      "input",
      `this is not valid JSON: ${cause}`,
      remedy,
      locateSyntaxError(text),
    );
  }
}

/** Finds the line and column of the first error, which JSON.parse does not always give. */
function locateSyntaxError(text: string): Place | undefined {
  let first: Place | undefined;
  const onError: JSONVisitor["onError"] = (_code, _offset, _length, line, column) => {
    first ??= { line: line + 1, column: column + 1 };
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Thousands of nested brackets overflow the parser's stack. The error then has no place.
  }
  return first;
}
