// Nearest-neighbour rules, in which a cell's next state depends only on which cells are alive in
// the 3x3 square around it. That square is held as nine bits, in reading order:
//
//     0 1 2
//     3 4 5     Bit 4 is the cell itself.
//     6 7 8
//
// So any such rule is a table of 512 entries. B/S, MAP and Wolfram rules are all turned into one.
import type { Rule } from "./rule.js";

export const SELF = 1 << 4;
export const EIGHT_NEIGHBOURS = 0b111_101_111;
/** A hexagon's neighbours are all but the north-east and the south-west. */
export const SIX_NEIGHBOURS = 0b110_101_011;
export const FOUR_NEIGHBOURS = 0b010_101_010;
const CORNERS = [1 << 0, 1 << 2, 1 << 6, 1 << 8];

export const TABLE_LENGTH = 512;

export interface Rule3x3 extends Rule {
  /** For each 3x3 square, 1 if its middle cell is alive in the next generation. */
  table: Uint8Array;
  /** A mask of the bits that count as neighbours, such as `EIGHT_NEIGHBOURS`. */
  neighbours: number;
  /** Whether it has six or eight neighbours, and is written as plain counts of them. */
  isTotalistic: boolean;
}

type Parts = Pick<Rule3x3, "name" | "states" | "table" | "neighbours"> & {
  /** Whether only the number of live neighbours matters, and not where they are. */
  isTotalistic?: boolean;
};

export function makeRule3x3(parts: Parts): Rule3x3 {
  const { name, states, table, neighbours, isTotalistic = false } = parts;
  const fillsEmptySpace = table[0] === 1;
  return {
    name,
    states,
    table,
    neighbours,
    range: 1,
    isHexagonal: neighbours === SIX_NEIGHBOURS,
    fillsEmptySpace,
    alwaysSpreads: !fillsEmptySpace && CORNERS.every((corner) => table[corner] === 1),
    isTotalistic: isTotalistic && neighbours !== FOUR_NEIGHBOURS,
    emulatingRules:
      fillsEmptySpace && states === 2
        ? makeEmulatingTables(table).map((each) => makeRule3x3({ ...parts, table: each }))
        : undefined,
  };
}

export function isRule3x3(rule: Rule): rule is Rule3x3 {
  return "table" in rule;
}

/** Builds a rule's table by asking about each 3x3 square. */
export function tabulate(isAliveNext: (square: number) => boolean): Uint8Array {
  return new Uint8Array(TABLE_LENGTH).map((_, square) => Number(isAliveNext(square)));
}

/**
 * Makes the tables that emulate a rule with B0. They work on the negative of each generation whose
 * background is alive, so that empty space stays empty. There are two cases:
 *
 * - A live background survives. Then one table takes a negative and gives a negative.
 * - It dies, and is born again. Then one table gives a negative, and a second takes a negative.
 *
 * The last entry of `table` must be the one with every cell alive, and reversing the table must
 * swap alive and dead in its index. That holds for `RangeRule.byCount` too.
 */
export function makeEmulatingTables(table: Uint8Array): Uint8Array[] {
  const givesNegative = table.map((alive) => 1 - alive);
  const backgroundSurvives = table.at(-1) === 1;
  return backgroundSurvives ? [givesNegative.reverse()] : [givesNegative, table.toReversed()];
}
