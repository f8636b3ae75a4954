// Finds where two pictures differ, 16 pixels at a time. A picture has one byte for each pixel, and
// `before` and `after` are addresses in the two. With a `colour` other than ANY_COLOUR, only a
// change to that colour counts as a difference.
import { ANY_COLOUR, DIFFERENCE_BOX } from "./picture-layout";

/** Returns a bit for each of the next 16 pixels that differs, ignoring those from `count` on. */
export function compare16(before: i32, after: i32, count: i32): i32 {
  return i8x16.bitmask(i8x16.ne(v128.load(before), v128.load(after))) & lowBitsOf16(count);
}

/** Returns a mask of the lowest `count` bits, or of 16 if `count` is more. */
export function lowBitsOf16(count: i32): i32 {
  return (1 << min(count, 16)) - 1;
}

/** Returns the first column in which one row differs, or `width` if there is none. */
export function findFirstDifference(before: i32, after: i32, width: i32, colour: i32): i32 {
  let x = 0;
  while (x + 32 <= width && !inline.always(anyOf32Differs(before + x, after + x))) x += 32;
  for (; x < width; x += 16) {
    const bits = inline.always(compare16ForColour(before + x, after + x, width - x, colour));
    if (bits !== 0) return x + ctz(bits);
  }
  return width;
}

/** Writes the bounding box of the pixels that differ to DIFFERENCE_BOX. */
export function findDifferences(
  before: i32,
  after: i32,
  width: i32,
  height: i32,
  colour: i32,
): void {
  let left = width;
  let top = height;
  let right = 0;
  let bottom = 0;
  for (let y = 0; y < height; y++, before += width, after += width) {
    const first = findFirstDifference(before, after, width, colour);
    if (first === width) continue;
    left = min(left, first);
    top = min(top, y);
    bottom = y + 1;
    // Search from the end of the row, but only as far back as could move the right edge.
    for (let x = (width - 1) & ~15; x + 16 > right && x >= 0; x -= 16) {
      const bits = inline.always(compare16ForColour(before + x, after + x, width - x, colour));
      if (bits !== 0) right = max(right, x + 32 - clz(bits));
    }
  }
  setDifferenceBox(left, top, right, bottom);
}

export function setDifferenceBox(left: i32, top: i32, right: i32, bottom: i32): void {
  v128.store(DIFFERENCE_BOX, i32x4(left, top, right, bottom));
}

function compare16ForColour(before: i32, after: i32, count: i32, colour: i32): i32 {
  const bits = inline.always(compare16(before, after, count));
  if (colour === ANY_COLOUR) return bits;
  return bits & i8x16.bitmask(i8x16.eq(v128.load(after), i8x16.splat(i8(colour))));
}

function anyOf32Differs(before: i32, after: i32): bool {
  const first = v128.xor(v128.load(before), v128.load(after));
  return v128.any_true(v128.or(first, v128.xor(v128.load(before, 16), v128.load(after, 16))));
}
