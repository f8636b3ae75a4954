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

/**
 * Narrows 16 rows to a byte each. Narrowing saturates, so a byte has the sign of its row, and is
 * zero only if its row is.
 */
export function narrowRows(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

/** Returns a bit for each of 32 bytes, which is set unless the byte is zero. */
export function nonZeroBytesOf(low: v128, high: v128): i32 {
  const zeros = i8x16.splat(0);
  return ~(i8x16.bitmask(i8x16.eq(low, zeros)) | (i8x16.bitmask(i8x16.eq(high, zeros)) << 16));
}
