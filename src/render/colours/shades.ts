// What --shade tells apart. A live cell's age is the number of ticks that it has been alive in a row.

export interface Shade {
  /** The age at which each class of live cells begins, and its name in the legend. */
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

/** The age from which all cells look alike. */
export function maxAgeOf({ ageGroups: classes }: Shade): number {
  return classes.at(-1)![0];
}

/** What to draw a live cell as, at each age from 1 up to the oldest. */
export interface AgeColours {
  colours: number[];
  firstAge: number;
}

/** `colours` has one for each class. */
export function buildAgeColours(shade: Shade, colours: number[]): AgeColours {
  const colourAt = (age: number) =>
    colours[shade.ageGroups.findLastIndex(([from]) => from <= age)]!;
  return {
    colours: Array.from({ length: maxAgeOf(shade) }, (_, at) => colourAt(at + 1)),
    firstAge: shade.firstAge,
  };
}
