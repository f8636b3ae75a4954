// A project is all that a user has made in the studio: a pattern, the settings, and the files that
// they name. It is never changed in place, so that undo has only to keep the earlier ones.
import {
  mergeSettings,
  readSettings,
  flagName,
  type Settings,
} from "../../app/options/settings.js";
import { OPTION_KEYS, type OptionGroup, type OptionKey, OPTIONS } from "../../app/options/table.js";
import { formatParts, toOptions } from "../../app/options/write-settings.js";
import { printable } from "../../core/text.js";
import { RULE_FILE_NAME } from "../../formats/rule-text.js";
import type { FilmRequest } from "../worker/index.js";

export interface Project {
  /** The pattern as a command names it. There is none until the user has chosen one. */
  pattern: string | undefined;
  settings: Settings;
  /** The film's path, if `life studio` was given one. */
  out: string | undefined;
  files: ReadonlyMap<string, ProjectFile>;
}

export interface ProjectFile {
  id: string;
  blob: Blob;
  /** If it is not on the user's disk, it must be saved there before the command can run. */
  isOnDisk: boolean;
}

/** The options that are lists of things with places, which the user directs on the picture. */
export const LIST_KEYS = ["shots", "notes", "add"] as const;
export type ListKey = (typeof LIST_KEYS)[number];

/** The groups of options that suit any pattern, and so stay when another is opened. */
const LOOK_GROUPS: OptionGroup[] = ["Picture", "Colour", "Effects", "Output"];
/** What --auto chooses, if it is left out. */
const AUTO_GROUPS: OptionGroup[] = ["Time", "Camera", "Playback"];

/**
 * Writes the settings as the command will have them, and reads them back. So the preview cannot
 * differ from the command, and whatever the command would refuse throws its `LifeError` here.
 */
export function checkSettings(settings: Settings): Settings {
  const asTyped = Object.entries(toOptions(settings)).flatMap(([key, value]: [string, unknown]) => {
    const hasNoFlag = value === false && !OPTIONS[key as OptionKey].negatedHelp;
    if (hasNoFlag || (Array.isArray(value) && value.length === 0)) return [];
    return [[key, Array.isArray(value) ? value.map(toTypedValue) : toTypedValue(value)]];
  });
  return readSettings(Object.fromEntries(asTyped) as object, flagName);
}

function toTypedValue(value: unknown): unknown {
  if (typeof value === "object") return printable(formatParts(value!));
  return typeof value === "string" ? printable(value) : value;
}

/** Sets an option to a value as it was typed, or with undefined takes it away. */
export function withOption(settings: Settings, key: OptionKey, value: unknown): Settings {
  if (value !== undefined) return mergeSettings(settings, readSettings({ [key]: value }, flagName));
  // Only a smooth film can have both a frame rate and an interval.
  const fps = key === "smooth" && settings.interval ? undefined : settings.fps;
  return { ...settings, fps, [key]: undefined };
}

/** Gives back to --auto all that it can choose. A board with edges is a choice of the user's. */
export function withAuto(settings: Settings): Settings {
  const { grid, edges, plays, limit } = settings;
  const kept = filterGroups(settings, (group) => !AUTO_GROUPS.includes(group));
  const isOnlyFraming = edges === "open" || typeof grid === "string";
  const board = isOnlyFraming ? { grid: undefined, edges: undefined, offset: undefined } : {};
  return { ...kept, ...board, plays, limit, auto: true };
}

/** A new pattern keeps the film's look, and --auto chooses the rest. */
export function withPattern(project: Project, pattern: string): Project {
  const { settings } = project;
  const look = filterGroups(settings, (group) => LOOK_GROUPS.includes(group));
  // The options that came with `life studio` were meant for whichever pattern is chosen first.
  if (project.pattern === undefined) {
    const hasOnlyLook = Object.keys(settings).every((key) => key in look);
    return { ...project, pattern, settings: hasOnlyLook ? { ...settings, auto: true } : settings };
  }
  const kept = { ...look, font: settings.font, auto: true };
  return { ...project, pattern, out: undefined, settings: checkSettings(kept) };
}

function filterGroups(settings: Settings, keeps: (group: OptionGroup) => boolean): Settings {
  const keys = OPTION_KEYS.filter((key) => key in settings && keeps(OPTIONS[key].group));
  return Object.fromEntries(keys.map((key) => [key, settings[key]]));
}

/** Lists the files that the film may read. A rule's file is found by a name inside the pattern. */
export function listFilesInUse({ pattern, settings, files }: Project): [string, ProjectFile][] {
  const { font, rule, add = [] } = settings;
  const patterns = [pattern!, ...add.map((each) => each.pattern)];
  const mayNameRule = rule !== undefined || patterns.some((name) => files.has(name));
  return [...files].filter(
    ([path]) =>
      patterns.includes(path) || path === font || (mayNameRule && RULE_FILE_NAME.test(path)),
  );
}

export function toRequest(project: Project): FilmRequest | undefined {
  const { pattern, settings } = project;
  if (pattern === undefined) return undefined;
  return { pattern, options: toOptions(settings), files: new Map(listFilesInUse(project)) };
}

/** --crop acts on the pattern as it was read, so that is what is shown while a crop is chosen. */
export function toUncropped(project: Project): Project {
  const { settings } = project;
  const kept = filterGroups(settings, (group) => group === "Pattern" || group === "Colour");
  const untouched = { crop: undefined, rotate: undefined, flip: undefined, add: undefined };
  // A random soup takes its size from the board.
  const grid = project.pattern === "random" ? settings.grid : undefined;
  const view = { grid, size: settings.size, ticks: 1, camera: "whole", label: false } as const;
  return { ...project, settings: { ...kept, ...untouched, ...view } };
}
