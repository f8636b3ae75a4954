// The neighbourhoods that a @TABLE can have, and their symmetries.
import { C, E, N, NE, NW, S, SE, SW, type TransitionList, W } from "../../rules/table.js";

export interface Neighbourhood {
  /** The cell, and then its neighbours clockwise. */
  places: number[];
  /** By name: how many turns make a full circle, and whether each is mirrored too. */
  symmetries: Record<string, [turns: number, mirrors: boolean]>;
}

// prettier-ignore
export const NEIGHBOURHOODS: Record<string, Neighbourhood> = {
  Moore: {
    places: [C, N, NE, E, SE, S, SW, W, NW],
    symmetries: {
      rotate4: [4, false], rotate8: [8, false], rotate4reflect: [4, true], rotate8reflect: [8, true],
      reflect_horizontal: [1, true],
    },
  },
  vonNeumann: {
    places: [C, N, E, S, W],
    symmetries: { rotate4: [4, false], rotate4reflect: [4, true], reflect_horizontal: [1, true] },
  },
  hexagonal: {
    places: [C, N, E, SE, S, W, NW],
    symmetries: {
      rotate2: [2, false], rotate3: [3, false], rotate6: [6, false], rotate6reflect: [6, true],
    },
  },
  // Of two neighbours, half a turn is the mirror image.
  oneDimensional: { places: [C, W, E], symmetries: { reflect: [2, false] } },
};

export function symmetryNamesOf({ symmetries }: Neighbourhood): string[] {
  return ["none", ...Object.keys(symmetries), "permute"];
}

export function expandSymmetry(
  { places, symmetries }: Neighbourhood,
  name: string,
): TransitionList["symmetries"] {
  if (name === "permute") return name;
  const [turns, mirrors] = symmetries[name] ?? [1, false];
  const ring = places.length - 1;
  const orderOf = (start: number, way: number) => [
    0,
    ...Array.from({ length: ring }, (_, at) => 1 + ((ring + start + way * at) % ring)),
  ];
  return (mirrors ? [1, -1] : [1]).flatMap((way) =>
    Array.from({ length: turns }, (_, turn) => orderOf((turn * ring) / turns, way)),
  );
}
