// Keeps up the part of a block's header that sums up each of its two generations: the population,
// and which rows have a live cell. As in plane.ts, blocks and their cells are offsets in bytes.
import {
  BIT_PLANES,
  CELLS,
  IS_UNCOUNTED,
  LIVE_ROWS,
  POPULATION,
  STRIP_BYTES,
  WORDS,
} from "./bits-layout";
import { narrowRows, nonZeroBytesOf } from "./words";

const POPULATION_OFFSET = WORDS + 4 * POPULATION;
const LIVE_ROWS_OFFSET = WORDS + 4 * LIVE_ROWS;
const IS_UNCOUNTED_OFFSET = WORDS + 4 * IS_UNCOUNTED;

/** The bytes from the start of a block to the first strip of a generation. */
export function stripOffsetOf(generation: i32): i32 {
  return 4 * CELLS + (generation & 1) * load<i32>(BIT_PLANES) * STRIP_BYTES;
}

/** Whether the block has no live cell in either generation. */
export function isEmpty(block: i32): bool {
  return load<i64>(block, POPULATION_OFFSET) === 0;
}

export function liveRowsOf(block: i32, generation: i32): i32 {
  return load<i32>(block + 4 * (generation & 1), LIVE_ROWS_OFFSET);
}

/** Counts one new live cell, in row `y`. */
export function countCell(block: i32, now: i32, y: i32): void {
  const header = block + 4 * (now & 1);
  setPopulation(block, now, load<i32>(header, POPULATION_OFFSET) + 1);
  store<i32>(header, liveRowsOf(block, now) | (1 << y), LIVE_ROWS_OFFSET);
}

export function markUncounted(block: i32): void {
  store<i32>(block, 1, IS_UNCOUNTED_OFFSET);
}

export function isUncounted(block: i32): bool {
  return load<i32>(block, IS_UNCOUNTED_OFFSET) !== 0;
}

/** Brings the counts of all blocks before `end` up to date. It takes indices, not bytes. */
export function countPlane(wordsPerBlock: i32, end: i32, scratchBlock: i32): void {
  for (let index = 0; index < end; index += wordsPerBlock)
    if (isUncounted(4 * index)) recountBlock(4 * index, 4 * (scratchBlock + CELLS));
}

export function recountBlock(block: i32, scratch: i32): void {
  recountGeneration(block, 0, scratch);
  recountGeneration(block, 1, scratch);
  store<i32>(block, 0, IS_UNCOUNTED_OFFSET);
}

/** `scratch` has room for a strip. */
export function recountGeneration(block: i32, generation: i32, scratch: i32): void {
  const cells = block + stripOffsetOf(generation);
  const live = load<i32>(BIT_PLANES) > 1 ? mergeBitPlanes(cells, scratch) : cells;
  inline.always(recount(block, generation, live));
}

/** Writes a strip with a bit for each cell in any state but 0, and returns `into`. */
function mergeBitPlanes(cells: i32, into: i32): i32 {
  const bytes = load<i32>(BIT_PLANES) * STRIP_BYTES;
  for (let row = 0; row < 4 * 32; row += 16) {
    let live = v128.load(cells + row, WORDS);
    for (let at = row + STRIP_BYTES; at < bytes; at += STRIP_BYTES)
      live = v128.or(live, v128.load(cells + at, WORDS));
    v128.store(into + row, live, WORDS);
  }
  return into;
}

/** Counts a generation afresh. `cells` is a strip with a bit for each of its live cells. */
export function recount(block: i32, now: i32, cells: i32): void {
  const upper = inline.always(narrowSixteenRows(cells));
  const lower = inline.always(narrowSixteenRows(cells + 64));
  store<i32>(block + 4 * (now & 1), inline.always(nonZeroBytesOf(upper, lower)), LIVE_ROWS_OFFSET);
  const population =
    inline.always(countSixteenRows(cells)) + inline.always(countSixteenRows(cells + 64));
  inline.always(setPopulation(block, now, i32(population)));
}

function narrowSixteenRows(cells: i32): v128 {
  // prettier-ignore
  return inline.always(narrowRows(
    v128.load(cells, WORDS), v128.load(cells, WORDS + 16),
    v128.load(cells, WORDS + 32), v128.load(cells, WORDS + 48),
  ));
}

function countSixteenRows(cells: i32): i64 {
  // prettier-ignore
  return (
    popcnt(load<i64>(cells, WORDS)) + popcnt(load<i64>(cells, WORDS + 8)) +
    popcnt(load<i64>(cells, WORDS + 16)) + popcnt(load<i64>(cells, WORDS + 24)) +
    popcnt(load<i64>(cells, WORDS + 32)) + popcnt(load<i64>(cells, WORDS + 40)) +
    popcnt(load<i64>(cells, WORDS + 48)) + popcnt(load<i64>(cells, WORDS + 56))
  );
}

/** Sets a block's population, and corrects the whole plane's, which is kept in block 0. */
function setPopulation(block: i32, now: i32, population: i32): void {
  const parityOffset = 4 * (now & 1);
  const others =
    load<i32>(parityOffset, POPULATION_OFFSET) - load<i32>(block + parityOffset, POPULATION_OFFSET);
  store<i32>(parityOffset, others + population, POPULATION_OFFSET);
  store<i32>(block + parityOffset, population, POPULATION_OFFSET);
}
