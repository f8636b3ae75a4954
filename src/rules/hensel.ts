// The letters of isotropic non-totalistic rules, such as the "a" of B2-a/S12. A letter names one
// shape that a number of live neighbours can make, in any rotation or reflection. Those for eight
// neighbours are Alan Hensel's:
//
//     2c     2e     2k     2a     2i     2n
//     ..O    .O.    .O.    .OO    .O.    ..O
//     ...    ..O    ...    ...    ...    ...
//     ..O    ...    ..O    ...    .O.    O..
//
// Only one example of each shape is stored. The neighbours form a ring, so a rotation adds the same
// amount to each one's position on the ring, and a reflection negates the positions. A count above
// half needs no examples: 6c is 2c with the live and dead neighbours swapped.
import { EIGHT_NEIGHBOURS, SIX_NEIGHBOURS } from "./rule-3x3.js";

/** One example of each shape, by count and then by letter. It lists the live neighbours. */
type Shapes = Record<number, Record<string, string>>;

const SQUARE_SHAPES: Shapes = {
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

const HEXAGONAL_SHAPES: Shapes = {
  2: { o: "N E", m: "N SE", p: "N S" },
  3: { o: "N E SE", m: "N E S", p: "N SE W" },
};

/** The cells of the 3x3 square, in the order of their bits. */
const COMPASS = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];

interface Notation {
  /** The neighbours, clockwise. */
  ring: string[];
  /** How many positions the smallest rotation moves a neighbour along the ring. */
  rotationStep: number;
  shapes: Shapes;
}

/** The key is the mask of the neighbours. Four neighbours have no letters. */
const NOTATIONS: Record<number, Notation> = {
  [EIGHT_NEIGHBOURS]: {
    ring: "N NE E SE S SW W NW".split(" "),
    rotationStep: 2,
    shapes: SQUARE_SHAPES,
  },
  [SIX_NEIGHBOURS]: { ring: "N E SE S W NW".split(" "), rotationStep: 1, shapes: HEXAGONAL_SHAPES },
};

function listShapes(neighbours: number, count: number): Record<string, string> {
  const notation = NOTATIONS[neighbours];
  return notation?.shapes[Math.min(count, notation.ring.length - count)] ?? {};
}

/** Returns the letters that may follow a count, or "" if none may. */
export function lettersOf(neighbours: number, count: number): string {
  return Object.keys(listShapes(neighbours, count)).join("");
}

/**
 * Lists every rotation and reflection of one shape, as nine bits with the middle cell dead. A
 * symmetric shape appears more than once.
 */
export function listOrientations(neighbours: number, count: number, letter: string): number[] {
  const { ring, rotationStep } = NOTATIONS[neighbours]!;
  const example = listShapes(neighbours, count)[letter]!.split(" ");
  const positions = example.map((neighbour) => ring.indexOf(neighbour));
  const bitAt = (position: number) => 1 << COMPASS.indexOf(ring.at(position % ring.length)!);
  return Array.from({ length: ring.length / rotationStep }, (_, rotations) =>
    [1, -1].map((mirror) => {
      const start = rotations * rotationStep;
      const bits = positions.reduce((sum, position) => sum | bitAt(start + mirror * position), 0);
      return count > ring.length / 2 ? bits ^ neighbours : bits;
    }),
  ).flat();
}
