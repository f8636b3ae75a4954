// The facts about a 3x3 square that rules usually go by. synthesis.ts builds a rule's circuit from
// these, and a feature that it does not choose is left out of the circuit.
//
// Apart from the cells themselves, no feature changes when the neighbourhood is turned or mirrored.
// So under an isotropic rule, one test of a feature does the work of up to eight tests of cells.
import { EIGHT_NEIGHBOURS, type Rule3x3, SIX_NEIGHBOURS } from "../../rules/rule-3x3.js";
import { type Gates, not, type Row, type Signal } from "./gates.js";

type Rows = [above: Row, here: Row, below: Row];

export function listFeatures(gates: Gates, { neighbours, isTotalistic }: Rule3x3): Signal[] {
  const rows: Rows = [gates.row(0), gates.row(1), gates.row(2)];
  const cells = rows.flatMap(({ left, centre, right }) => [left, centre, right]);
  if (neighbours !== EIGHT_NEIGHBOURS && neighbours !== SIX_NEIGHBOURS) return cells;
  const [listCounts, listShapes] =
    neighbours === SIX_NEIGHBOURS
      ? [listHexagonCounts, listHexagonShapes]
      : [listSquareCounts, listSquareShapes];
  // A rule that only counts its neighbours need not wait for their shapes to be tried.
  return [...listCounts(gates, rows), ...(isTotalistic ? [] : listShapes(gates, rows)), ...cells];
}

/**
 * Returns the three low digits of the total of all nine cells. It also returns the answer of
 * Conway's Life, since many rules are Life with a few exceptions.
 */
function listSquareCounts(gates: Gates, [above, here, below]: Rows): Signal[] {
  // The total is ones + 2 * (carry + pairs) + 4 * quads.
  const [ones, carry] = gates.sum(above.ones, here.ones, below.ones);
  const [pairs, quads] = gates.sum(above.twos, here.twos, below.twos);
  const twos = gates.xor(pairs, carry);
  const fours = gates.xor(quads, gates.and(pairs, carry));
  // In Life a cell is alive next if its total is three, or if it is alive and its total is four.
  // Among the totals from two to five, those are the two whose `ones` and `twos` are equal.
  const isTwoToFive = gates.xor(quads, gates.or(pairs, carry));
  const isThreeOrFour = gates.and(isTwoToFive, not(gates.xor(ones, twos)));
  return [ones, twos, fours, gates.and(isThreeOrFour, gates.or(ones, here.centre))];
}

/**
 * These tell apart the letters of an isotropic rule, such as 2i from 2a. Of some sixty features
 * that were tried on well-known and random rules, they gave the smallest circuits.
 */
function listSquareShapes(gates: Gates, [above, here, below]: Rows): Signal[] {
  const [nw, n, ne] = [above.left, above.centre, above.right];
  const [w, e] = [here.left, here.right];
  const [sw, s, se] = [below.left, below.centre, below.right];
  const differs = (a: Signal, b: Signal) => gates.xor(a, b);
  const touchesCorner = (edge: Signal, a: Signal, b: Signal) => gates.and(edge, gates.or(a, b));
  const isBetweenEquals = (corner: Signal, a: Signal, b: Signal) =>
    gates.and(corner, not(differs(a, b)));
  const cornersBetweenEquals = [
    isBetweenEquals(nw, w, n),
    isBetweenEquals(ne, n, e),
    isBetweenEquals(se, e, s),
    isBetweenEquals(sw, s, w),
  ];
  return [
    gates.or(differs(n, s), differs(e, w)),
    gates.and(differs(n, s), differs(e, w)),
    gates.or(differs(nw, se), differs(ne, sw)),
    gates.and(differs(nw, se), differs(ne, sw)),
    gates.all(n, e, s, w),
    gates.and(gates.or(nw, se), gates.or(ne, sw)),
    gates.any(
      touchesCorner(n, nw, ne),
      touchesCorner(e, ne, se),
      touchesCorner(s, se, sw),
      touchesCorner(w, sw, nw),
    ),
    gates.any(...cornersBetweenEquals),
    cornersBetweenEquals.reduce(differs),
  ];
}

/**
 * Returns the three digits of the total of a hexagon and its six neighbours, which are these:
 *
 *     # # .
 *     # o #
 *     . # #
 */
function listHexagonCounts(gates: Gates, [above, here, below]: Rows): Signal[] {
  const [ones, carry] = gates.sum(
    gates.xor(above.left, above.centre),
    here.ones,
    gates.xor(below.centre, below.right),
  );
  const [pairs, quads] = gates.sum(
    gates.and(above.left, above.centre),
    here.twos,
    gates.and(below.centre, below.right),
  );
  return [ones, gates.xor(pairs, carry), gates.or(quads, gates.and(pairs, carry))];
}

/** These tell apart the letters of a hexagonal rule. */
function listHexagonShapes(gates: Gates, [above, here, below]: Rows): Signal[] {
  // Every other neighbour makes a triangle, and each faces its opposite in the other triangle.
  const first = [above.centre, below.right, here.left];
  const second = [below.centre, above.left, here.right];
  const oppositesDiffer = first.map((cell, at) => gates.xor(cell, second[at]!));
  return [
    gates.any(...oppositesDiffer),
    gates.all(...oppositesDiffer),
    gates.and(gates.any(...first), gates.any(...second)),
    gates.or(gates.all(...first), gates.all(...second)),
  ];
}
