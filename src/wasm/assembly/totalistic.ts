// Applies a rule that depends only on the number of live neighbours, to 128 cells at once. The
// numbers are bit-sliced, as strips.ts explains: `ones`, `twos`, `fours` and `eights` each hold one
// binary digit of all 128. A "total" counts the whole neighbourhood, including the cell itself.
import { CONWAY, RULE_MASKS } from "./bits-layout";

/** The low digit of a + b + c. With `carryBit` it makes a full adder. */
export function sumBit(a: v128, b: v128, c: v128): v128 {
  return v128.xor(v128.xor(a, b), c);
}

/** The high digit of a + b + c. */
export function carryBit(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c));
}

/**
 * Returns the cells' next states, given the sums of the three cells above each, of the three in its
 * own row and of the three below. When it is inlined with a constant `kind` it has no branch.
 */
export function applyToRowSums(
  rule: i32,
  kind: i32,
  self: v128,
  aboveOnes: v128,
  hereOnes: v128,
  belowOnes: v128,
  aboveTwos: v128,
  hereTwos: v128,
  belowTwos: v128,
): v128 {
  // The total is ones + 2 * (carry + pairs) + 4 * quads.
  const ones = sumBit(aboveOnes, hereOnes, belowOnes);
  const carry = carryBit(aboveOnes, hereOnes, belowOnes);
  const pairs = sumBit(aboveTwos, hereTwos, belowTwos);
  const quads = carryBit(aboveTwos, hereTwos, belowTwos);
  const twos = v128.xor(pairs, carry);
  if (kind === CONWAY) {
    // A cell is alive next if its total is three, or if it is alive and its total is four. Among
    // the totals from two to five, those are the two whose `ones` and `twos` are equal.
    const isTwoToFive = v128.xor(quads, v128.or(pairs, carry));
    return v128.andnot(v128.and(isTwoToFive, v128.or(ones, self)), v128.xor(ones, twos));
  }
  const fours = v128.xor(quads, v128.and(pairs, carry));
  const eights = v128.and(quads, v128.and(pairs, carry));
  const ifUnderEight = inline.always(applyUnderEight(rule, self, ones, twos, fours));
  return v128.bitselect(applyToPair(rule, 8, self, ones), ifUnderEight, eights);
}

/**
 * Returns the next states of cells whose totals are from 0 to 7. It works out the answer for every
 * total, and each digit of a cell's own total then chooses one half of what remains.
 */
export function applyUnderEight(rule: i32, self: v128, ones: v128, twos: v128, fours: v128): v128 {
  const low = v128.bitselect(
    applyToPair(rule, 2, self, ones),
    applyToPair(rule, 0, self, ones),
    twos,
  );
  const high = v128.bitselect(
    applyToPair(rule, 6, self, ones),
    applyToPair(rule, 4, self, ones),
    twos,
  );
  return v128.bitselect(high, low, fours);
}

/** Returns the next states of cells whose total is `even` or `even + 1`. */
function applyToPair(rule: i32, even: i32, self: v128, ones: v128): v128 {
  return v128.bitselect(applyToTotal(rule, even + 1, self), applyToTotal(rule, even, self), ones);
}

/**
 * The rule has two masks for each total, each all zeros or all ones. The first says whether a dead
 * cell is born, and the second whether a live cell's next state is the opposite of that.
 */
function applyToTotal(rule: i32, total: i32, self: v128): v128 {
  const masks = rule + RULE_MASKS + 32 * total;
  return v128.xor(v128.load(masks), v128.and(self, v128.load(masks, 16)));
}
