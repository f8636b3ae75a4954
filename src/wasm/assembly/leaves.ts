// Cuts new leaves out of others, and converts between leaves and rows.
//
// A leaf's row is 16 bits, so a vector holds eight rows of it. A leaf's id is its index negated, so
// `at - leaf` is the index of its word `at`. A block is a branch of four leaves, 32x32 cells in
// all. "Rows" are a block laid out for stepping: a word for each of its 32 rows, and 32 words more
// for each further bit plane.
import { addLeaf, join, word } from "./store";
import { LEAF_WORDS, SCRATCH_LEAF } from "./tree-layout";

/**
 * Returns the centre of the square that these four quadrants make, which is a node of their own
 * size. They may be branches or leaves.
 */
export function joinCentre(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  if ((nw | ne | sw | se) >= 0) return join(word(nw + 3), word(ne + 2), word(sw + 1), word(se));
  for (let at = 0; at < word(LEAF_WORDS); at += 8) {
    v128.store((SCRATCH_LEAF + at) << 2, joinInnerHalves(at + 4 - nw, at + 4 - ne));
    v128.store((SCRATCH_LEAF + at) << 2, joinInnerHalves(at - sw, at - se), 16);
  }
  return addLeaf(SCRATCH_LEAF);
}

/** Writes a block as rows, from index `rows` on. */
export function writeRows(block: i32, rows: i32): void {
  for (let bitPlane = 0; bitPlane < word(LEAF_WORDS); bitPlane += 8) {
    // Each part is eight rows: the upper or lower half of the northern or southern two leaves.
    for (let part = 0; part < 4; part++, rows += 8) {
      const at = bitPlane + 4 * (part & 1);
      const west = v128.load((at - word(block + (part & 2))) << 2);
      const east = v128.load((at - word(block + (part & 2) + 1)) << 2);
      v128.store(rows << 2, v128.shuffle<i16>(west, east, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(rows << 2, v128.shuffle<i16>(west, east, 4, 12, 5, 13, 6, 14, 7, 15), 16);
    }
  }
}

/** Returns the leaf whose top left cell is at `column` in the row with index `firstRow`. */
export function addLeafFromRows(firstRow: i32, column: i32): i32 {
  for (let at = 0; at < word(LEAF_WORDS); at += 4) {
    const rows = firstRow + 32 * (at >> 3) + 2 * (at & 4);
    const cells = i16x8.narrow_i32x4_s(
      sixteenColumns(rows, column),
      sixteenColumns(rows + 4, column),
    );
    v128.store((SCRATCH_LEAF + at) << 2, cells);
  }
  return addLeaf(SCRATCH_LEAF);
}

/** Returns the block whose rows start at index `rows`. It is the reverse of `writeRows`. */
export function addBlock(rows: i32): i32 {
  const nw = addLeafFromRows(rows, 0);
  const ne = addLeafFromRows(rows, 16);
  return join(nw, ne, addLeafFromRows(rows + 16, 0), addLeafFromRows(rows + 16, 16));
}

/** Makes eight rows from the right half of one leaf's rows and the left half of another's. */
function joinInnerHalves(west: i32, east: i32): v128 {
  return v128.or(i16x8.shr_u(v128.load(west << 2), 8), i16x8.shl(v128.load(east << 2), 8));
}

/** Sixteen cells of each of four rows. They are sign-extended, so that narrowing keeps them. */
function sixteenColumns(rows: i32, column: i32): v128 {
  return i32x4.shr_s(i32x4.shl(v128.load(rows << 2), 16 - column), 16);
}
