// The list of the plane's active blocks, which are those that the next generation must step.
//
// It is a linked list through the blocks' headers, and it starts at block 0. A step walks the list
// that the last generation built while it builds the next, so each header has two links, for even
// and odd generations. As in plane.ts, a block is its offset in bytes, and `now` is the generation
// that is being made.
import { ACTIVATED_AT, NEIGHBOURS, NEXT_ACTIVE, WORDS } from "./bits-layout";

/** Creates a block and links it to its neighbours. Both blocks are given by index, not in bytes. */
declare function createNeighbour(block: i32, direction: i32): i32;

export enum Direction {
  N,
  NE,
  E,
  SE,
  S,
  SW,
  W,
  NW,
}

const ACTIVATED_AT_OFFSET = WORDS + 4 * ACTIVATED_AT;
const NEXT_ACTIVE_OFFSET = WORDS + 4 * NEXT_ACTIVE;
/** Block 0 is never active, so this field of its header holds the last block of the new list. */
const LIST_TAIL = ACTIVATED_AT_OFFSET;
/**
 * The direction that each bit of `touched` stands for in `activate`. Each is a hexadecimal digit.
 * From the lowest they are W, E, N, NW, NE, S, SW and SE. Any order would step correctly, but this
 * one decides the order in which blocks are created and listed, and so the ties in a search.
 */
const TOUCHED_DIRECTIONS = 0x35417026;

/** The neighbouring block, or block 0 if there is none. */
export function neighbourOf(block: i32, direction: Direction): i32 {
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
 * Puts a block on the new list, along with each neighbour that touches a changed cell. It creates
 * any such neighbour that is missing. `columns`, `top` and `bottom` have a bit for each column that
 * changed: anywhere in the block, in its top row, and in its bottom row.
 */
export function activate(block: i32, now: i32, columns: i32, top: i32, bottom: i32): void {
  let tail = inline.always(append(block, load<i32>(LIST_TAIL), now));
  let touched = endBitsOf(columns) | (edgeBitsOf(top) << 2) | (edgeBitsOf(bottom) << 5);
  for (; touched !== 0; touched &= touched - 1) {
    const direction = (TOUCHED_DIRECTIONS >> (4 * ctz(touched))) & 7;
    const neighbour = neighbourOf(block, direction) || createNeighbour(block >> 2, direction) << 2;
    tail = inline.always(append(neighbour, tail, now));
  }
  store<i32>(LIST_TAIL, tail);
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

/** Two bits: the row's leftmost cell and its rightmost. */
function endBitsOf(row: i32): i32 {
  return (row & 1) | ((row >>> 31) << 1);
}

/** Three bits: whether any cell of the row is set, and then its two ends. */
function edgeBitsOf(row: i32): i32 {
  return i32(row !== 0) | (endBitsOf(row) << 1);
}
