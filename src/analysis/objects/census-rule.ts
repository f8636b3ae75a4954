// A census needs a rule of two states, in which a cell sees at most the eight around it.
import { CellList } from "../../cells/cell-list.js";
import { startWorld } from "../../engine/engines.js";
import type { Rule } from "../../rules/rule.js";
import {
  EIGHT_NEIGHBOURS,
  FOUR_NEIGHBOURS,
  isRule3x3,
  makeRule3x3,
  type Rule3x3,
  SELF,
  SIX_NEIGHBOURS,
  TABLE_LENGTH,
  tabulate,
} from "../../rules/rule-3x3.js";
import { PLANE } from "../../rules/topology.js";
import { fillsEmptySpace, type Universe } from "../../world/universe.js";

/** Says why objects cannot be found in a universe, or gives undefined if they can. */
export function findCensusProblem(universe: Universe): string | undefined {
  const { rule } = universe;
  const { name, states, range, walls } = rule;
  if (states > 2)
    return `objects are found only under two-state rules, and ${name} has ${states} states`;
  if (range > 1)
    return `objects are found only under 3x3 rules, and ${name} has a range of ${range}`;
  if (walls) return "objects are not found beside LifeHistory's walls";
  if (fillsEmptySpace(universe) || (rule.fillsEmptySpace && !isRule3x3(rule)))
    return "objects are not found where empty space comes alive, as under B0 on a board";
  return undefined;
}

/**
 * A rule file, or Larger than Life with a range of 1, may be such a rule too. Its table is read off
 * a world that has every 3x3 square, side by side.
 */
export function toRule3x3(rule: Rule): Rule3x3 {
  if (isRule3x3(rule)) return rule;
  const squares = new CellList(9 * TABLE_LENGTH);
  for (let square = 0; square < TABLE_LENGTH; square++) {
    for (let bit = 0; bit < 9; bit++)
      if ((square >> bit) & 1) squares.add(3 * square + (bit % 3), Math.floor(bit / 3), 1);
  }
  const world = startWorld({ rule, topology: PLANE }, squares);
  world.advance(1);
  const table = tabulate((square) => world.stateAt(3 * square + 1, 1) === 1);
  const ignoresCorners = table.every(
    (next, square) => next === table[square & (FOUR_NEIGHBOURS | SELF)],
  );
  const onSquares = ignoresCorners ? FOUR_NEIGHBOURS : EIGHT_NEIGHBOURS;
  const neighbours = rule.isHexagonal ? SIX_NEIGHBOURS : onSquares;
  return makeRule3x3({ name: rule.name, states: 2, table, neighbours });
}
