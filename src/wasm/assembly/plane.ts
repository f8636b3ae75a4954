// Steps the unbounded plane for engine/bits/plane-world.ts, visiting only the blocks that change.
//
// Each block of 32x32 cells holds two generations, its latest even one and its latest odd one. A
// step reads one and overwrites the other, which is the generation before last:
//
//   generation      6     7     8     9
//   even strip      A     A     A'    A'        if A' = A, and the same goes for the cells
//   odd strip       .     B     B     B'        that touch the block, then B' = B
//
// So if a block and the cells that touch it are as they were two generations ago, its next
// generation is already in the other strip, and it need not be visited at all. That makes empty
// space, still lifes and oscillators of period 2 free, and they are nearly all of a soup's ash.
//
// When a step does change what it overwrites, the block goes on the active list for the next
// generation. So does each neighbour that touches a changed cell, and it is created if it is
// missing. A block that is inactive and empty in both generations is removed.
//
// The same reasoning holds for each row. So of an active block, only the rows from the first that
// is near a change to the last are stepped. A glider among ash costs about 8 of the 32.
//
// Here a block is its offset in bytes from `WORDS`, so that reading a field is a single load with a
// constant offset. TypeScript names a block by its index, which is a quarter of that. `now` is the
// low 32 bits of the generation that is being made.
import {
  activate,
  addActiveRows,
  isActivated,
  neighbourOf,
  nextActive,
  swapActiveLists,
  takeActiveRows,
  withAdjacentRows,
} from "./active-list";
import { BIT_PLANES, CELLS, NEXT_EMPTY, STRIDE, STRIP_BYTES, WORDS } from "./bits-layout";
import {
  changedLeftOf,
  changedRightOf,
  changedRowsOf,
  compareStrips,
  setChanges,
} from "./block-changes";
import {
  countCell,
  isEmpty,
  isUncounted,
  liveRowsOf,
  markUncounted,
  recount,
  recountBlock,
  recountGeneration,
  stripOffsetOf,
} from "./block-counts";
import {
  EAST,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  WEST,
} from "./block-layout";
import { ageDyingCells, stepRows } from "./strips";

/** Unlinks the block with this index from its neighbours, and frees it. */
declare function remove(index: i32): void;

/** The offset at which to load a strip's bottom row, as `WORDS` is for its top row. */
const LAST_ROW = WORDS + 4 * 31;
const NEXT_EMPTY_OFFSET = WORDS + 4 * NEXT_EMPTY;
/**
 * This many blocks are stepped before their changes are looked at. A branch on a block's changes,
 * straight after its step, would stall the processor. Much later, the block would not be in the
 * cache.
 */
const BLOCKS_PER_BATCH = 16;
/**
 * Visiting a block costs about as much as stepping this many of its rows. Any change to how work is
 * counted here changes when searches give up, and so what they answer.
 */
const BLOCK_OVERHEAD = 12;

/**
 * Steps the active blocks, and returns the work done, in rows. `scratchBlock` is the index of a
 * block that is not in use.
 *
 * A search counts work by the rows near live cells, for which each block's counts must be kept up
 * to date. With `approximatesWork` that is left to `countPlane`, which saves a sixth of the time.
 */
export function stepPlane(
  now: i32,
  isFirstStep: bool,
  approximatesWork: bool,
  scratchBlock: i32,
): i32 {
  const first = swapActiveLists(now);
  const from = stripOffsetOf(~now);
  const to = stripOffsetOf(now);
  const scratch = 4 * (scratchBlock + CELLS);
  const isMultistate = load<i32>(BIT_PLANES) > 1;
  let work = 0;
  // This starts a list of the blocks that are empty and unchanged.
  let empty = 0;
  for (let next = first; next !== 0;) {
    let block = next;
    for (let count = 0; count < BLOCKS_PER_BATCH && next !== 0; count++) {
      work +=
        BLOCK_OVERHEAD +
        inline.always(stepBlock(next, now, from, to, scratch, isMultistate, approximatesWork));
      next = nextActive(next, now);
    }
    for (; block !== next; block = nextActive(block, now)) {
      if (changedRowsOf(block) !== 0) {
        if (approximatesWork) markUncounted(block);
        else inline.always(recountGeneration(block, now, scratch));
        inline.always(activateChanges(block, now));
      } else {
        if (isUncounted(block)) recountBlock(block, scratch);
        store<i32>(block, empty, NEXT_EMPTY_OFFSET);
        empty = select(block, empty, isEmpty(block));
      }
    }
  }
  // The first step has no generation before last to compare with, so every block stays active.
  if (isFirstStep) activateWhole(first, now);
  for (; empty !== 0; empty = load<i32>(empty, NEXT_EMPTY_OFFSET))
    if (!isActivated(empty, now)) remove(empty >> 2);
  return work;
}

/** Activates every row of every block that has just been stepped. */
function activateWhole(first: i32, now: i32): void {
  for (let block = first; block !== 0; block = nextActive(block, now)) {
    activate(block, now, 0, 0, 0);
    addActiveRows(block, now, -1);
  }
}

/** Counts a cell that has been written into the first generation, and activates its blocks. */
export function registerCell(now: i32, index: i32, x: i32, y: i32): void {
  countCell(4 * index, now, y);
  activate(4 * index, now, 1 << y, i32(x === 0) << y, i32(x === 31) << y);
}

