// A world's words, by index. A word is 32 cells of one row with bit 0 leftmost, and a vector is four rows.
import { WORDS } from "./layout";

export function get(index: i32): i32 {
  return load<i32>(index << 2, WORDS);
}

export function set(index: i32, word: i32): void {
  store<i32>(index << 2, word, WORDS);
}

export function rowsAt(index: i32): v128 {
  return v128.load(index << 2, WORDS);
}

export function setRows(index: i32, rows: v128): void {
  v128.store(index << 2, rows, WORDS);
}

/** A mask for as many rows of a vector. */
export function amongFirst(count: i32): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
}

export function setFirstRows(index: i32, rows: v128, count: i32): void {
  if (count >= 4) setRows(index, rows);
  else setRows(index, v128.bitselect(rows, rowsAt(index), amongFirst(count)));
}

// Of eight rows, the four that start at the second and at the third.

export function fromSecond(upper: v128, lower: v128): v128 {
  return v128.shuffle<i32>(upper, lower, 1, 2, 3, 4);
}

export function fromThird(upper: v128, lower: v128): v128 {
  return v128.shuffle<i32>(upper, lower, 2, 3, 4, 5);
}

/** The cell to the left of each, given the rows of the next strip that way. */
export function leftOf(rows: v128, west: v128): v128 {
  return v128.or(i32x4.add(rows, rows), i32x4.shr_u(west, 31));
}

export function rightOf(rows: v128, east: v128): v128 {
  return v128.or(i32x4.shr_u(rows, 1), i32x4.shl(east, 31));
}
