// Steps a rule that depends on which neighbours are alive, by looking each neighbourhood up in a
// table of 512 bits. Six of the nine cells choose one of the table's 64 bytes, and the other three
// choose a bit of that byte:
//
//   0 1 2     bits 0 to 2 of the byte's index
//   3 4 5     bits 3 to 5 of the byte's index
//   6 7 8     the number of the bit
//
// A swizzle does 16 byte lookups at once, so one pass finds the next state of one cell in each byte
// of a vector. Eight passes, with a shift between them, cover all 128 cells.
import { leftOf, rightOf, rowsAt } from "./words";

/** Returns the next states of four rows. The strips are given by index, as for `stepStrip`. */
export function stepByTable(table: i32, west: i32, centre: i32, east: i32): v128 {
  // These start one cell to the left, so each byte's low three bits are centred on its first cell.
  let above = leftOf(rowsAt(centre - 1), rowsAt(west - 1));
  let here = leftOf(rowsAt(centre), rowsAt(west));
  let below = leftOf(rowsAt(centre + 1), rowsAt(west + 1));
  const aboveRight = rightOf(rowsAt(centre - 1), rowsAt(east - 1));
  const hereRight = rightOf(rowsAt(centre), rowsAt(east));
  const belowRight = rightOf(rowsAt(centre + 1), rowsAt(east + 1));
  const anyRight = v128.or(v128.or(aboveRight, hereRight), belowRight);
  // In empty space every cell takes the table's first bit.
  if (!v128.any_true(v128.or(v128.or(v128.or(above, here), below), anyRight)))
    return i32x4.splat(-(load<u8>(table) & 1));

  const none = i8x16.splat(0);
  let next = none;
  for (let cell = 0; cell < 8; cell++) {
    // The rows that start one cell to the left lack the right neighbours of a word's last two
    // cells, so the last two passes use the rows that start one cell to the right.
    if (cell === 6) {
      above = i32x4.shr_u(aboveRight, 4);
      here = i32x4.shr_u(hereRight, 4);
      below = i32x4.shr_u(belowRight, 4);
    }
    const isDead = i8x16.eq(inline.always(lookUp(table, above, here, below)), none);
    next = v128.or(i32x4.shr_u(next, 1), v128.andnot(i8x16.splat(-128), isDead));
    above = i32x4.shr_u(above, 1);
    here = i32x4.shr_u(here, 1);
    below = i32x4.shr_u(below, 1);
  }
  return next;
}

/**
 * Looks up 16 neighbourhoods, whose rows are the low three bits of each byte. A byte of the result
 * is 0 if its cell will be dead.
 */
function lookUp(table: i32, above: v128, here: v128, below: v128): v128 {
  const lowThree = i8x16.splat(7);
  const indices = v128.or(v128.and(above, lowThree), i32x4.shl(v128.and(here, lowThree), 3));
  const first = v128.or(lookUpQuarter(table, 0, indices), lookUpQuarter(table, 16, indices));
  const second = v128.or(lookUpQuarter(table, 32, indices), lookUpQuarter(table, 48, indices));
  const bit = i8x16.swizzle(
    i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0),
    v128.and(below, lowThree),
  );
  return v128.and(v128.or(first, second), bit);
}

/**
 * Looks in the 16 bytes of the table from `start` on. An index that belongs to another quarter
 * gives 0, as a swizzle does for any index over 15.
 */
function lookUpQuarter(table: i32, start: i32, indices: v128): v128 {
  return i8x16.swizzle(v128.load(table + start), v128.xor(indices, i8x16.splat(i8(start))));
}
