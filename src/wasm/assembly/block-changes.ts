// Finds which rows of a block a step has changed, and keeps that in the block's header. As in
// plane.ts, blocks and their strips are offsets in bytes.
//
// Each of the three masks has a bit for each row. One is set if any cell of the row has changed,
// one if its leftmost cell has, and one if its rightmost has. The last two concern the blocks
// beside it.
import { CHANGED_LEFT, CHANGED_RIGHT, CHANGED_ROWS, WORDS } from "./bits-layout";
import { narrowRows, nonZeroBytesOf } from "./words";

const ROWS_OFFSET = WORDS + 4 * CHANGED_ROWS;
const LEFT_OFFSET = WORDS + 4 * CHANGED_LEFT;
const RIGHT_OFFSET = WORDS + 4 * CHANGED_RIGHT;

export function changedRowsOf(block: i32): i32 {
  return load<i32>(block, ROWS_OFFSET);
}

export function changedLeftOf(block: i32): i32 {
  return load<i32>(block, LEFT_OFFSET);
}

export function changedRightOf(block: i32): i32 {
  return load<i32>(block, RIGHT_OFFSET);
}

export function setChanges(block: i32, rows: i32, left: i32, right: i32): void {
  store<i32>(block, rows, ROWS_OFFSET);
  store<i32>(block, left, LEFT_OFFSET);
  store<i32>(block, right, RIGHT_OFFSET);
}

/** Sets a block's masks to the differences between two strips. */
export function compareStrips(block: i32, a: i32, b: i32): void {
  const rows0 = v128.xor(v128.load(a, WORDS), v128.load(b, WORDS));
  const rows4 = v128.xor(v128.load(a, WORDS + 16), v128.load(b, WORDS + 16));
  const rows8 = v128.xor(v128.load(a, WORDS + 32), v128.load(b, WORDS + 32));
  const rows12 = v128.xor(v128.load(a, WORDS + 48), v128.load(b, WORDS + 48));
  const rows16 = v128.xor(v128.load(a, WORDS + 64), v128.load(b, WORDS + 64));
  const rows20 = v128.xor(v128.load(a, WORDS + 80), v128.load(b, WORDS + 80));
  const rows24 = v128.xor(v128.load(a, WORDS + 96), v128.load(b, WORDS + 96));
  const rows28 = v128.xor(v128.load(a, WORDS + 112), v128.load(b, WORDS + 112));
  // A row's rightmost cell is its sign, which narrowing keeps.
  const upper = inline.always(narrowRows(rows0, rows4, rows8, rows12));
  const lower = inline.always(narrowRows(rows16, rows20, rows24, rows28));
  const upperLeft = inline.always(narrowLeftCells(rows0, rows4, rows8, rows12));
  const lowerLeft = inline.always(narrowLeftCells(rows16, rows20, rows24, rows28));
  const rows = inline.always(nonZeroBytesOf(upper, lower));
  inline.always(setChanges(block, rows, signsOf(upperLeft, lowerLeft), signsOf(upper, lower)));
}

/** Returns a byte for each of 16 rows, whose sign is the row's leftmost cell. */
function narrowLeftCells(a: v128, b: v128, c: v128, d: v128): v128 {
  return inline.always(
    narrowRows(i32x4.shl(a, 31), i32x4.shl(b, 31), i32x4.shl(c, 31), i32x4.shl(d, 31)),
  );
}

function signsOf(low: v128, high: v128): i32 {
  return i8x16.bitmask(low) | (i8x16.bitmask(high) << 16);
}
