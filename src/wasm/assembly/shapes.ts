// Rules that depend on the shape of the neighbours. Their table has a byte for each three cells above and
// three beside, with a bit for each three below. A swizzle looks up one cell in each of 16 bytes.
import { leftOf, rightOf, rowsAt } from "./words";

/** The next states of four rows. */
export function byShape(table: i32, west: i32, centre: i32, east: i32): v128 {
  let above = leftOf(rowsAt(centre - 1), rowsAt(west - 1));
  let here = leftOf(rowsAt(centre), rowsAt(west));
  let below = leftOf(rowsAt(centre + 1), rowsAt(west + 1));
  const aboveRight = rightOf(rowsAt(centre - 1), rowsAt(east - 1));
  const hereRight = rightOf(rowsAt(centre), rowsAt(east));
  const belowRight = rightOf(rowsAt(centre + 1), rowsAt(east + 1));
  const anyRight = v128.or(v128.or(aboveRight, hereRight), belowRight);
  if (!v128.any_true(v128.or(v128.or(v128.or(above, here), below), anyRight)))
    return i32x4.splat(-(load<u8>(table) & 1));

  const none = i8x16.splat(0);
  let next = none;
  for (let cell = 0; cell < 8; cell++) {
    // The shifts have now lost the cell to the right of the last byte's last two.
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

/** By the low three bits of each byte. A swizzle gives 0 for an index over 15. */
function lookUp(table: i32, above: v128, here: v128, below: v128): v128 {
  const three = i8x16.splat(7);
  const upper = v128.or(v128.and(above, three), i32x4.shl(v128.and(here, three), 3));
  const first = v128.or(quarterOf(table, 0, upper), quarterOf(table, 16, upper));
  const second = v128.or(quarterOf(table, 32, upper), quarterOf(table, 48, upper));
  const bit = i8x16.swizzle(
    i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0),
    v128.and(below, three),
  );
  return v128.and(v128.or(first, second), bit);
}

function quarterOf(table: i32, start: i32, indices: v128): v128 {
  return i8x16.swizzle(v128.load(table + start), v128.xor(indices, i8x16.splat(i8(start))));
}
