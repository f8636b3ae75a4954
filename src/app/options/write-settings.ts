// Converts settings back to what a user would write, so that --auto can report what it chose.
import type { Offset, Size } from "../../core/geometry.js";
import type { Keyframe } from "../../plan/model/options.js";
import type { Options, Shot } from "./options.js";
import { flagName, type Settings } from "./settings.js";
import { OPTION_KEYS } from "./table.js";

/** Gives the options as a manifest would have them, in the order of the help. */
export function toOptions(settings: Settings): Options {
  const { grid, size, offset, shots } = settings;
  const all: Record<keyof Options, unknown> = {
    ...(settings as Required<Settings>),
    grid: typeof grid === "object" ? formatSize(grid) : grid,
    size: typeof size === "object" ? formatSize(size) : size,
    offset: offset && formatOffset(offset),
    shots: shots?.map(toShot),
  };
  return Object.fromEntries(
    OPTION_KEYS.flatMap((key) => (all[key] === undefined ? [] : [[key, all[key]]])),
  );
}

/**
 * Gives the flags as they would be typed. Only shots are quoted, so no other value may need quotes
 * in a shell.
 */
export function toFlags(settings: Settings): string[] {
  const { shots = [], ...rest } = toOptions(settings);
  const formatParts = (shot: Shot | string) => Object.entries(shot).map((part) => part.join("="));
  return [
    ...Object.entries(rest).map(([key, value]) => {
      if (typeof value === "boolean") return value ? flagName(key) : `--no-${key}`;
      return `${flagName(key)} ${String(value)}`;
    }),
    ...shots.map((shot) => `--shot "${formatParts(shot).join(" ")}"`),
  ];
}

function formatSize({ width, height }: Size): string {
  return `${width}x${height}`;
}

function formatOffset({ r, c }: Offset): `${number},${number}` {
  return `${r},${c}`;
}

function toShot({ at, width, generation, seconds }: Keyframe): Shot {
  return {
    at: formatOffset(at),
    width,
    ...(generation !== undefined && { tick: generation + 1 }),
    ...(seconds !== undefined && { time: seconds }),
  };
}
