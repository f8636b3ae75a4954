// From settings back to what a user would write.
import type { Offset, Size } from "../../core/geometry.js";
import type { Keyframe } from "../../plan/model/options.js";
import type { Options, Shot } from "./options.js";
import { flagName, type Settings } from "./settings.js";
import { OPTION_KEYS } from "./table.js";

/** As a manifest has them, in the order of the help. */
export function toOptions(settings: Settings): Options {
  const { grid, size, offset, shots } = settings;
  const all: Record<keyof Options, unknown> = {
    ...(settings as Required<Settings>),
    grid: typeof grid === "object" ? sizeText(grid) : grid,
    size: typeof size === "object" ? sizeText(size) : size,
    offset: offset && placeText(offset),
    shots: shots?.map(shotOf),
  };
  return Object.fromEntries(
    OPTION_KEYS.flatMap((key) => (all[key] === undefined ? [] : [[key, all[key]]])),
  );
}

/** As they are typed. Only for values that need no quotes in a shell, but for shots. */
export function toFlags(settings: Settings): string[] {
  const { shots = [], ...rest } = toOptions(settings);
  const partsOf = (shot: Shot | string) => Object.entries(shot).map((part) => part.join("="));
  return [
    ...Object.entries(rest).map(([key, value]) => {
      if (typeof value === "boolean") return value ? flagName(key) : `--no-${key}`;
      return `${flagName(key)} ${String(value)}`;
    }),
    ...shots.map((shot) => `--shot "${partsOf(shot).join(" ")}"`),
  ];
}

function sizeText({ width, height }: Size): string {
  return `${width}x${height}`;
}

function placeText({ r, c }: Offset): `${number},${number}` {
  return `${r},${c}`;
}

function shotOf({ at, width, generation, seconds }: Keyframe): Shot {
  return {
    at: placeText(at),
    width,
    ...(generation !== undefined && { tick: generation + 1 }),
    ...(seconds !== undefined && { time: seconds }),
  };
}
