// What the kernels for 3x3 rules need to know of a rule, beside its circuit.
import { bitLength } from "../../core/arithmetic.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { BIT_PLANES, MAX_AGE } from "../../wasm/assembly/bits-layout.js";

/** A cell needs one bit to say whether it is alive, and more for a dying cell's age. */
export function bitPlanesOf(states: number): number {
  return 1 + bitLength(states - 2);
}

export function writeStateCount(states: number, memory: ArrayBufferLike): void {
  const bytes = new Uint8Array(memory);
  bytes[BIT_PLANES] = bitPlanesOf(states);
  bytes[MAX_AGE] = states - 2;
}

/**
 * The work of stepping one word, where Conway's Life costs 1. Changing these numbers changes when
 * searches give up, and so what they answer.
 */
export function wordCostOf({ name, isTotalistic, states, isHexagonal }: Rule3x3): number {
  const ageingCost = states > 2 ? 3 : 0;
  if (name === "B3/S23" || (isTotalistic && isHexagonal)) return 1 + ageingCost;
  return (isTotalistic ? 2 : 4) + ageingCost;
}
