// Turns one box of a frame into runs of pixels, for render/film/pixel-differ.ts. A run is flagged
// if it is unchanged from the picture on show. picture-layout.ts describes runs and stripes. This
// is AssemblyScript: see .build/wasm.js.
import { lowBitsOf16 } from "./differences";
import { stripeEndOf } from "./masks";
import {
  COLOUR_ORDER,
  COLOURS_USED,
  COUNT_SHIFT,
  NEW_INDICES,
  STRIPE_HEADER_BYTES,
  UNCHANGED_BIT,
} from "./picture-layout";

export { findDifferences } from "./differences";
export { maskAll, measureRoughness } from "./masks";

/**
 * Writes the box's runs as one stripe, and copies its pixels to the picture on show. `next` and
 * `shown` are the addresses of the box's top left in the two pictures, which are `stride` wide.
 */
export function show(
  next: i32,
  shown: i32,
  stride: i32,
  width: i32,
  height: i32,
  stripe: i32,
): void {
  let out = stripe + STRIPE_HEADER_BYTES;
  for (let y = 0; y < height; y++, next += stride, shown += stride) {
    out = addRow(next, shown, width, out);
    memory.copy(shown, next, width);
  }
  store<i32>(stripe, out - stripe - STRIPE_HEADER_BYTES);
  store<i32>(stripe, 1, 4);
}

/**
 * Writes one row's runs at `out`, and returns the address after them. A run ends where the colour
 * changes, where changed pixels meet unchanged ones, and at the end of the row. For 64 pixels at a
 * time, `ends` gets a bit for each pixel that is the last of a run.
 */
function addRow(next: i32, shown: i32, width: i32, out: i32): i32 {
  let start = 0;
  for (let first = 0; first < width; first += 64) {
    let ends: i64 = 0;
    for (let x = first; x < min(first + 64, width); x += 16) {
      const here = v128.load(next + x);
      const right = v128.load(next + x, 1);
      const isUnchanged = i8x16.eq(here, v128.load(shown + x));
      const runContinues = v128.andnot(
        i8x16.eq(here, right),
        v128.xor(isUnchanged, i8x16.eq(right, v128.load(shown + x, 1))),
      );
      ends |= i64(~i8x16.bitmask(runContinues) & lowBitsOf16(width - x)) << (x - first);
    }
    if (width - first <= 64) ends |= i64(1) << (width - first - 1);
    for (; ends !== 0; ends &= ends - 1, out += 4) {
      const end = first + i32(ctz(ends)) + 1;
      const colour = i32(load<u8>(next + start));
      const flag = i32(load<u8>(shown + start) === colour) * UNCHANGED_BIT;
      store<i32>(out, colour | flag | ((end - start) << COUNT_SHIFT));
      start = end;
    }
  }
  return out;
}

/** Replaces each run's colour with its new index, and returns the highest of those. */
export function renumber(stripe: i32): i32 {
  let highest = 0;
  for (let at = stripe + STRIPE_HEADER_BYTES, end = stripeEndOf(stripe); at < end; at += 4) {
    const index = inline.always(assignIndex(load<u8>(at)));
    store<u8>(at, index);
    highest = max(highest, index);
  }
  return highest;
}

/** Returns a colour's new index. A colour that has none yet is given the next that is free. */
export function assignIndex(colour: i32): i32 {
  if (load<u16>(2 * colour, NEW_INDICES) === 0) {
    const used = load<i32>(COLOURS_USED);
    store<u8>(used, colour, COLOUR_ORDER);
    store<u16>(2 * colour, used + 1, NEW_INDICES);
    store<i32>(COLOURS_USED, used + 1);
  }
  return i32(load<u16>(2 * colour, NEW_INDICES)) - 1;
}
