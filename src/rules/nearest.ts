// Rules in which a cell's next state depends only on the 3x3 square around it.
import type { Rule } from "./rule.js";

/**
 * A neighbourhood is nine bits in reading order: bit 0 is north-west, bit 4 the cell itself and
 * bit 8 south-east.
 */
export const SELF = 1 << 4;
export const EIGHT_NEIGHBOURS = 0b111_101_111;
const NORTH_WEST = 1;

export interface NearestRule extends Rule {
  /** For each of the 512 neighbourhoods, 1 when the cell is alive next. */
  table: Uint8Array;
  /** Present when only the number of live neighbours matters: bit n stands for n of them. */
  counts?: { birth: number; survival: number };
}

export function nearestRule(
  rule: Pick<NearestRule, "name" | "states" | "table" | "counts">,
): NearestRule {
  const { table } = rule;
  return { ...rule, fillsEmptySpace: table[0] === 1, alwaysSpreads: table[NORTH_WEST] === 1 };
}

export function isNearestRule(rule: Rule): rule is NearestRule {
  return "table" in rule;
}
