// The plane's list of the blocks to step next. It runs through their headers, from that of block 0.
import { AROUND, DUE_AT, NEXT_DUE } from "./layout";
import { get, set } from "./words";

/** It links the block to its neighbours. */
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

/** In block 0: the end of the list that is being made. */
const LAST_DUE = DUE_AT;
/** A direction in each hexadecimal digit, from the lowest: W, E, N, NW, NE, S, SW and SE. */
const WAKING_ORDER = 0x35417026;

export function beside(block: i32, direction: Towards): i32 {
  return get(block + AROUND + direction);
}

/** Ends the list of the generation before, and begins that of `now`. Returns the first block of the former. */
export function turnLists(now: i32): i32 {
  set(get(LAST_DUE) + NEXT_DUE + (~now & 1), 0);
  set(LAST_DUE, 0);
  return nextDue(0, now);
}

export function nextDue(block: i32, now: i32): i32 {
  return get(block + NEXT_DUE + (~now & 1));
}

/** No branch here, as the processor could not predict it. A link from the list's last block means nothing. */
export function schedule(block: i32, now: i32): void {
  const last = get(LAST_DUE);
  set(last + NEXT_DUE + (now & 1), block);
  set(LAST_DUE, select(last, block, get(block + DUE_AT) === now));
  set(block + DUE_AT, now);
}

/**
 * Schedules the block, and each neighbour that a changed cell touches. The masks are the changed columns of
 * the whole block, of its top row and of its bottom row.
 */
export function wake(block: i32, now: i32, columns: i32, top: i32, bottom: i32): void {
  inline.always(schedule(block, now));
  let touched = endsOf(columns) | (alongEdge(top) << 2) | (alongEdge(bottom) << 5);
  for (; touched !== 0; touched &= touched - 1) {
    const direction = (WAKING_ORDER >> (4 * ctz(touched))) & 7;
    const neighbour = beside(block, direction) || createBeside(block, direction);
    inline.always(schedule(neighbour, now));
  }
}

function endsOf(row: i32): i32 {
  return (row & 1) | ((row >>> 31) << 1);
}

function alongEdge(row: i32): i32 {
  return i32(row !== 0) | (endsOf(row) << 1);
}
