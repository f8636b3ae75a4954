// Reads and writes a world's words by index. A word is 32 cells of one row, with bit 0 leftmost. A
// vector is four consecutive words, which are four rows, so it holds 128 cells.
import { WORDS } from "./bits-layout";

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

/** A mask that covers the first `count` rows of a vector. */
export function firstRowsMask(count: i32): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
}

/** Writes the first `count` rows of a vector, and leaves the words after them as they were. */
export function setFirstRows(index: i32, rows: v128, count: i32): void {
  if (count >= 4) setRows(index, rows);
  else setRows(index, v128.bitselect(rows, rowsAt(index), firstRowsMask(count)));
}

/** Rows 1 to 4, where `upper` holds rows 0 to 3 and `lower` holds rows 4 to 7. */
export function oneRowDown(upper: v128, lower: v128): v128 {
  return v128.shuffle<i32>(upper, lower, 1, 2, 3, 4);
}

/** Rows 2 to 5 of the same eight. */
export function twoRowsDown(upper: v128, lower: v128): v128 {
  return v128.shuffle<i32>(upper, lower, 2, 3, 4, 5);
}

/** Each cell's left neighbour. `west` has the same rows of the next strip to the left. */
export function leftOf(rows: v128, west: v128): v128 {
  return v128.or(i32x4.add(rows, rows), i32x4.shr_u(west, 31));
}

/** Each cell's right neighbour. `east` has the same rows of the next strip to the right. */
export function rightOf(rows: v128, east: v128): v128 {
  return v128.or(i32x4.shr_u(rows, 1), i32x4.shl(east, 31));
}
