// HashLife's base case under a 3x3 rule: it steps a block of 32x32 cells directly, with the same
// kernels as the stepping engines, and returns the leaf at its centre.
//
// The cells around the block are unknown, so each step spoils one more row at the top and at the
// bottom. Those rows are not computed. Each generation is two rows shorter than the last, and is
// written one row higher, which keeps its vectors aligned.
import { MAX_AGE, WORDS } from "./bits-layout";
import { addLeafFromRows, writeRows } from "./leaves";
import { word } from "./store";
import { stepStrip } from "./strips";
import { LEAF_WORDS } from "./tree-layout";
import { rowsAt, setRows } from "./words";

/**
 * The number of cells between a block's edge and its central leaf. Nothing outside the block can
 * affect that leaf within this many generations.
 */
export const MARGIN = 8;

// The working strips start at these indices from `WORDS`.

/** Empty rows, which stand for the block's western and eastern neighbours. */
const BLANK = 0;
/** Two strips of alive cells, to step from one to the other. */
const ALIVE = 48;
const NEXT = 96;
/** The block itself, with 32 rows for each bit plane. */
const STATES = 144;

/** Returns the central leaf of a block, from 1 to 8 generations later. */
export function stepBlock(block: i32, generations: i32): i32 {
  writeRows(block, (WORDS >> 2) + STATES);
  const bitPlanes = word(LEAF_WORDS) >> 3;
  let from = STATES + MARGIN - generations;
  for (let rows = 14 + 2 * generations; rows >= 16; rows -= 2) {
    if (bitPlanes > 1) stepMultistate(from, rows, bitPlanes);
    else {
      const to = from === ALIVE ? NEXT : ALIVE;
      stepStrip(BLANK + 1, from + 1, BLANK + 1, to, rows);
      from = to;
    }
  }
  return addLeafFromRows((WORDS >> 2) + from, MARGIN);
}

/**
 * Steps the rows in place under a Generations rule. A leaf holds each state as a plain binary
 * number, and only the cells in state 1 count as neighbours. Every change then adds 1 to a state: a
 * cell is born, starts to die, or gets older. The last state wraps round to 0.
 */
function stepMultistate(states: i32, rows: i32, bitPlanes: i32): void {
  for (let row = 0; row < rows + 2; row += 4)
    setRows(ALIVE + row, v128.andnot(rowsAt(states + row), dyingAt(states + row, bitPlanes)));
  stepStrip(BLANK + 1, ALIVE + 1, BLANK + 1, NEXT, rows);
  const lastState = load<i32>(MAX_AGE) + 1;
  for (let row = 0; row < rows; row += 4) {
    const old = states + row + 1;
    let carry = v128.or(
      dyingAt(old, bitPlanes),
      v128.xor(rowsAt(ALIVE + row + 1), rowsAt(NEXT + row)),
    );
    let isBeforeLast = i32x4.splat(0);
    for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++)
      isBeforeLast = v128.or(
        isBeforeLast,
        v128.xor(rowsAt(old + 32 * bitPlane), i32x4.splat(-((lastState >> bitPlane) & 1))),
      );
    for (let at = old; at < old + 32 * bitPlanes; at += 32) {
      const bits = rowsAt(at);
      setRows(at - 1, v128.and(v128.xor(bits, carry), isBeforeLast));
      carry = v128.and(carry, bits);
    }
  }
}

/** The cells of four rows whose state is 2 or more. */
function dyingAt(states: i32, bitPlanes: i32): v128 {
  let dying = rowsAt(states + 32);
  for (let bitPlane = 2; bitPlane < bitPlanes; bitPlane++)
    dying = v128.or(dying, rowsAt(states + 32 * bitPlane));
  return dying;
}
