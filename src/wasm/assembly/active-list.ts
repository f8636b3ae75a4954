// The list of the plane's active blocks, which are those that the next generation must step.
//
// It is a linked list through the blocks' headers, and it starts at block 0. A step walks the list
// that the last generation built while it builds the next, so each header has two links, for even
// and odd generations. As in plane.ts, a block is its offset in bytes, and `now` is the generation
// that is being made.
import { ACTIVATED_AT, ACTIVE_ROWS, NEXT_ACTIVE, WORDS } from "./bits-layout";
import {
  EAST,
  NEIGHBOURS,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  WEST,
} from "./block-layout";

/** Creates a block and links it to its neighbours. Both blocks are given by index, not in bytes. */
declare function createNeighbour(block: i32, direction: i32): i32;

const ACTIVATED_AT_OFFSET = WORDS + 4 * ACTIVATED_AT;
const ACTIVE_ROWS_OFFSET = WORDS + 4 * ACTIVE_ROWS;
const NEXT_ACTIVE_OFFSET = WORDS + 4 * NEXT_ACTIVE;
/** Block 0 is never active, so this field of its header holds the last block of the new list. */
const LIST_TAIL = ACTIVATED_AT_OFFSET;

/** The neighbouring block, or block 0 if there is none. */
export function neighbourOf(block: i32, direction: i32): i32 {
  return load<i32>(block + 4 * direction, WORDS + 4 * NEIGHBOURS) << 2;
}

/** Ends the list that the last generation built, and starts a new one. Returns the old head. */
export function swapActiveLists(now: i32): i32 {
  store<i32>(load<i32>(LIST_TAIL) + 4 * (~now & 1), 0, NEXT_ACTIVE_OFFSET);
  store<i32>(LIST_TAIL, 0);
  return nextActive(0, now);
}

/** The next block on the list that the last generation built, or 0 at its end. */
export function nextActive(block: i32, now: i32): i32 {
  return load<i32>(block + 4 * (~now & 1), NEXT_ACTIVE_OFFSET);
}

/** Whether the block is already on the new list. */
export function isActivated(block: i32, now: i32): bool {
  return load<i32>(block, ACTIVATED_AT_OFFSET) === now;
}

/**
 * Puts a block on the new list, along with each neighbour that touches a changed cell, and marks
 * the rows that they must step. It creates any such neighbour that is missing. `rows` has a bit for
 * each row that changed, `left` for each whose first cell did, and `right` for each whose last cell
 * did.
 */
export function activate(block: i32, now: i32, rows: i32, left: i32, right: i32): void {
  let tail = inline.always(append(block, load<i32>(LIST_TAIL), now));
  addActiveRows(block, now, withAdjacentRows(rows));
  // Any order would step correctly, but this one decides the order in which blocks are created and
  // listed, and so the ties in a search. A corner seldom changes, so a branch on it is predictable.
  tail = inline.always(touch(block, WEST, withAdjacentRows(left), tail, now));
  tail = inline.always(touch(block, EAST, withAdjacentRows(right), tail, now));
  tail = inline.always(touch(block, NORTH, rows << 31, tail, now));
  if (left & 1) tail = inline.always(touch(block, NORTH_WEST, 1 << 31, tail, now));
  if (right & 1) tail = inline.always(touch(block, NORTH_EAST, 1 << 31, tail, now));
  tail = inline.always(touch(block, SOUTH, rows >>> 31, tail, now));
  if (left >>> 31) tail = inline.always(touch(block, SOUTH_WEST, 1, tail, now));
  if (right >>> 31) tail = inline.always(touch(block, SOUTH_EAST, 1, tail, now));
  store<i32>(LIST_TAIL, tail);
}

/**
 * Activates these rows of a neighbour, and returns the list's new tail. If there are no rows it
 * activates the block itself again, which does nothing, and is quicker than a branch.
 */
function touch(block: i32, direction: i32, rows: i32, tail: i32, now: i32): i32 {
  let neighbour = select(neighbourOf(block, direction), block, rows);
  if (neighbour === 0) neighbour = createNeighbour(block >> 2, direction) << 2;
  addActiveRows(neighbour, now, rows);
  return inline.always(append(neighbour, tail, now));
}

/** Returns the rows of a block that the last generation activated, and clears them. */
export function takeActiveRows(block: i32, now: i32): i32 {
  const header = block + 4 * (~now & 1);
  const rows = load<i32>(header, ACTIVE_ROWS_OFFSET);
  store<i32>(header, 0, ACTIVE_ROWS_OFFSET);
  return rows;
}

export function addActiveRows(block: i32, now: i32, rows: i32): void {
  const header = block + 4 * (now & 1);
  store<i32>(header, load<i32>(header, ACTIVE_ROWS_OFFSET) | rows, ACTIVE_ROWS_OFFSET);
}

export function withAdjacentRows(rows: i32): i32 {
  return rows | (rows << 1) | (rows >>> 1);
}

/**
 * Adds a block to the new list unless it is there already, and returns the new tail. A branch here
 * could not be predicted, so the old tail's link is written either way. That does no harm, since a
 * tail's link means nothing until `swapActiveLists` sets it.
 */
function append(block: i32, tail: i32, now: i32): i32 {
  store<i32>(tail + 4 * (now & 1), block, NEXT_ACTIVE_OFFSET);
  const newTail = select(tail, block, isActivated(block, now));
  store<i32>(block, now, ACTIVATED_AT_OFFSET);
  return newTail;
}
