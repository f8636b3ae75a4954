// Alan Hensel's letters name the shapes that n neighbours can make, up to turning and mirroring.
import { EIGHT_NEIGHBOURS } from "./nearest.js";

/** The neighbourhood bit of each neighbour, clockwise from north. */
const RING = [1, 2, 5, 8, 7, 6, 3, 0];
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** One example of each shape. Five to seven neighbours are the negatives of three to one. */
const SHAPES: Record<number, Record<string, string>> = {
  1: { c: "NE", e: "N" },
  2: { c: "NE SE", e: "N E", k: "N SE", a: "N NE", i: "N S", n: "NE SW" },
  3: {
    c: "NE SE SW",
    e: "N E S",
    k: "N E SW",
    a: "N NE E",
    i: "NW N NE",
    n: "N NE SE",
    y: "N SE SW",
    q: "N NE SW",
    j: "N NE W",
    r: "N NE S",
  },
  4: {
    c: "NE SE SW NW",
    e: "N E S W",
    k: "N NE SE W",
    a: "N NE E SE",
    i: "N NE SE S",
    n: "N NE SE NW",
    y: "N NE SE SW",
    q: "N NE E SW",
    j: "N NE S W",
    r: "N NE E S",
    t: "N NE S NW",
    w: "N NE SW W",
    z: "N NE S SW",
  },
};

function shapesOf(count: number): Record<string, string> {
  return SHAPES[Math.min(count, 8 - count)] ?? {};
}

export function lettersOf(count: number): string {
  return Object.keys(shapesOf(count)).join("");
}

/** Every neighbourhood, with the cell itself dead, that a count and one of its letters name. */
export function neighbourhoodsOf(count: number, letter: string): number[] {
  const points = shapesOf(count)[letter]!.split(" ");
  const places = points.map((point) => COMPASS.indexOf(point));
  return [0, 2, 4, 6].flatMap((turn) =>
    [1, -1].map((mirror) => {
      const bits = places.reduce((sum, at) => sum | (1 << RING[(8 + turn + mirror * at) % 8]!), 0);
      return count > 4 ? bits ^ EIGHT_NEIGHBOURS : bits;
    }),
  );
}
