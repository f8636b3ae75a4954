// Rules in which a cell's next state depends only on which cells are alive in the 3x3 square around it.
import { bitCount } from "../core/arithmetic.js";
import type { Rule } from "./rule.js";

/**
 * A neighbourhood is nine bits in reading order: bit 0 is north-west, bit 4 the cell itself and
 * bit 8 south-east.
 */
export const SELF = 1 << 4;
export const EIGHT_NEIGHBOURS = 0b111_101_111;
/** All but north-east and south-west. */
export const SIX_NEIGHBOURS = 0b110_101_011;
export const FOUR_NEIGHBOURS = 0b010_101_010;
const ALL = SELF | EIGHT_NEIGHBOURS;
const CORNERS = [1 << 0, 1 << 2, 1 << 6, 1 << 8];

export interface NearestRule extends Rule {
  /** For each of the 512 neighbourhoods, 1 when the cell is alive next. */
  table: Uint8Array;
  /** The bits that count. */
  neighbours: number;
  /** For six or eight neighbours, when only their number matters: bit n stands for n live ones. */
  counts?: { birth: number; survival: number };
}

type Parts = Pick<NearestRule, "name" | "states" | "table" | "neighbours"> & {
  isTotalistic?: boolean;
};

export function makeNearestRule(parts: Parts): NearestRule {
  const { name, states, table, neighbours, isTotalistic } = parts;
  const fillsEmptySpace = table[0] === 1;
  const hasCounts = isTotalistic && neighbours !== FOUR_NEIGHBOURS;
  return {
    name,
    states,
    table,
    neighbours,
    range: 1,
    isHexagonal: neighbours === SIX_NEIGHBOURS,
    fillsEmptySpace,
    alwaysSpreads: !fillsEmptySpace && CORNERS.every((corner) => table[corner] === 1),
    counts: hasCounts ? countsOf(parts) : undefined,
    emulatingRules:
      fillsEmptySpace && states === 2
        ? makeEmulatingTables(table).map((each) => makeNearestRule({ ...parts, table: each }))
        : undefined,
  };
}

export function isNearestRule(rule: Rule): rule is NearestRule {
  return "table" in rule;
}

export function tabulate(isAliveNext: (around: number) => boolean): Uint8Array {
  return new Uint8Array(ALL + 1).map((_, around) => Number(isAliveNext(around)));
}

/**
 * The stand-ins for a table with B0, whose last entry has everything alive and whose reverse swaps
 * alive and dead. A full background either lasts, or dies and is born again.
 */
export function makeEmulatingTables(table: Uint8Array): Uint8Array[] {
  const negative = table.map((alive) => 1 - alive);
  return table.at(-1) === 1 ? [negative.reverse()] : [negative, table.toReversed()];
}

function countsOf({ table, neighbours }: Parts): NearestRule["counts"] {
  const counts = { birth: 0, survival: 0 };
  // One neighbour fewer each time.
  for (let around = neighbours; ; around &= around - 1) {
    counts.birth |= table[around]! << bitCount(around);
    counts.survival |= table[around | SELF]! << bitCount(around);
    if (around === 0) return counts;
  }
}
