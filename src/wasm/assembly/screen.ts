// Turns one box of a frame into runs, for render/film/screen.ts. This is AssemblyScript: see .build/wasm.js.
import { amongFirst } from "./differences";
import { endOf } from "./masks";
import {
  COLOUR_ORDER,
  COLOURS_USED,
  COUNT_SHIFT,
  NEW_INDICES,
  STRIPE_HEADER_BYTES,
  UNCHANGED_BIT,
} from "./picture-layout";

export { findDifferences } from "./differences";
export { maskAll, roughnessMasked } from "./masks";

/** Writes one stripe for the box, whose top left is at `next` and at `shown`, and puts it on show. */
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

/** A run ends at the row's end, and where the colour changes or whether it is kept. */
function addRow(next: i32, shown: i32, width: i32, out: i32): i32 {
  let start = 0;
  for (let first = 0; first < width; first += 64) {
    let ends: i64 = 0;
    for (let x = first; x < min(first + 64, width); x += 16) {
      const here = v128.load(next + x);
      const right = v128.load(next + x, 1);
      const isKept = i8x16.eq(here, v128.load(shown + x));
      const goesOn = v128.andnot(
        i8x16.eq(here, right),
        v128.xor(isKept, i8x16.eq(right, v128.load(shown + x, 1))),
      );
      ends |= i64(~i8x16.bitmask(goesOn) & amongFirst(width - x)) << (x - first);
    }
    if (width - first <= 64) ends |= i64(1) << (width - first - 1);
    for (; ends !== 0; ends &= ends - 1, out += 4) {
      const end = first + i32(ctz(ends)) + 1;
      const colour = i32(load<u8>(next + start));
      const kept = i32(load<u8>(shown + start) === colour) * UNCHANGED_BIT;
      store<i32>(out, colour | kept | ((end - start) << COUNT_SHIFT));
      start = end;
    }
  }
  return out;
}

/** Gives each run's colour its new number, and returns the highest. */
export function renumber(stripe: i32): i32 {
  let highest = 0;
  for (let at = stripe + STRIPE_HEADER_BYTES, end = endOf(stripe); at < end; at += 4) {
    const place = inline.always(placeOf(load<u8>(at)));
    store<u8>(at, place);
    highest = max(highest, place);
  }
  return highest;
}

/** Colours are numbered as they are first asked for. */
export function placeOf(colour: i32): i32 {
  if (load<u16>(2 * colour, NEW_INDICES) === 0) {
    const used = load<i32>(COLOURS_USED);
    store<u8>(used, colour, COLOUR_ORDER);
    store<u16>(2 * colour, used + 1, NEW_INDICES);
    store<i32>(COLOURS_USED, used + 1);
  }
  return i32(load<u16>(2 * colour, NEW_INDICES)) - 1;
}
