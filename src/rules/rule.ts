/**
 * A neighbourhood is nine bits in reading order: bit 0 is north-west, bit 4 the cell itself and
 * bit 8 south-east.
 */
export const SELF = 1 << 4;
export const EIGHT_NEIGHBOURS = 0b111_101_111;

export interface Rule {
  /** A spelling that Golly reads, without any grid suffix. */
  name: string;
  /** Two, or more for a Generations rule, whose states from 2 up are dying. */
  states: number;
  /** For each of the 512 neighbourhoods, 1 when the cell is alive next. */
  table: Uint8Array;
  /** Present when only the number of the eight neighbours matters: bit n stands for n of them. */
  counts?: { birth: number; survival: number };
}

/** B0: empty space comes alive, so the rule has no meaning on an unbounded plane. */
export function fillsEmptySpace(rule: Rule): boolean {
  return rule.table[0] === 1;
}

/** B1: a lone corner neighbour gives birth, so every pattern grows a cell each way each tick. */
export function alwaysSpreads(rule: Rule): boolean {
  return rule.table[1] === 1;
}
