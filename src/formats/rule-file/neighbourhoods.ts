// The neighbourhoods that a @TABLE can have, and the symmetries of each.
//
// A transition lists the cell itself, and then its neighbours clockwise. So a symmetry is a set of
// permutations that keep input 0 in place, and rotate or reverse the ring of the others. For
// example, von Neumann's rotate4 is:
//
//        1          0 1 2 3 4
//      4 0 2        0 2 3 4 1
//        3          0 3 4 1 2
//                   0 4 1 2 3
import { C, E, N, NE, NW, S, SE, SW, type TransitionList, W } from "../../rules/table.js";

export interface TableNeighbourhood {
  /** Where each input lies in the 3x3 square: the cell, and then its neighbours clockwise. */
  places: number[];
  /** For each symmetry's name, how many rotations it has, and whether each is reflected too. */
  symmetries: Record<string, [rotations: number, reflects: boolean]>;
}

// prettier-ignore
export const NEIGHBOURHOODS: Record<string, TableNeighbourhood> = {
  Moore: {
    places: [C, N, NE, E, SE, S, SW, W, NW],
    symmetries: {
      rotate4: [4, false], rotate8: [8, false],
      rotate4reflect: [4, true], rotate8reflect: [8, true], reflect_horizontal: [1, true],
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
  // With only two neighbours, half a turn is the same as the mirror image.
  oneDimensional: { places: [C, W, E], symmetries: { reflect: [2, false] } },
};

export function listSymmetryNames({ symmetries }: TableNeighbourhood): string[] {
  return ["none", ...Object.keys(symmetries), "permute"];
}

/** Lists a symmetry's permutations. "permute" allows any order, so it is returned as it is. */
export function expandSymmetry(
  { places, symmetries }: TableNeighbourhood,
  name: string,
): TransitionList["symmetries"] {
  if (name === "permute") return name;
  const [rotations, reflects] = symmetries[name] ?? [1, false];
  const ring = places.length - 1;
  const permutation = (start: number, direction: number) => [
    0,
    ...Array.from({ length: ring }, (_, at) => 1 + ((ring + start + direction * at) % ring)),
  ];
  return (reflects ? [1, -1] : [1]).flatMap((direction) =>
    Array.from({ length: rotations }, (_, turn) =>
      permutation((turn * ring) / rotations, direction),
    ),
  );
}
