// Writes a 3x3 rule into the kernels' memory, in the layout of wasm/assembly/bits-layout.ts.
import { bitLength } from "../../core/arithmetic.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import * as layout from "../../wasm/assembly/bits-layout.js";

/** A cell needs one bit to say whether it is alive, and more for a dying cell's age. */
export function bitPlanesOf(states: number): number {
  return 1 + bitLength(states - 2);
}

/** `phase` is 0, or 1 for the second of two rules that alternate to emulate B0. */
export function ruleAddressOf(phase: number): number {
  return layout.RULES + phase * layout.RULE_BYTES;
}

export function writeRules(rules: Rule3x3[], memory: ArrayBufferLike): void {
  const bytes = new Uint8Array(memory, 0, layout.WORDS);
  const { states } = rules[0]!;
  bytes[layout.BIT_PLANES] = bitPlanesOf(states);
  bytes[layout.MAX_AGE] = states - 2;
  rules.forEach((rule, phase) => writeRule(rule, bytes.subarray(ruleAddressOf(phase))));
}

function writeRule(rule: Rule3x3, bytes: Uint8Array): void {
  bytes[0] = kindOf(rule);
  if (rule.counts) writeMasks(rule.counts, bytes);
  else writeTable(rule.table, bytes);
}

function kindOf({ counts, isHexagonal }: Rule3x3): number {
  if (!counts) return layout.NON_TOTALISTIC;
  if (isHexagonal) return layout.HEXAGONAL;
  const isConway = counts.birth === 0b1000 && counts.survival === 0b1100;
  return isConway ? layout.CONWAY : layout.TOTALISTIC;
}

/** Writes two masks of 16 bytes for each total, which wasm/assembly/totalistic.ts reads. */
function writeMasks(counts: { birth: number; survival: number }, bytes: Uint8Array): void {
  // A total includes the cell itself, so a live cell's is one more than its neighbour count.
  const differs = counts.birth ^ (counts.survival << 1);
  for (let total = 0, mask = layout.RULE_MASKS; total < 10; total++, mask += 32) {
    bytes.fill(-((counts.birth >> total) & 1), mask, mask + 16);
    bytes.fill(-((differs >> total) & 1), mask + 16, mask + 32);
  }
}

/** Packs the 512 next states into 64 bytes, which wasm/assembly/non-totalistic.ts reads. */
function writeTable(table: Uint8Array, bytes: Uint8Array): void {
  bytes.fill(0, layout.RULE_TABLE, layout.RULE_TABLE + 64);
  table.forEach((next, neighbourhood) => {
    bytes[layout.RULE_TABLE + (neighbourhood & 63)]! |= next << (neighbourhood >> 6);
  });
}

/**
 * The work of stepping one word, where Conway's Life costs 1. Changing these numbers changes when
 * searches give up, and so what they answer.
 */
export function wordCostOf({ name, counts, states, isHexagonal }: Rule3x3): number {
  const ageingCost = states > 2 ? 3 : 0;
  if (name === "B3/S23" || (counts && isHexagonal)) return 1 + ageingCost;
  return (counts ? 2 : 4) + ageingCost;
}
