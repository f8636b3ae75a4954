// The plane's list of the blocks to step next. It runs through their headers, from that of block 0.
//
// Here and in plane.ts a block is its address, so that a field of it is one load with a fixed offset.
import { AROUND, DUE_AT, NEXT_DUE, WORDS } from "./layout";

/** It takes and gives an index, and links the block to its neighbours. */
declare function createBeside(block: i32, direction: i32): i32;

export enum Towards {
  N,
  NE,
  E,
  SE,
  S,
  SW,
  W,
  NW,
}

const DUE = WORDS + 4 * DUE_AT;
const LINKS = WORDS + 4 * NEXT_DUE;
/** In block 0: the end of the list that is being made. */
const LAST_DUE = DUE;
/** A direction in each hexadecimal digit, from the lowest: W, E, N, NW, NE, S, SW and SE. */
const WAKING_ORDER = 0x35417026;

export function beside(block: i32, direction: Towards): i32 {
  return load<i32>(block + 4 * direction, WORDS + 4 * AROUND) << 2;
}

/** Ends the list of the generation before, and begins that of `now`. Returns the first block of the former. */
export function turnLists(now: i32): i32 {
  store<i32>(load<i32>(LAST_DUE) + 4 * (~now & 1), 0, LINKS);
  store<i32>(LAST_DUE, 0);
  return nextDue(0, now);
}

export function nextDue(block: i32, now: i32): i32 {
  return load<i32>(block + 4 * (~now & 1), LINKS);
}

export function isDue(block: i32, now: i32): bool {
  return load<i32>(block, DUE) === now;
}

/**
 * Schedules the block, and each neighbour that a changed cell touches. The masks are the changed columns of
 * the whole block, of its top row and of its bottom row.
 */
export function wake(block: i32, now: i32, columns: i32, top: i32, bottom: i32): void {
  let last = inline.always(scheduled(block, load<i32>(LAST_DUE), now));
  let touched = endsOf(columns) | (alongEdge(top) << 2) | (alongEdge(bottom) << 5);
  for (; touched !== 0; touched &= touched - 1) {
    const direction = (WAKING_ORDER >> (4 * ctz(touched))) & 7;
    const neighbour = beside(block, direction) || createBeside(block >> 2, direction) << 2;
    last = inline.always(scheduled(neighbour, last, now));
  }
  store<i32>(LAST_DUE, last);
}

/** Returns the list's new end, whose own link means nothing. A branch here could not be predicted. */
function scheduled(block: i32, last: i32, now: i32): i32 {
  store<i32>(last + 4 * (now & 1), block, LINKS);
  const end = select(last, block, isDue(block, now));
  store<i32>(block, now, DUE);
  return end;
}

function endsOf(row: i32): i32 {
  return (row & 1) | ((row >>> 31) << 1);
}

function alongEdge(row: i32): i32 {
  return i32(row !== 0) | (endsOf(row) << 1);
}
