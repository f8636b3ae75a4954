// Reads and checks the options. The result is `Settings`, which is the same whether the options
// came from the command line, a manifest or a program.
import inspect from "object-inspect";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { didYouMean, quoted } from "../../core/text.js";
import type { Font } from "../../font/font.js";
import { hasMovingCamera } from "../../plan/model/options.js";
import { hasOverlongFrame } from "../../plan/model/plan.js";
import { suggestRemedy, type ValueKind } from "./kinds.js";
import { OPTION_KEYS, type OptionKey, OPTIONS } from "./table.js";

/**
 * Options that have been checked. As read they are plain data, and no defaults are filled in, so
 * later code can tell what the user left out.
 */
export type Settings = {
  [Key in OptionKey]?: NonNullable<ReturnType<(typeof OPTIONS)[Key]["kind"]["read"]>>;
} & {
  /** The font that the picture's text is set in, once it has been loaded. It is not an option. */
  loadedFont?: Font;
};

/** Gives the name that messages use for an option: a flag, a key, or a path in a manifest. */
type OptionNamer = (key: string) => string;

/** A list that is given by repeating its flag has that flag in the singular. */
export const flagName: OptionNamer = (key) =>
  key === "shots" || key === "notes"
    ? `--${key.slice(0, -1)}`
    : `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/**
 * Lists the pairs of options that set the same thing. It is an error to give both in one place, but
 * when settings are merged, a later one overrides an earlier one of the pair.
 */
function listExclusivePairs({ smooth }: Settings): [OptionKey, OptionKey][] {
  const pairs: [OptionKey, OptionKey][] = [
    ["ticks", "seamless"],
    ["camera", "shots"],
  ];
  // Under --smooth, one sets the pace of the ticks and the other that of the frames.
  return smooth ? pairs : [["interval", "fps"], ...pairs];
}

/** Checks every option. `otherKeys` are keys that the caller reads itself, which are skipped. */
export function readSettings(
  options: object,
  name: OptionNamer = (key) => key,
  otherKeys: string[] = [],
): Settings {
  const values: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options) as [string, unknown][]) {
    if (value === undefined || otherKeys.includes(key)) continue;
    if (!Object.hasOwn(OPTIONS, key)) {
      const remedy = `${didYouMean(key, [...OPTION_KEYS, ...otherKeys])}Options are the long flags of life run, in camelCase.`;
      throw new LifeError("usage", `${name(key)} is not an option`, remedy);
    }
    values[key] = readValue<unknown>(OPTIONS[key as OptionKey].kind, value, name(key));
  }
  const settings: Settings = values;
  for (const [a, b] of listExclusivePairs(settings)) {
    if (settings[a] && settings[b]) {
      throw new LifeError(
        "usage",
        `${name(a)} and ${name(b)} cannot be used together`,
        "Keep one of them.",
      );
    }
  }
  checkDelays(settings);
  return settings;
}

/** Reads one value, or throws a usage error that calls it `name`. */
export function readValue<T>(kind: ValueKind<T>, value: unknown, name: string): T {
  let parsed: T | undefined;
  try {
    parsed = kind.read(value);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError("usage", `${name}: ${error.problem}`, error.remedy);
  }
  if (parsed !== undefined) return parsed;
  // Unlike JSON.stringify, `inspect` takes any value, however deep or circular.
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
  const smooth = all.findLast((each) => each.smooth !== undefined)?.smooth;
  for (const later of all) {
    for (const [a, b] of listExclusivePairs({ smooth })) {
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

/** Throws if the interval and the holds add up to a frame that lasts too long. */
function checkDelays(settings: Settings): void {
  const { hold = 0, holdFirst = 0, ticks } = settings;
  const timing = { secondsPerFrame: secondsPerFrame(settings), hold, holdFirst };
  if (!hasOverlongFrame(timing, ticks === 1 ? 1 : Infinity)) return;
  const frame = holdFirst > hold ? "first" : "last";
  const flag = holdFirst > hold ? "--hold-first" : "--hold";
  const problem = `the ${frame} frame would last over the limit of ${LIMITS.frameSeconds} seconds`;
  throw new LifeError("usage", problem, `Use a shorter ${flag} or --interval.`);
}

/**
 * Throws if the settings contradict each other. Call it only after all merging, since a later
 * setting may resolve a conflict.
 */
export function checkConflicts(settings: Settings): void {
  const { grid, edges, camera, shots = [], seamless, every, ticks, duration } = settings;
  const conflict = (problem: string, remedy: string) => new LifeError("usage", problem, remedy);
  if (grid === "none" && edges && edges !== "open")
    throw conflict(
      `--grid none has no edges, so they cannot be ${edges === "wrap" ? "wrapped" : "dead"}`,
      "Leave out --edges, or give --grid a size.",
    );
  if (grid === "none" && camera === "board")
    throw conflict(
      "--camera board has no board to show under --grid none",
      "Use --camera whole, or give --grid a size.",
    );
  if (seamless && (camera === "zoom-out" || hasMovingCamera({ camera: shots })))
    throw conflict(
      "a camera that zooms or travels cannot make a --seamless loop",
      "Keep one --shot with no move or follow, use --camera follow, or leave out --seamless.",
    );
  if (duration && every && typeof ticks === "number" && !settings.smooth && hasFrameRate(settings))
    throw conflict(
      "--ticks, --every and the frame rate already decide the --duration",
      "Leave out one of the four.",
    );
}

/** Splits each --rule-path, which may list several folders with the delimiter that PATH uses. */
export function splitRulePath(settings: Settings, delimiter: string): Settings {
  const rulePath = settings.rulePath?.flatMap((entry) => entry.split(delimiter));
  return rulePath ? { ...settings, rulePath } : settings;
}

type FrameRate = Pick<Settings, "interval" | "fps">;

export function secondsPerFrame({ interval = 0.1, fps }: FrameRate): number {
  return fps ? 1 / fps : interval;
}

/** Says whether a frame rate was given, by either option. */
export function hasFrameRate({ interval, fps }: FrameRate): boolean {
  return (fps ?? interval) !== undefined;
}

/**
 * Gives the settings of the plain film that covers the same ticks in the same time. Under --smooth,
 * --fps has no say in either.
 */
export function withoutSmoothing(settings: Settings): Settings {
  const { smooth, fps: _, ...rest } = settings;
  return smooth ? rest : settings;
}
