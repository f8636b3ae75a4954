// Compares two pictures of a byte a pixel, 16 at a time.
import { ANY_COLOUR, DIFFERENCE_BOX } from "./picture-layout";

/** A bit for each of the next 16 pixels that differs, of the first `count`. */
export function differing(before: i32, after: i32, count: i32): i32 {
  return i8x16.bitmask(i8x16.ne(v128.load(before), v128.load(after))) & amongFirst(count);
}

export function amongFirst(count: i32): i32 {
  return (1 << min(count, 16)) - 1;
}

/** The first column that differs, or one past the width. */
export function firstDifference(before: i32, after: i32, width: i32, colour: i32): i32 {
  let x = 0;
  while (x + 32 <= width && !inline.always(differsInThirtyTwo(before + x, after + x))) x += 32;
  for (; x < width; x += 16) {
    const bits = inline.always(changingTo(before + x, after + x, width - x, colour));
    if (bits !== 0) return x + ctz(bits);
  }
  return width;
}

/** Writes their box to `FOUND`. With a colour, only a change to that colour counts. */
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
    const first = firstDifference(before, after, width, colour);
    if (first === width) continue;
    left = min(left, first);
    top = min(top, y);
    bottom = y + 1;
    for (let x = (width - 1) & ~15; x + 16 > right && x >= 0; x -= 16) {
      const bits = inline.always(changingTo(before + x, after + x, width - x, colour));
      if (bits !== 0) right = max(right, x + 32 - clz(bits));
    }
  }
  setFound(left, top, right, bottom);
}

export function setFound(left: i32, top: i32, right: i32, bottom: i32): void {
  v128.store(DIFFERENCE_BOX, i32x4(left, top, right, bottom));
}

function changingTo(before: i32, after: i32, count: i32, colour: i32): i32 {
  const bits = inline.always(differing(before, after, count));
  if (colour === ANY_COLOUR) return bits;
  return bits & i8x16.bitmask(i8x16.eq(v128.load(after), i8x16.splat(i8(colour))));
}

function differsInThirtyTwo(before: i32, after: i32): bool {
  const first = v128.xor(v128.load(before), v128.load(after));
  return v128.any_true(v128.or(first, v128.xor(v128.load(before, 16), v128.load(after, 16))));
}
