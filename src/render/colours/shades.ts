// The kinds of --shade. Each sorts the live cells into groups, and gives each group a colour. Two
// of them go by a cell's age, which is the number of ticks in a row for which it has been alive.
import { OBJECT_KINDS } from "../../analysis/objects/object.js";

export interface Shade {
  /** Each group's name in the legend. */
  groups: string[];
  /** A shade that does not go by age goes by the kind of object that a cell is in. */
  ages?: AgeGroups;
}

export interface AgeGroups {
  /** The age at which each group begins. */
  starts: number[];
  /** The age of the cells that a run starts with. */
  first: number;
}

export const SHADE_NAMES = ["change", "age", "objects"] as const;
export type ShadeName = (typeof SHADE_NAMES)[number];

export const SHADES: Record<ShadeName, Shade> = {
  change: { groups: ["born", "survived"], ages: { starts: [1, 2], first: 2 } },
  age: {
    groups: ["1", "2–3", "4–7", "8–15", "16–31", "32+"],
    ages: { starts: [1, 2, 4, 8, 16, 32], first: 1 },
  },
  objects: { groups: [...OBJECT_KINDS, "active"] },
};

/** From this age on, all cells look alike. */
export function maxAgeOf({ ages }: Shade): number {
  return ages?.starts.at(-1) ?? 1;
}

export interface AgeColours {
  /** The colour of a live cell at each age, from 1 up to the shade's maximum. */
  colours: number[];
  /** The age of the cells that a run starts with. */
  firstAge: number;
}

/** Under a shade, one of these replaces the colour of state 1. */
export interface ShadeColours {
  byAge?: AgeColours;
  /** One for each of `OBJECT_KINDS`, and then one for active cells. */
  byKind?: number[];
}

/** `groupColours` has a colour for each of the shade's groups. */
export function buildShadeColours(shade: Shade | undefined, groupColours: number[]): ShadeColours {
  if (!shade?.ages) return { byKind: shade && groupColours };
  const { starts, first } = shade.ages;
  const colourAt = (age: number) => groupColours[starts.findLastIndex((from) => from <= age)]!;
  const colours = Array.from({ length: maxAgeOf(shade) }, (_, at) => colourAt(at + 1));
  return { byAge: { colours, firstAge: first } };
}
