// Steps windows of 16x16 cells under a table rule and caches their results, for
// engine/table/block-stepper.ts: read that first. Every position here is an address. This is
// AssemblyScript: see .build/wasm.js.
//
// A window's result is its central 8x8 cells, up to four generations later. Each window has just
// one entry of the cache where it may be, and it replaces whatever was there. An entry is:
//
//   32 bytes per bit plane     the window, laid out as a quadtree's leaf
//    8 bytes per bit plane     its result, a byte for each row
//    4 bytes                   the number of generations plus one, so 0 in an unused entry
import { TRANSITIONS_END } from "./table-layout";
import { birthMask, bytesOf, cacheKind, findNextStates } from "./transitions";

export { setRule } from "./transitions";

/** The window that is being looked up, laid out as a leaf. It has up to eight bit planes. */
const KEY: i32 = TRANSITIONS_END;
/** The window that is being stepped, with a byte for each cell, and its next generation. */
const CELLS: i32 = KEY + 8 * 32 + 16;
const NEXT: i32 = CELLS + 256;
/** A word for each row of that window, with a bit for each cell that has just changed. */
const CHANGED: i32 = NEXT + 256;
/** The caller may use the memory from here on. */
export const FREE: i32 = KEY + 1024;
/** Nothing outside a window can affect its centre within this many generations. */
export const MAX_STEPS: i32 = 4;
/** Each bit plane of a block is a word for each of 32 rows. */
const BIT_PLANE_BYTES: i32 = 128;

/** How many cells this call of `stepWindows` has looked up. */
let work: i32 = 0;

/**
 * Steps a square of `across` by `across` overlapping windows, which lie 8 cells apart in the rows
 * at `from`. Each result goes into the rows at `to`, with its top left where its window's was. The
 * cache starts at `entries`, and a hash shifted right by `shift` is the number of an entry. Returns
 * how many cells had to be looked up.
 */
export function stepWindows(
  from: i32,
  to: i32,
  across: i32,
  generations: i32,
  bitPlanes: i32,
  entries: i32,
  entryBytes: i32,
  shift: i32,
): i32 {
  work = 0;
  // `top` is in bytes, of which eight rows take 32, and `left` is in cells.
  for (let top = 0; top < 32 * across; top += 32) {
    for (let left = 0; left < 8 * across; left += 8) {
      const hash = readKey(from + top, left, bitPlanes);
      const entry = entries + ((hash * (2 * generations + 1)) >>> shift) * entryBytes;
      if (hash !== 0) ensureCached(entry, generations, bitPlanes);
      for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++) {
        const result =
          hash === 0 ? i32x4.splat(0) : v128.load8x8_u(entry + 32 * bitPlanes + 8 * bitPlane);
        const rows = to + top + bitPlane * BIT_PLANE_BYTES;
        writeResultRows(rows, i32x4.extend_low_i16x8_u(result), left);
        writeResultRows(rows + 16, i32x4.extend_high_i16x8_u(result), left);
      }
    }
  }
  return work;
}

/** Copies a window to `KEY`, and returns its hash. That is 0 only if the window is empty. */
function readKey(rows: i32, left: i32, bitPlanes: i32): i32 {
  let mixed = i32x4.splat(0);
  let any = mixed;
  for (let half = 0; half < 2 * bitPlanes; half++) {
    const at = rows + (half >> 1) * BIT_PLANE_BYTES + (half & 1) * 32;
    const cells = i16x8.narrow_i32x4_u(sixteenColumns(at, left), sixteenColumns(at + 16, left));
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

/** Sixteen cells of each of four rows, from column `left` on. */
function sixteenColumns(rows: i32, left: i32): v128 {
  return v128.and(i32x4.shr_u(v128.load(rows), left), i32x4.splat(0xffff));
}

/** Makes the entry hold the window at `KEY` and its result, unless it already does. */
function ensureCached(entry: i32, generations: i32, bitPlanes: i32): void {
  const tag = entry + 40 * bitPlanes;
  let differs = i32x4.splat(load<i32>(tag) ^ (generations + 1));
  for (let at = 0; at < 32 * bitPlanes; at += 16)
    differs = v128.or(differs, v128.xor(v128.load(entry + at), v128.load(KEY + at)));
  if (!v128.any_true(differs)) return;
  for (let at = 0; at < 32 * bitPlanes; at += 16) v128.store(entry + at, v128.load(KEY + at));
  store<i32>(tag, generations + 1);
  work += computeResult(generations, bitPlanes, entry + 32 * bitPlanes);
}

/** Writes four rows of a result. The leftmost window also clears what the rows held before. */
function writeResultRows(rows: i32, result: v128, left: i32): void {
  const moved = i32x4.shl(result, left);
  v128.store(rows, left === 0 ? moved : v128.or(moved, v128.load(rows)));
}

/** Steps the window at `KEY` and writes its result. Returns how many cells it looked up. */
function computeResult(generations: i32, bitPlanes: i32, result: i32): i32 {
  let lookups = 0;
  unpackKey(bitPlanes);
  for (let margin = MAX_STEPS - generations + 1; margin <= MAX_STEPS; margin++)
    lookups += stepCells(margin);
  // Shifting one bit to the top of each byte lets `bitmask` gather a row of that bit plane.
  for (let at = 0; at < 8 * bitPlanes; at++) {
    const row = i8x16.shl(v128.load(CELLS + 16 * (MAX_STEPS + (at & 7))), 7 - (at >> 3));
    store<u8>(result + at, i8x16.bitmask(row) >> MAX_STEPS);
  }
  return lookups;
}

/** Turns `KEY` into `CELLS`. Every live cell counts as changed, so the first step misses none. */
function unpackKey(bitPlanes: i32): void {
  for (let y = 0; y < 16; y++) {
    let states = i8x16.splat(0);
    for (let bitPlane = bitPlanes - 1; bitPlane >= 0; bitPlane--) {
      const row = inline.always(bytesOf(load<u16>(KEY + 32 * bitPlane + 2 * y)));
      states = i8x16.sub(i8x16.add(states, states), row);
    }
    v128.store(16 * y, states, CELLS);
    store<i32>(4 * y, liveBitsOf(states), CHANGED);
  }
}

function liveBitsOf(states: v128): i32 {
  return i8x16.bitmask(i8x16.ne(states, i8x16.splat(0)));
}

/**
 * Steps `CELLS` by one generation, except for a margin of this width. It looks up only the cells
 * that are at or next to a change, and returns how many those were.
 */
function stepCells(margin: i32): i32 {
  let lookups = 0;
  const columns = (0xffff << margin) & (0xffff >> margin);
  for (let y = margin; y < 16 - margin; y++) {
    const near =
      load<i32>(4 * y, CHANGED - 4) | load<i32>(4 * y, CHANGED) | load<i32>(4 * y, CHANGED + 4);
    const states = v128.load(16 * y, CELLS);
    const active = (near | (near << 1) | (near >> 1)) & columns & (liveBitsOf(states) | birthMask);
    lookups += popcnt(active);
    const next =
      active === 0 ? states : inline.always(findNextStates(cacheKind, CELLS + 16 * y, 16, active));
    v128.store(16 * y, next, NEXT);
  }
  for (let y = margin; y < 16 - margin; y++) {
    const states = v128.load(16 * y, NEXT);
    store<i32>(4 * y, i8x16.bitmask(i8x16.ne(states, v128.load(16 * y, CELLS))), CHANGED);
    v128.store(16 * y, states, CELLS);
  }
  return lookups;
}
