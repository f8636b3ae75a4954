import inspect from "object-inspect";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { didYouMean, quoted } from "../../core/text.js";
import { hasOverlongFrame } from "../../plan/model/plan.js";
import { suggestRemedy, type ValueKind } from "./kinds.js";
import { OPTION_KEYS, type OptionKey, OPTIONS } from "./table.js";

/** Options once they are checked: plain data, with nothing filled in that the user left out. */
export type Settings = {
  [Key in OptionKey]?: NonNullable<ReturnType<(typeof OPTIONS)[Key]["kind"]["read"]>>;
};

/** How a message names an option: as a flag, a key or a path in a manifest. */
export type OptionNamer = (key: string) => string;

export const flagName: OptionNamer = (key) =>
  key === "shots" ? "--shot" : `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/**
 * Pairs of options that set the same thing. Given together they are an error, but one may override
 * the other.
 */
const RIVALS: [OptionKey, OptionKey][] = [
  ["interval", "fps"],
  ["ticks", "seamless"],
  ["camera", "shots"],
];

export function readSettings(
  options: object,
  name: OptionNamer = (key) => key,
  otherKeys: string[] = [],
): Settings {
  const read: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options) as [string, unknown][]) {
    if (value === undefined || otherKeys.includes(key)) continue;
    if (!Object.hasOwn(OPTIONS, key)) {
      const remedy = `${didYouMean(key, [...OPTION_KEYS, ...otherKeys])}Options are the long flags of life run, in camelCase.`;
      throw new LifeError("usage", `${name(key)} is not an option`, remedy);
    }
    read[key] = readValue<unknown>(OPTIONS[key as OptionKey].kind, value, name(key));
  }
  const settings: Settings = read;
  for (const [a, b] of RIVALS) {
    if (settings[a] && settings[b]) {
      throw new LifeError(
        "usage",
        `${name(a)} and ${name(b)} cannot be used together`,
        "Keep one of them.",
      );
    }
  }
  return mergeSettings(settings);
}

export function readValue<T>(kind: ValueKind<T>, value: unknown, name: string): T {
  let read: T | undefined;
  try {
    read = kind.read(value);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError("usage", `${name}: ${error.problem}`, error.remedy);
  }
  if (read !== undefined) return read;
  // Unlike JSON.stringify, this takes any value, however deep or circular.
  const shown =
    typeof value === "string" ? quoted(value) : inspect(value, { depth: 2 }).slice(0, 60);
  throw new LifeError("usage", `${name} cannot be ${shown}`, suggestRemedy(kind, value));
}

/**
 * Merges settings, such as a manifest's defaults and an animation's. Later ones override earlier
 * ones.
 */
export function mergeSettings(...all: Settings[]): Settings {
  const settings: Settings = {};
  for (const later of all) {
    for (const [a, b] of RIVALS) {
      if (later[a]) delete settings[b];
      if (later[b]) delete settings[a];
    }
    // An earlier cell size would decide the picture's size, and this one would have no effect.
    if (later.size) delete settings.cell;
    Object.assign(settings, later);
  }
  checkDelays(settings);
  return settings;
}

function checkDelays(settings: Settings): void {
  const { hold = 0, holdFirst = 0, ticks } = settings;
  const timing = { secondsPerFrame: secondsPerFrame(settings), hold, holdFirst };
  if (!hasOverlongFrame(timing, ticks === 1 ? 1 : Infinity)) return;
  const [frame, flag] = holdFirst > hold ? ["first", "--hold-first"] : ["last", "--hold"];
  const problem = `the ${frame} frame would last over the limit of ${LIMITS.frameSeconds} seconds`;
  throw new LifeError("usage", problem, `Use a shorter ${flag} or --interval.`);
}

/** Refuses options that cannot hold together, once nothing is left to override them. */
export function checkConflicts(settings: Settings): void {
  const { grid, edges, camera, shots = [], seamless, every, ticks, duration } = settings;
  const clash = (problem: string, remedy: string) => new LifeError("usage", problem, remedy);
  if (grid === "none" && edges && edges !== "open")
    throw clash(
      `--grid none has no edges, so they cannot be ${edges === "wrap" ? "wrapped" : "dead"}`,
      "Leave out --edges, or give --grid a size.",
    );
  if (grid === "none" && camera === "board")
    throw clash(
      "--camera board has no board to show under --grid none",
      "Use --camera whole, or give --grid a size.",
    );
  if (seamless && (camera === "zoom-out" || shots.length > 1))
    throw clash(
      "a camera that zooms or travels cannot make a --seamless loop",
      "Keep one --shot, use --camera follow, or leave out --seamless.",
    );
  if (duration && every && typeof ticks === "number" && hasFrameRate(settings))
    throw clash(
      "--ticks, --every and the frame rate already decide the --duration",
      "Leave out one of the four.",
    );
}

/** Each entry of --rule-path may be several folders, parted by the system's delimiter as in PATH. */
export function splitRulePath(settings: Settings, delimiter: string): Settings {
  const rulePath = settings.rulePath?.flatMap((entry) => entry.split(delimiter));
  return rulePath ? { ...settings, rulePath } : settings;
}

interface Rate {
  interval?: number;
  fps?: number;
}

export function secondsPerFrame({ interval = 0.1, fps }: Rate): number {
  return fps ? 1 / fps : interval;
}

export function hasFrameRate({ interval, fps }: Rate): boolean {
  return (fps ?? interval) !== undefined;
}
