// The kinds of --shade. Each sorts the live cells into groups by age, and gives each group a
// colour. A cell's age is the number of ticks in a row for which it has been alive.

export interface Shade {
  /** The age at which each group begins, and the group's name in the legend. */
  ageGroups: [from: number, name: string][];
  /** The age of the cells that a run starts with. */
  firstAge: number;
}

export const SHADES = {
  // prettier-ignore
  change: { ageGroups: [[1, "born"], [2, "survived"]], firstAge: 2 },
  // prettier-ignore
  age: {
    ageGroups: [[1, "1"], [2, "2–3"], [4, "4–7"], [8, "8–15"], [16, "16–31"], [32, "32+"]],
    firstAge: 1,
  },
} satisfies Record<string, Shade>;

export type ShadeName = keyof typeof SHADES;
export const SHADE_NAMES = Object.keys(SHADES) as ShadeName[];

/** From this age on, all cells look alike. */
export function maxAgeOf({ ageGroups }: Shade): number {
  return ageGroups.at(-1)![0];
}

export interface AgeColours {
  /** The colour of a live cell at each age, from 1 up to the shade's maximum. */
  colours: number[];
  /** The age of the cells that a run starts with. */
  firstAge: number;
}

/** Expands a colour for each age group into a colour for each age. */
export function buildAgeColours(shade: Shade, groupColours: number[]): AgeColours {
  const colourAt = (age: number) =>
    groupColours[shade.ageGroups.findLastIndex(([from]) => from <= age)]!;
  return {
    colours: Array.from({ length: maxAgeOf(shade) }, (_, at) => colourAt(at + 1)),
    firstAge: shade.firstAge,
  };
}
