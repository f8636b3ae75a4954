// Steps one block of the plane, for plane.ts: read that first. As there, blocks and their strips
// are offsets in bytes from `WORDS`, and `now` is the generation that is being made.
import { neighbourOf, takeActiveRows, withAdjacentRows } from "./active-list";
import { BIT_PLANES, STRIDE, STRIP_BYTES, WORDS } from "./bits-layout";
import {
  changedLeftOf,
  changedRightOf,
  changedRowsOf,
  compareStrips,
  setChanges,
} from "./block-changes";
import { liveRowsOf } from "./block-counts";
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

/** The offset at which to load a strip's bottom row, as `WORDS` is for its top row. */
const LAST_ROW = WORDS + 4 * 31;

/**
 * Steps one block from its strip at offset `from` to its strip at `to`, and records what that
 * changes. `scratch` has room for a generation. Returns the work done, in rows.
 */
export function stepBlock(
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
