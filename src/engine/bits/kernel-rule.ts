// A 3x3 rule as the kernels take it.
import { bitLength } from "../../core/arithmetic.js";
import type { NearestRule } from "../../rules/nearest.js";
import * as layout from "../../wasm/assembly/layout.js";

export function digitsFor(states: number): number {
  return 1 + bitLength(states - 2);
}

/** Of one of the rules that take turns. */
export function addressOf(turn: number): number {
  return layout.RULES + turn * layout.RULE_BYTES;
}

export function writeRules(turns: NearestRule[], memory: ArrayBufferLike): void {
  const bytes = new Uint8Array(memory, 0, layout.WORDS);
  const { states } = turns[0]!;
  bytes[layout.DIGITS] = digitsFor(states);
  bytes[layout.OLDEST] = states - 2;
  turns.forEach((rule, turn) => writeRule(rule, bytes.subarray(addressOf(turn))));
}

function writeRule({ counts, table, isHexagonal }: NearestRule, bytes: Uint8Array): void {
  const { CONWAY, COUNTING, HEXAGONAL, LOOKUP } = layout;
  const isConway = counts?.birth === 0b1000 && counts.survival === 0b1100;
  bytes[0] = !counts ? LOOKUP : isHexagonal ? HEXAGONAL : isConway ? CONWAY : COUNTING;
  if (!counts) {
    bytes.fill(0, layout.TABLE, layout.TABLE + 64);
    return table.forEach(
      (next, around) => (bytes[layout.TABLE + (around & 63)]! |= next << (around >> 6)),
    );
  }
  // A total includes the cell itself.
  const differs = counts.birth ^ (counts.survival << 1);
  for (let total = 0, mask = layout.MASKS; total < 10; total++, mask += 32) {
    bytes.fill(-((counts.birth >> total) & 1), mask, mask + 16);
    bytes.fill(-((differs >> total) & 1), mask + 16, mask + 32);
  }
}

/**
 * What stepping one word costs, where Conway's Life costs 1. A change alters when searches give up.
 */
export function wordCost({ name, counts, states, isHexagonal }: NearestRule): number {
  return (name === "B3/S23" || (counts && isHexagonal) ? 1 : counts ? 2 : 4) + (states > 2 ? 3 : 0);
}
