// What a block of the plane knows of each of its two generations: how many cells it has, and in which rows. A
// block and its cells are addresses.
import { POPULATION, ROWS, WORDS } from "./layout";

const POPULATIONS = WORDS + 4 * POPULATION;
const TAKEN_ROWS = WORDS + 4 * ROWS;

/** In both generations. */
export function isEmpty(block: i32): bool {
  return load<i64>(block, POPULATIONS) === 0;
}

export function rowsOf(block: i32, generation: i32): i32 {
  return load<i32>(block + 4 * (generation & 1), TAKEN_ROWS);
}

export function countCell(block: i32, now: i32, y: i32): void {
  const pair = block + 4 * (now & 1);
  setPopulation(block, now, load<i32>(pair, POPULATIONS) + 1);
  store<i32>(pair, rowsOf(block, now) | (1 << y), TAKEN_ROWS);
}

export function measure(block: i32, now: i32, cells: i32): void {
  const empty =
    inline.always(emptyAmongSixteen(cells)) | (inline.always(emptyAmongSixteen(cells + 64)) << 16);
  store<i32>(block + 4 * (now & 1), ~empty, TAKEN_ROWS);
  const population =
    inline.always(countOfSixteen(cells)) + inline.always(countOfSixteen(cells + 64));
  inline.always(setPopulation(block, now, i32(population)));
}

/** A bit for each empty row. Narrowing saturates, so only a zero becomes zero. */
function emptyAmongSixteen(cells: i32): i32 {
  const upper = i16x8.narrow_i32x4_s(v128.load(cells, WORDS), v128.load(cells, WORDS + 16));
  const lower = i16x8.narrow_i32x4_s(v128.load(cells, WORDS + 32), v128.load(cells, WORDS + 48));
  return i8x16.bitmask(i8x16.eq(i8x16.narrow_i16x8_s(upper, lower), i8x16.splat(0)));
}

function countOfSixteen(cells: i32): i64 {
  // prettier-ignore
  return (
    popcnt(load<i64>(cells, WORDS)) + popcnt(load<i64>(cells, WORDS + 8)) +
    popcnt(load<i64>(cells, WORDS + 16)) + popcnt(load<i64>(cells, WORDS + 24)) +
    popcnt(load<i64>(cells, WORDS + 32)) + popcnt(load<i64>(cells, WORDS + 40)) +
    popcnt(load<i64>(cells, WORDS + 48)) + popcnt(load<i64>(cells, WORDS + 56))
  );
}

/** Block 0 has the whole plane's. */
function setPopulation(block: i32, now: i32, population: i32): void {
  const pair = 4 * (now & 1);
  const others = load<i32>(pair, POPULATIONS) - load<i32>(block + pair, POPULATIONS);
  store<i32>(pair, others + population, POPULATIONS);
  store<i32>(block + pair, population, POPULATIONS);
}
