// The bottom of HashLife under a 3x3 rule. A block's outer rows are wrong after a step, so each generation is
// written a row higher than the last and is two rows shorter. That keeps its vectors aligned.
import { OLDEST, RULES, WORDS } from "./layout";
import { leafAmong, writeRows } from "./leaves";
import { word } from "./store";
import { step } from "./strips";
import { LEAF_WORDS } from "./tree-layout";
import { rowsAt, setRows } from "./words";

/** From a block's edge to its middle leaf. The edge cannot affect that leaf in this many steps. */
export const RIM = 8;
/** Where the strips start: empty rows for the neighbours, two to step between, and the block's digits. */
const BLANK = 0;
const ALIVE = 48;
const NEXT = 96;
const STATES = 144;

/** The middle leaf of a 32x32 block, from 1 to 8 generations on. */
export function middleAfter(block: i32, generations: i32): i32 {
  writeRows(block, (WORDS >> 2) + STATES);
  const digits = word(LEAF_WORDS) >> 3;
  let from = STATES + RIM - generations;
  for (let rows = 14 + 2 * generations; rows >= 16; rows -= 2) {
    if (digits > 1) stepStates(from, rows, digits);
    else {
      const to = from === ALIVE ? NEXT : ALIVE;
      step(RULES, BLANK + 1, from + 1, BLANK + 1, to, rows);
      from = to;
    }
  }
  return leafAmong((WORDS >> 2) + from, RIM);
}

/** Under a Generations rule only the cells in state 1 count. One that does not stay alive counts up to 0. */
function stepStates(states: i32, rows: i32, digits: i32): void {
  for (let row = 0; row < rows + 2; row += 4)
    setRows(ALIVE + row, v128.andnot(rowsAt(states + row), dyingAt(states + row, digits)));
  step(RULES, BLANK + 1, ALIVE + 1, BLANK + 1, NEXT, rows);
  const last = load<i32>(OLDEST) + 1;
  for (let row = 0; row < rows; row += 4) {
    const old = states + row + 1;
    let carry = v128.or(
      dyingAt(old, digits),
      v128.xor(rowsAt(ALIVE + row + 1), rowsAt(NEXT + row)),
    );
    let lasts = i32x4.splat(0);
    for (let digit = 0; digit < digits; digit++)
      lasts = v128.or(
        lasts,
        v128.xor(rowsAt(old + 32 * digit), i32x4.splat(-((last >> digit) & 1))),
      );
    for (let at = old; at < old + 32 * digits; at += 32) {
      const bits = rowsAt(at);
      setRows(at - 1, v128.and(v128.xor(bits, carry), lasts));
      carry = v128.and(carry, bits);
    }
  }
}

function dyingAt(states: i32, digits: i32): v128 {
  let dying = rowsAt(states + 32);
  for (let digit = 2; digit < digits; digit++) dying = v128.or(dying, rowsAt(states + 32 * digit));
  return dying;
}
