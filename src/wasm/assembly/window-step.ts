// Runs 16x16 cells under a table rule, as a part of windows.ts.

/** The window, in a leaf's form. */
export const KEY: i32 = 0;
/** A window as bytes, in two generations, and for each row a bit for each cell that has just changed. */
const CELLS: i32 = 8 * 32 + 16;
const NEXT: i32 = CELLS + 256;
const CHANGED: i32 = NEXT + 256;
/** The neighbourhoods that were last looked up, as in engine/table/transition.ts. */
const SLOTS: i32 = 1024;
const SLOT_BITS: i32 = 16;
export const FREE: i32 = SLOTS + (16 << SLOT_BITS);
/** A window's edge cannot affect its middle in this many steps. */
export const MAX_STEPS: i32 = 4;

/** The next state of a neighbourhood, from its three rows of three bytes. */
declare function lookUp(above: i32, here: i32, below: i32): i32;

/** For each row, the bytes of the cells that count. */
let aboveMask: i32 = 0;
let hereMask: i32 = 0;
let belowMask: i32 = 0;
/** -1 if a dead cell can be born, and else 0. */
let births: i32 = -1;

export function setRule(above: i32, here: i32, below: i32, hasBirths: bool): void {
  aboveMask = above;
  hereMask = here;
  belowMask = below;
  births = hasBirths ? -1 : 0;
}

/** Writes the future of the window's middle, a byte a row. Returns how many cells it looked at. */
export function run(generations: i32, digits: i32, future: i32): i32 {
  let looks = 0;
  unpack(digits);
  for (let rim = MAX_STEPS - generations + 1; rim <= MAX_STEPS; rim++) looks += step(rim);
  for (let at = 0; at < 8 * digits; at++) {
    const row = i8x16.shl(v128.load(CELLS + 16 * (MAX_STEPS + (at & 7))), 7 - (at >> 3));
    store<u8>(future + at, i8x16.bitmask(row) >> MAX_STEPS);
  }
  return looks;
}

function unpack(digits: i32): void {
  const halves = i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  for (let y = 0; y < 16; y++) {
    let states = i8x16.splat(0);
    for (let digit = digits - 1; digit >= 0; digit--) {
      const row = i8x16.swizzle(v128.load16_splat(KEY + 32 * digit + 2 * y), halves);
      states = i8x16.sub(i8x16.add(states, states), i8x16.eq(v128.and(row, bits), bits));
    }
    v128.store(16 * y, states, CELLS);
    store<i32>(4 * y, liveIn(states), CHANGED);
  }
}

function liveIn(states: v128): i32 {
  return i8x16.bitmask(i8x16.ne(states, i8x16.splat(0)));
}

/** Steps all but a rim of this width. It looks only beside the last changes. */
function step(rim: i32): i32 {
  let looks = 0;
  const columns = (0xffff << rim) & (0xffff >> rim);
  for (let y = rim; y < 16 - rim; y++) {
    const near =
      load<i32>(4 * y, CHANGED - 4) | load<i32>(4 * y, CHANGED) | load<i32>(4 * y, CHANGED + 4);
    const states = v128.load(16 * y, CELLS);
    let due = (near | (near << 1) | (near >> 1)) & columns & (liveIn(states) | births);
    looks += popcnt(due);
    v128.store(16 * y, states, NEXT);
    for (; due !== 0; due &= due - 1) {
      const at = 16 * y + ctz(due);
      store<u8>(at, inline.always(nextOf(at)), NEXT);
    }
  }
  for (let y = rim; y < 16 - rim; y++) {
    const states = v128.load(16 * y, NEXT);
    store<i32>(4 * y, i8x16.bitmask(i8x16.ne(states, v128.load(16 * y, CELLS))), CHANGED);
    v128.store(16 * y, states, CELLS);
  }
  return looks;
}

/** An unused slot says that empty space stays empty, which it does wherever HashLife runs. */
function nextOf(at: i32): i32 {
  const above = load<i32>(at, CELLS - 17) & aboveMask;
  const here = load<i32>(at, CELLS - 1) & hereMask;
  const below = load<i32>(at, CELLS + 15) & belowMask;
  const hash = (above * 0x2545f491) ^ (here * 0x1b873593) ^ (below * 0x27d4eb2f);
  const slot = SLOTS + ((hash >>> (32 - SLOT_BITS)) << 4);
  if (
    ((load<i32>(slot) ^ above) | (load<i32>(slot, 4) ^ here) | (load<i32>(slot, 8) ^ below)) !==
    0
  ) {
    store<i32>(slot, above);
    store<i32>(slot, here, 4);
    store<i32>(slot, below, 8);
    store<i32>(slot, lookUp(above, here, below), 12);
  }
  return load<i32>(slot, 12);
}
