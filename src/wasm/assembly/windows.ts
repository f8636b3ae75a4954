// Looks up the futures of 16x16 windows, which engine/table/table-leaf-step.ts explains. This is
// AssemblyScript: see .build/wasm.js. Places are addresses.
//
// An entry has a window in a leaf's form, then eight bytes a digit for its middle's future, and then the
// generations plus one.
import { KEY, run } from "./window-step";

export { FREE, MAX_STEPS, setRule } from "./window-step";

let work: i32 = 0;

/** A digit of a block is a word for each of 32 rows. */
const DIGIT_BYTES: i32 = 128;

/** Each of `across` by `across` windows, 8 cells apart, leaves its middle where its own top left was. Returns how many cells it looked at. */
export function stepWindows(
  from: i32,
  to: i32,
  across: i32,
  generations: i32,
  digits: i32,
  entries: i32,
  entryBytes: i32,
  shift: i32,
): i32 {
  work = 0;
  for (let top = 0; top < 32 * across; top += 32) {
    for (let left = 0; left < 8 * across; left += 8) {
      const hash = readKey(from + top, left, digits);
      const entry = entries + ((hash * (2 * generations + 1)) >>> shift) * entryBytes;
      if (hash !== 0) ensure(entry, generations, digits);
      for (let digit = 0; digit < digits; digit++) {
        const future =
          hash === 0 ? i32x4.splat(0) : v128.load8x8_u(entry + 32 * digits + 8 * digit);
        const rows = to + top + digit * DIGIT_BYTES;
        place(rows, i32x4.extend_low_i16x8_u(future), left);
        place(rows + 16, i32x4.extend_high_i16x8_u(future), left);
      }
    }
  }
  return work;
}

/** Copies a window to `KEY`. Its hash is 0 only if it is empty. */
function readKey(rows: i32, left: i32, digits: i32): i32 {
  let mixed = i32x4.splat(0);
  let any = mixed;
  for (let half = 0; half < 2 * digits; half++) {
    const at = rows + (half >> 1) * DIGIT_BYTES + (half & 1) * 32;
    const cells = i16x8.narrow_i32x4_u(sixteenOf(at, left), sixteenOf(at + 16, left));
    v128.store(KEY + 16 * half, cells);
    any = v128.or(any, cells);
    const factors = i32x4(0x2545f491, 0x1b873593, 0x27d4eb2f, 0x165667b1);
    mixed = i32x4.mul(v128.xor(v128.xor(mixed, i32x4.shr_u(mixed, 15)), cells), factors);
  }
  if (!v128.any_true(any)) return 0;
  const sum = i64x2.extract_lane(mixed, 0) + i64x2.extract_lane(mixed, 1);
  const folded = i32(sum) ^ i32(sum >>> 32);
  return ((folded ^ (folded >>> 15)) * 0x2c1b3c6d) | 1;
}

function sixteenOf(rows: i32, left: i32): v128 {
  return v128.and(i32x4.shr_u(v128.load(rows), left), i32x4.splat(0xffff));
}

function ensure(entry: i32, generations: i32, digits: i32): void {
  const tag = entry + 40 * digits;
  let differs = i32x4.splat(load<i32>(tag) ^ (generations + 1));
  for (let at = 0; at < 32 * digits; at += 16)
    differs = v128.or(differs, v128.xor(v128.load(entry + at), v128.load(KEY + at)));
  if (!v128.any_true(differs)) return;
  for (let at = 0; at < 32 * digits; at += 16) v128.store(entry + at, v128.load(KEY + at));
  store<i32>(tag, generations + 1);
  work += run(generations, digits, entry + 32 * digits);
}

function place(rows: i32, future: v128, left: i32): void {
  const moved = i32x4.shl(future, left);
  v128.store(rows, left === 0 ? moved : v128.or(moved, v128.load(rows)));
}
