// Rules that go by the number of neighbours, for 128 cells at once. Counts are added a binary digit at a
// time, and include the cell itself. A row's sums of three serve the rows above and below it too.
import { CONWAY, MASKS } from "./layout";

/** The low digit of a sum of three. */
export function odd(a: v128, b: v128, c: v128): v128 {
  return v128.xor(v128.xor(a, b), c);
}

/** Its high digit. */
export function most(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c));
}

/** The next states, from the sums of three rows. Inlined with a constant `kind`, it has no branch. */
export function amongEight(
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
  const ones = odd(aboveOnes, hereOnes, belowOnes);
  const carry = most(aboveOnes, hereOnes, belowOnes);
  const pairs = odd(aboveTwos, hereTwos, belowTwos);
  const quads = most(aboveTwos, hereTwos, belowTwos);
  const twos = v128.xor(pairs, carry);
  if (kind === CONWAY) {
    // Alive next: a total of three, or of four with the cell itself among them.
    const isTwoToFive = v128.xor(quads, v128.or(pairs, carry));
    return v128.andnot(v128.and(isTwoToFive, v128.or(ones, self)), v128.xor(ones, twos));
  }
  const fours = v128.xor(quads, v128.and(pairs, carry));
  const eights = v128.and(quads, v128.and(pairs, carry));
  const few = inline.always(upToSeven(rule, self, ones, twos, fours));
  return v128.bitselect(ofPair(rule, 8, self, ones), few, eights);
}

export function upToSeven(rule: i32, self: v128, ones: v128, twos: v128, fours: v128): v128 {
  const low = v128.bitselect(ofPair(rule, 2, self, ones), ofPair(rule, 0, self, ones), twos);
  const high = v128.bitselect(ofPair(rule, 6, self, ones), ofPair(rule, 4, self, ones), twos);
  return v128.bitselect(high, low, fours);
}

/** The next states of cells whose total is `even`, or one more. */
function ofPair(rule: i32, even: i32, self: v128, ones: v128): v128 {
  return v128.bitselect(ofTotal(rule, even + 1, self), ofTotal(rule, even, self), ones);
}

/** A total has two masks: what a dead cell becomes, and whether a live one differs from that. */
function ofTotal(rule: i32, total: i32, self: v128): v128 {
  const masks = rule + MASKS + 32 * total;
  return v128.xor(v128.load(masks), v128.and(self, v128.load(masks, 16)));
}
