import { dirname } from "node:path";
import { LifeError, located } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";
import { readInput } from "../io/read.js";
import { flag, oneOf, text } from "../options/kinds.js";
import { layered, readSettings, readValue, type Settings } from "../options/settings.js";
import { parseJson } from "./json.js";

export const MANIFEST_VERSION = 1;
/** `--no-label` and `--no-lines` as keys, and the options that they turn off. */
export const OFF_KEYS = { noLabel: "label", noLines: "lines" } as const;

export interface Animation {
  pattern: string;
  out: string | undefined;
  settings: Settings;
}

export interface Manifest {
  /** The folder that its paths start from. */
  base: string;
  animations: Animation[];
}

type JsonObject = Record<string, unknown>;

export async function readManifest(path: string): Promise<Manifest> {
  try {
    const json = parseJson(Buffer.from(await readInput(path)).toString());
    return { base: dirname(path), animations: animationsIn(json) };
  } catch (error) {
    // A wrong value in a file is bad input, though the same on the command line is wrong usage.
    const isUsage = error instanceof LifeError && error.code === "usage";
    throw located(isUsage ? new LifeError("input", error.problem, error.remedy) : error, {
      file: path,
    });
  }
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

  const defaults = layerAt(manifest.defaults ?? {}, "defaults", ["out"]);
  return manifest.animations.map((entry: unknown, index) => {
    const path = `animations[${index}]`;
    const { pattern, out = defaults.out, settings } = layerAt(entry, path, ["pattern", "out"]);
    if (pattern === undefined)
      throw invalid(`${path}.pattern is missing`, "Give it a file or a bundled name.");
    return { pattern, out, settings: layered(defaults.settings, settings) };
  });
}

function layerAt(json: unknown, path: string, ownKeys: string[]) {
  const layer = { ...objectAt(json, path) };
  const name = (key: string) => `${path}.${key}`;
  for (const [key, option] of Object.entries(OFF_KEYS)) {
    if (readValue(flag, layer[key] ?? false, name(key))) layer[option] = false;
  }
  const settings = readSettings(layer, name, [...ownKeys, ...Object.keys(OFF_KEYS)]);
  const textAt = (key: string) =>
    layer[key] === undefined ? undefined : readValue(text, layer[key], name(key));
  return { pattern: textAt("pattern"), out: textAt("out"), settings };
}

function objectAt(json: unknown, path: string): JsonObject {
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json as JsonObject;
  throw invalid(`${path} must be an object`, 'Write it in braces: { "key": value }.');
}

function invalid(problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy);
}
