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
// This file goes through the active blocks, and plane-step.ts steps each of them.
//
// Here a block is its offset in bytes from `WORDS`, so that reading a field is a single load with a
// constant offset. TypeScript names a block by its index, which is a quarter of that. `now` is the
// low 32 bits of the generation that is being made.
import { activate, addActiveRows, isActivated, nextActive, swapActiveLists } from "./active-list";
import { BIT_PLANES, CELLS, NEXT_EMPTY, WORDS } from "./bits-layout";
import { changedLeftOf, changedRightOf, changedRowsOf, compareStrips } from "./block-changes";
import {
  countCell,
  isEmpty,
  isUncounted,
  markUncounted,
  recount,
  recountBlock,
  recountGeneration,
  stripOffsetOf,
} from "./block-counts";
import { stepBlock } from "./plane-step";

/** Unlinks the block with this index from its neighbours, and frees it. */
declare function remove(index: i32): void;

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
