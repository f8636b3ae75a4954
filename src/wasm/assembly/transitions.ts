// Finds cells' next states under a table rule, 16 cells of a row at a time. Searching a rule file's
// transitions is slow, but a pattern has few different neighbourhoods, so each is looked up once,
// by engine/table/lookups.ts, and then cached here. A cell is a byte, and every position is an
// address.
//
// Under most rules a neighbourhood fits in 20 bits, and indexes the cache directly. Vectors then
// work out 16 indices at once. An entry is the next state plus 1, or 0 until it is known.
//
// Under any other rule the cache is a hash table, and the cells are looked up one by one.
import { BY_CROSS, BY_HASH, CACHE } from "./table-layout";

/** Returns a cell's next state, given the three rows of its neighbourhood as three bytes each. */
declare function lookUp(above: i32, here: i32, below: i32): i32;

/** The 16 states that are being worked out one by one, and the indices of their entries. */
const RESULTS = 0;
const INDICES = 16;
/** The hash table has 2 to this power of slots. */
const SLOT_BITS = 16;

export let cacheKind = BY_HASH;
/** All ones if a dead cell can ever be born, and 0 if dead cells need not be looked up. */
export let birthMask = -1;
/** For each row of a 3x3 square, a mask of the bytes that the rule depends on. */
let aboveMask = 0;
let hereMask = 0;
let belowMask = 0;

export function setRule(kind: i32, above: i32, here: i32, below: i32, hasBirths: bool): void {
  cacheKind = kind;
  aboveMask = above;
  hereMask = here;
  belowMask = below;
  birthMask = hasBirths ? -1 : 0;
  // An unused slot is all zeros, and would match empty space. That hashes to the first slot, so
  // only this one needs its true answer.
  if (kind === BY_HASH) v128.store(CACHE, i32x4(0, 0, 0, lookUp(0, 0, 0)));
}

/**
 * Returns the next states of the 16 cells from `at` on, where rows are `stride` bytes apart. Only
 * the cells that have a bit in `active` are changed. When it is inlined, `kind` may be a constant.
 */
export function findNextStates(kind: i32, at: i32, stride: i32, active: i32): v128 {
  if (kind === BY_HASH) return findByHash(at, stride, active);
  // These are the three bytes of each cell's index, from the lowest.
  let low: v128;
  let middle: v128;
  let high: v128;
  if (kind === BY_CROSS) {
    low = v128.or(v128.load(at - 1), i32x4.shl(v128.load(at - stride), 4));
    middle = v128.or(v128.load(at), i32x4.shl(v128.load(at + stride), 4));
    high = v128.load(at + 1);
  } else {
    const above = at - stride;
    const below = at + stride;
    low = inline.always(packFour(above - 1, above, above + 1, at - 1));
    middle = inline.always(packFour(at, at + 1, below - 1, below));
    high = v128.load(below + 1);
  }
  // prettier-ignore
  const firstPairs = i8x16.shuffle(low, middle, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  // prettier-ignore
  const lastPairs = i8x16.shuffle(low, middle, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  const firstHighs = i16x8.extend_low_i8x16_u(high);
  const lastHighs = i16x8.extend_high_i8x16_u(high);
  const keys0 = v128.shuffle<i16>(firstPairs, firstHighs, 0, 8, 1, 9, 2, 10, 3, 11);
  const keys4 = v128.shuffle<i16>(firstPairs, firstHighs, 4, 12, 5, 13, 6, 14, 7, 15);
  const keys8 = v128.shuffle<i16>(lastPairs, lastHighs, 0, 8, 1, 9, 2, 10, 3, 11);
  const keys12 = v128.shuffle<i16>(lastPairs, lastHighs, 4, 12, 5, 13, 6, 14, 7, 15);
  let found = i8x16.splat(0);
  found = v128.load8_lane(i32x4.extract_lane(keys0, 0), found, 0, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys0, 1), found, 1, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys0, 2), found, 2, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys0, 3), found, 3, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys4, 0), found, 4, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys4, 1), found, 5, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys4, 2), found, 6, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys4, 3), found, 7, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys8, 0), found, 8, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys8, 1), found, 9, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys8, 2), found, 10, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys8, 3), found, 11, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys12, 0), found, 12, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys12, 1), found, 13, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys12, 2), found, 14, CACHE);
  found = v128.load8_lane(i32x4.extract_lane(keys12, 3), found, 15, CACHE);
  const unknown = active & i8x16.bitmask(i8x16.eq(found, i8x16.splat(0)));
  if (unknown !== 0) {
    v128.store(INDICES, keys0);
    v128.store(INDICES + 16, keys4);
    v128.store(INDICES + 32, keys8);
    v128.store(INDICES + 48, keys12);
    found = fillEntries(found, at, stride, unknown);
  }
  return v128.bitselect(
    i8x16.sub(found, i8x16.splat(1)),
    v128.load(at),
    inline.always(bytesOf(active)),
  );
}

/** Packs the cells at four addresses into one byte, 16 times over. All are below 4. */
function packFour(a: i32, b: i32, c: i32, d: i32): v128 {
  const first = v128.or(v128.load(a), i32x4.shl(v128.load(b), 2));
  return v128.or(first, v128.or(i32x4.shl(v128.load(c), 4), i32x4.shl(v128.load(d), 6)));
}

/** Turns each of 16 bits into a byte of all ones or all zeros. */
export function bytesOf(bits: i32): v128 {
  const halves = i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  const places = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  return i8x16.eq(v128.and(i8x16.swizzle(i32x4.splat(bits), halves), places), places);
}

/** Looks up the unknown cells, whose indices are at `INDICES`, and returns `found` with them. */
function fillEntries(found: v128, at: i32, stride: i32, unknown: i32): v128 {
  v128.store(RESULTS, found);
  for (; unknown !== 0; unknown &= unknown - 1) {
    const x = ctz(unknown);
    const entry = CACHE + load<i32>(4 * x, INDICES);
    const corner = at + x - stride - 1;
    if (load<u8>(entry) === 0) {
      const above = load<i32>(corner) & aboveMask;
      const here = load<i32>(corner + stride) & hereMask;
      store<u8>(entry, lookUp(above, here, load<i32>(corner + 2 * stride) & belowMask) + 1);
    }
    store<u8>(x, load<u8>(entry), RESULTS);
  }
  return v128.load(RESULTS);
}

/**
 * A slot is four words: the three rows of a neighbourhood, and its next state. A neighbourhood has
 * only one slot, and replaces whatever was there.
 */
function findByHash(at: i32, stride: i32, active: i32): v128 {
  v128.store(RESULTS, v128.load(at));
  for (; active !== 0; active &= active - 1) {
    const x = ctz(active);
    const above = load<i32>(at + x - stride - 1) & aboveMask;
    const here = load<i32>(at + x - 1) & hereMask;
    const below = load<i32>(at + x + stride - 1) & belowMask;
    const hash = (above * 0x2545f491) ^ (here * 0x1b873593) ^ (below * 0x27d4eb2f);
    const slot = CACHE + ((hash >>> (32 - SLOT_BITS)) << 4);
    if (
      ((load<i32>(slot) ^ above) | (load<i32>(slot, 4) ^ here) | (load<i32>(slot, 8) ^ below)) !==
      0
    ) {
      store<i32>(slot, above);
      store<i32>(slot, here, 4);
      store<i32>(slot, below, 8);
      store<i32>(slot, lookUp(above, here, below), 12);
    }
    store<u8>(x, load<i32>(slot, 12), RESULTS);
  }
  return v128.load(RESULTS);
}
