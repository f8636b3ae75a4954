// Cuts leaves out of others, and turns them into rows and back. A vector is eight rows of a leaf.
import { join, leafOf, word } from "./store";
import { DRAFT, LEAF_WORDS } from "./tree-layout";

/** The square of half the side, in the middle of the one that these four make. */
export function middleOf(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  if ((nw | ne | sw | se) >= 0) return join(word(nw + 3), word(ne + 2), word(sw + 1), word(se));
  for (let at = 0; at < word(LEAF_WORDS); at += 8) {
    v128.store((DRAFT + at) << 2, innerHalves(at + 4 - nw, at + 4 - ne));
    v128.store((DRAFT + at) << 2, innerHalves(at - sw, at - se), 16);
  }
  return leafOf(DRAFT);
}

/** Writes a node of leaves as a word for each of its 32 rows, digit after digit. */
export function writeRows(block: i32, rows: i32): void {
  for (let digit = 0; digit < word(LEAF_WORDS); digit += 8) {
    for (let part = 0; part < 4; part++, rows += 8) {
      const at = digit + 4 * (part & 1);
      const west = v128.load((at - word(block + (part & 2))) << 2);
      const east = v128.load((at - word(block + (part & 2) + 1)) << 2);
      v128.store(rows << 2, v128.shuffle<i16>(west, east, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(rows << 2, v128.shuffle<i16>(west, east, 4, 12, 5, 13, 6, 14, 7, 15), 16);
    }
  }
}

/** The leaf whose top left is at a row and a column of such rows. */
export function leafAmong(first: i32, column: i32): i32 {
  for (let at = 0; at < word(LEAF_WORDS); at += 4) {
    const rows = first + 32 * (at >> 3) + 2 * (at & 4);
    const cells = i16x8.narrow_i32x4_s(sixteenOf(rows, column), sixteenOf(rows + 4, column));
    v128.store((DRAFT + at) << 2, cells);
  }
  return leafOf(DRAFT);
}

/** The node of leaves that has such rows. */
export function blockOf(rows: i32): i32 {
  const nw = leafAmong(rows, 0);
  const ne = leafAmong(rows, 16);
  return join(nw, ne, leafAmong(rows + 16, 0), leafAmong(rows + 16, 16));
}

function innerHalves(west: i32, east: i32): v128 {
  return v128.or(i16x8.shr_u(v128.load(west << 2), 8), i16x8.shl(v128.load(east << 2), 8));
}

function sixteenOf(rows: i32, column: i32): v128 {
  return i32x4.shr_s(i32x4.shl(v128.load(rows << 2), 16 - column), 16);
}
