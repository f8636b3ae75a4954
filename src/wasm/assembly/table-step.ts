// Steps one block under a table rule. As in table.ts, a block is its offset in bytes from `WORDS`.
//
// It goes by half rows of 16 cells, and only by those that have an active cell. A mask of 64 bits
// says which those are, and the cells' bits for half row `half` are at byte `2 * half` of each
// array.
import {
  ACTIVE,
  BY_CROSS,
  CHANGED,
  CHANGED_ROWS,
  EDGE_ROWS,
  FIRST_CELL,
  LIVE,
  POPULATION,
  ROW_BYTES,
  TRANSITIONS_END,
  WORDS,
  WORLD_COLUMNS,
  WORLD_ROWS,
} from "./table-layout";
import { birthMask, cacheKind, findNextStates } from "./transitions";

/** The next states of the block that is being stepped, a vector for each half row. */
const NEXT = TRANSITIONS_END;

// These are in the units of `World.work`, in which looking up one cell costs 1. Any change to how
// work is counted changes when searches give up, and so what they answer.
const WORK_PER_BLOCK = 4;
const WORK_PER_CHANGE = 2;

/** Reads a block's field, which is an offset in words. */
export function field(block: i32, offset: i32): i32 {
  return load<i32>(block + 4 * offset, WORDS);
}

export function setField(block: i32, offset: i32, value: i32): void {
  store<i32>(block + 4 * offset, value, WORDS);
}

/** Adds to a block's population, and to the whole world's. */
export function addPopulation(block: i32, gain: i32): void {
  setField(block, POPULATION, field(block, POPULATION) + gain);
  setField(0, POPULATION, field(0, POPULATION) + gain);
}

/** Keeps only the first and the last of a run of set bits. */
export function endBitsOf(bits: i32): i32 {
  return bits & ~((bits << 1) & (bits >>> 1));
}

/**
 * Steps a block's active cells in place, and makes those around its changes the active ones. The
 * block's border still has the old generation afterwards. Returns the work done.
 */
export function stepBlock(block: i32): i32 {
  const halves = inline.always(listActiveHalves(block));
  // The commonest kind of rule gets a loop of its own, with no branch on the kind.
  const lookups =
    cacheKind === BY_CROSS
      ? inline.always(lookUpHalves(BY_CROSS, block, halves))
      : inline.always(lookUpHalves(cacheKind, block, halves));
  const changes = inline.always(writeHalves(block, halves));
  inline.always(activateChanges(block));
  return WORK_PER_BLOCK + lookups + WORK_PER_CHANGE * changes;
}

/** Drops the active cells that cannot change, and returns the half rows that have any left. */
function listActiveHalves(block: i32): i64 {
  const zeros = i32x4.splat(0);
  const worldColumns = i32x4.splat(field(block, WORLD_COLUMNS));
  const worldRows = i32x4.splat(field(block, WORLD_ROWS));
  const births = i32x4.splat(birthMask);
  let rowBits = i32x4(1, 2, 4, 8);
  let halves: i64 = 0;
  for (let row = 0; row < 32; row += 4) {
    const rows = block + 4 * row;
    const inWorld = v128.andnot(worldColumns, i32x4.eq(v128.and(worldRows, rowBits), zeros));
    const canChange = v128.and(inWorld, v128.or(v128.load(rows, WORDS + 4 * LIVE), births));
    const active = v128.and(v128.load(rows, WORDS + 4 * ACTIVE), canChange);
    v128.store(rows, active, WORDS + 4 * ACTIVE);
    v128.store(rows, zeros, WORDS + 4 * CHANGED);
    halves |= i64(i16x8.bitmask(i16x8.eq(active, zeros))) << (2 * row);
    rowBits = i32x4.shl(rowBits, 4);
  }
  return ~halves;
}

/** Writes the half rows' next states to `NEXT`, and returns the number of active cells. */
function lookUpHalves(kind: i32, block: i32, halves: i64): i32 {
  let lookups = 0;
  for (; halves !== 0; halves &= halves - 1) {
    const half = i32(ctz(halves));
    const active: i32 = load<u16>(block + 2 * half, WORDS + 4 * ACTIVE);
    const at = WORDS + FIRST_CELL + block + offsetOf(half);
    v128.store(16 * half, inline.always(findNextStates(kind, at, ROW_BYTES, active)), NEXT);
    lookups += popcnt(active);
  }
  return lookups;
}

/** Copies the half rows from `NEXT` to the block, and returns the number of cells that changed. */
function writeHalves(block: i32, halves: i64): i32 {
  let changes = 0;
  let gain = 0;
  for (; halves !== 0; halves &= halves - 1) {
    const half = i32(ctz(halves));
    const cells = block + offsetOf(half);
    const bits = block + 2 * half;
    const next = v128.load(16 * half, NEXT);
    const changed = i8x16.bitmask(i8x16.eq(next, v128.load(cells, WORDS + FIRST_CELL))) ^ 0xffff;
    const wasLive: i32 = load<u16>(bits, WORDS + 4 * LIVE);
    // The copies from across a grid's edges are not live, so only the cells that changed are
    // judged.
    const live = (wasLive | changed) & ~(changed & i8x16.bitmask(i8x16.eq(next, i8x16.splat(0))));
    v128.store(cells, next, WORDS + FIRST_CELL);
    store<u16>(bits, changed, WORDS + 4 * CHANGED);
    store<u16>(bits, live, WORDS + 4 * LIVE);
    changes += popcnt(changed);
    gain += popcnt(live) - popcnt(wasLive);
  }
  addPopulation(block, gain);
  return changes;
}

/** The bytes from a block's first cell to the start of a half row. */
function offsetOf(half: i32): i32 {
  return 16 * half + (ROW_BYTES - 32) * (half >> 1);
}

/** Makes the cells at or next to a change the active ones, and records which rows have changed. */
function activateChanges(block: i32): void {
  const zeros = i32x4.splat(0);
  const edgeColumns = i32x4.splat(endBitsOf(field(block, WORLD_COLUMNS)));
  let unchanged = 0;
  let unchangedAtSides = 0;
  for (let row = 0; row < 32; row += 4) {
    const rows = block + 4 * row;
    const changed = v128.load(rows, WORDS + 4 * CHANGED);
    const above = v128.load(rows, WORDS + 4 * CHANGED - 4);
    const near = v128.or(v128.or(above, changed), v128.load(rows, WORDS + 4 * CHANGED + 4));
    const beside = v128.or(i32x4.shl(near, 1), i32x4.shr_u(near, 1));
    v128.store(rows, v128.or(near, beside), WORDS + 4 * ACTIVE);
    unchanged |= i32x4.bitmask(i32x4.eq(changed, zeros)) << row;
    unchangedAtSides |= i32x4.bitmask(i32x4.eq(v128.and(changed, edgeColumns), zeros)) << row;
  }
  setField(block, CHANGED_ROWS, ~unchanged);
  setField(
    block,
    EDGE_ROWS,
    ~unchangedAtSides | (~unchanged & endBitsOf(field(block, WORLD_ROWS))),
  );
}