/** Does the same for a whole block's cells at once. They must all be in state 1. */
export function registerBlock(now: i32, index: i32): void {
  const block = 4 * index;
  const cells = block + stripOffsetOf(now);
  recount(block, now, cells);
  // The other generation is still empty.
  compareStrips(block, cells, block + stripOffsetOf(~now));
  activateChanges(block, now);
}

function activateChanges(block: i32, now: i32): void {
  inline.always(
    activate(block, now, changedRowsOf(block), changedLeftOf(block), changedRightOf(block)),
  );
}

/**
 * Steps one block from its strip at offset `from` to its strip at `to`, and records what that
 * changes. `scratch` has room for a generation. Returns the work done, in rows.
 */
function stepBlock(
  block: i32,
  now: i32,
  from: i32,
  to: i32,
  scratch: i32,
  isMultistate: bool,
  approximatesWork: bool,
): i32 {
  const left = neighbourOf(block, WEST);
  const right = neighbourOf(block, EAST);
  const west = left + from;
  const centre = block + from;
  // A missing neighbour is block 0. If both are missing they cannot share a strip, because they
  // need different rows above and below, so the east one always takes block 0's other strip.
  const east = select(right + from, to, right);
  const out = block + to;
  const above =
    copyRowAbove(neighbourOf(block, NORTH_WEST) + from, west) |
    copyRowAbove(neighbourOf(block, NORTH) + from, centre) |
    copyRowAbove(neighbourOf(block, NORTH_EAST) + from, east);
  const below =
    copyRowBelow(neighbourOf(block, SOUTH_WEST) + from, west) |
    copyRowBelow(neighbourOf(block, SOUTH) + from, centre) |
    copyRowBelow(neighbourOf(block, SOUTH_EAST) + from, east);

  let rows = takeActiveRows(block, now);
  let countedRows = rows;
  if (!approximatesWork) {
    // A row can change only if it is next to a live cell, or has old cells to be overwritten.
    const liveRows = liveRowsOf(left, ~now) | liveRowsOf(block, ~now) | liveRowsOf(right, ~now);
    const endRows = i32(above !== 0) | (i32(below !== 0) << 31);
    countedRows = withAdjacentRows(liveRows) | endRows | liveRowsOf(block, now);
    rows &= countedRows;
  }
  // The step starts at a multiple of four rows, to keep the vectors aligned.
  const start = 4 * (ctz(rows) & ~3);
  const end = 4 * (32 - clz(rows));
  if (rows === 0) setChanges(block, 0, 0, 0);
  else if (isMultistate) stepMultistate(block, west, centre, east, out, start, end, scratch);
  else {
    inline.always(copyStrip(out, scratch));
    stepRows(west + start, centre + start, east + start, out + start, out + end);
    inline.always(compareStrips(block, out, scratch));
  }
  return select(32 - clz(countedRows) - ctz(countedRows), 0, countedRows);
}

/** Does the last part of `stepBlock` under a Generations rule, which has several bit planes. */
// prettier-ignore
function stepMultistate(
  block: i32, west: i32, centre: i32, east: i32, out: i32, start: i32, end: i32, scratch: i32,
): void {
  const bytes = load<i32>(BIT_PLANES) * STRIP_BYTES;
  for (let at = 0; at < bytes; at += STRIP_BYTES) inline.always(copyStrip(out + at, scratch + at));
  stepRows(west + start, centre + start, east + start, out + start, out + end);
  ageDyingCells((centre + start) >> 2, (out + start) >> 2, ((end - start + 15) & ~15) >> 2, STRIDE);
  let rows = 0;
  let left = 0;
  let right = 0;
  for (let at = 0; at < bytes; at += STRIP_BYTES) {
    inline.always(compareStrips(block, out + at, scratch + at));
    rows |= at === 0 ? changedRowsOf(block) : awayFromEnds(changedRowsOf(block));
    left |= at === 0 ? changedLeftOf(block) : awayFromEnds(changedLeftOf(block));
    right |= at === 0 ? changedRightOf(block) : awayFromEnds(changedRightOf(block));
  }
  setChanges(block, rows, left, right);
}

/**
 * A dying cell's age does not affect its neighbours. So a change of age in the top or bottom row is
 * recorded for the next row in, where it does not activate the block above or below.
 */
function awayFromEnds(rows: i32): i32 {
  return (rows & 0x7ffffffe) | ((rows & 1) << 1) | ((rows >>> 31) << 30);
}

function copyStrip(from: i32, to: i32): void {
  v128.store(to, v128.load(from, WORDS), WORDS);
  v128.store(to, v128.load(from, WORDS + 16), WORDS + 16);
  v128.store(to, v128.load(from, WORDS + 32), WORDS + 32);
  v128.store(to, v128.load(from, WORDS + 48), WORDS + 48);
  v128.store(to, v128.load(from, WORDS + 64), WORDS + 64);
  v128.store(to, v128.load(from, WORDS + 80), WORDS + 80);
  v128.store(to, v128.load(from, WORDS + 96), WORDS + 96);
  v128.store(to, v128.load(from, WORDS + 112), WORDS + 112);
}

/** Copies the bottom row of the strip above into the spare word before `strip`, and returns it. */
function copyRowAbove(neighbour: i32, strip: i32): i32 {
  const row = load<i32>(neighbour, LAST_ROW);
  store<i32>(strip, row, WORDS - 4);
  return row;
}

/** Copies the top row of the strip below into the spare word after `strip`, and returns it. */
function copyRowBelow(neighbour: i32, strip: i32): i32 {
  const row = load<i32>(neighbour, WORDS);
  store<i32>(strip, row, LAST_ROW + 4);
  return row;
}
