// Steps the blocks of the plane that are due, for engine/bits/plane-world.ts.
import { amongEight, most, odd } from "./counting";
import { beside, nextDue, schedule, Towards, turnLists, wake } from "./due";
import { CELLS, CONWAY, COUNTING, DIGITS, DUE_AT, POPULATION, ROWS, STRIDE, WORDS } from "./layout";
import { age, step } from "./strips";
import {
  amongFirst,
  fromFourth,
  fromSecond,
  get,
  leftOf,
  rightOf,
  rowsAt,
  set,
  setRows,
} from "./words";

/** It unlinks the block from its neighbours. */
declare function remove(block: i32): void;

const LAST_ROW = 31;
/** The first row of a block's last vector. */
const LAST_ROWS = 28;
/** Visiting a block costs about as much as stepping this many of its rows. */
const BLOCK_OVERHEAD = 12;

/** Makes the generation whose last 32 bits are `now`, and returns the work in rows. `scratch` is a spare block. */
export function stepPlane(rule: i32, now: i32, isFirst: bool, scratch: i32): i32 {
  const first = turnLists(now);
  let work = 0;
  for (let block = first; block !== 0; block = nextDue(block, now))
    work += BLOCK_OVERHEAD + stepBlock(rule, now, block, scratch + CELLS);
  for (let block = first; block !== 0; block = nextDue(block, now)) {
    // The first step has no generation before last to compare with, so no block may rest yet.
    if (isFirst) schedule(block, now);
    const isResting = i32(get(block + DUE_AT) !== now);
    if (isResting > (get(block + POPULATION) | get(block + POPULATION + 1))) remove(block);
  }
  return work;
}

/** Takes note of cells that have been written into a row of the first generation. */
export function addRow(now: i32, block: i32, y: i32, cells: i32): void {
  setPopulation(block, now, get(block + POPULATION + (now & 1)) + popcnt(cells));
  set(block + ROWS + (now & 1), get(block + ROWS + (now & 1)) | (1 << y));
  // From the left, so that blocks are made in the same order however the cells are grouped.
  for (let some = cells & 1, rest = cells & 0x7fffffff, part = 0; part < 3; part++) {
    wake(block, now, some, y === 0 ? some : 0, y === LAST_ROW ? some : 0);
    some = part === 0 ? rest : cells;
  }
}

/** Returns how many rows it stepped. */
function stepBlock(rule: i32, now: i32, block: i32, scratch: i32): i32 {
  const before = ~now & 1;
  const digits = load<i32>(DIGITS);
  const from = CELLS + before * digits * STRIDE;
  const to = block + CELLS + (now & 1) * digits * STRIDE;
  const above = edgeOf(block, Towards.NW, Towards.N, Towards.NE, from + LAST_ROW);
  const below = edgeOf(block, Towards.SW, Towards.S, Towards.SE, from);
  // Only rows near a cell can come alive, and the rows being replaced must be overwritten.
  const near =
    edgeOf(block, Towards.W, Towards.E, Towards.E, ROWS + before) | get(block + ROWS + before);
  const ends = i32(above !== 0) | (i32(below !== 0) << LAST_ROW);
  const rows = near | (near << 1) | (near >>> 1) | ends | get(block + ROWS + (now & 1));
  if (rows === 0) return 0;
  const first = ctz(rows);
  const end = 32 - clz(rows);

  const top = get(to);
  const bottom = get(to + LAST_ROW);
  const kind = digits === 1 ? load<i32>(rule) : -1;
  const changed =
    kind === CONWAY
      ? inline.always(countInPlace(rule, CONWAY, block, from, to, first & ~3, end))
      : kind === COUNTING
        ? inline.always(countInPlace(rule, COUNTING, block, from, to, first & ~3, end))
        : stepAside(rule, block, from, to, scratch, first, end);
  const halves = i64x2.extract_lane(changed, 0) | i64x2.extract_lane(changed, 1);
  if (halves !== 0) {
    inline.always(measure(block, now, digits === 1 ? to : merged(to, digits, scratch)));
    const columns = i32(halves | (halves >>> 32));
    inline.always(wake(block, now, columns, top ^ get(to), bottom ^ get(to + LAST_ROW)));
  }
  return end - first;
}

function edgeOf(block: i32, a: Towards, b: Towards, c: Towards, word: i32): i32 {
  return get(beside(block, a) + word) | get(beside(block, b) + word) | get(beside(block, c) + word);
}

/**
 * For two states and eight counted neighbours. It reads the neighbours' cells where they are, and writes
 * over the generation before last. Returns the columns that differ from that.
 */
function countInPlace(
  rule: i32,
  kind: i32,
  block: i32,
  from: i32,
  to: i32,
  first: i32,
  end: i32,
): v128 {
  const west = beside(block, Towards.W) + from;
  const centre = block + from;
  const east = beside(block, Towards.E) + from;
  const isTop = first === 0;
  const above = from + LAST_ROWS;
  let cells = rowsAt(select(beside(block, Towards.N) + above, centre + first - 4, isTop));
  let left = leftOf(
    cells,
    rowsAt(select(beside(block, Towards.NW) + above, west + first - 4, isTop)),
  );
  let right = rightOf(
    cells,
    rowsAt(select(beside(block, Towards.NE) + above, east + first - 4, isTop)),
  );
  let lastOnes = odd(left, right, cells);
  let lastTwos = most(left, right, cells);
  cells = rowsAt(centre + first);
  left = leftOf(cells, rowsAt(west + first));
  right = rightOf(cells, rowsAt(east + first));
  let ones = odd(left, right, cells);
  let twos = most(left, right, cells);
  let changed = i32x4.splat(0);
  for (let row = first; row < end; row += 4) {
    const self = cells;
    if (row < LAST_ROWS) {
      cells = rowsAt(centre + row + 4);
      left = rowsAt(west + row + 4);
      right = rowsAt(east + row + 4);
    } else {
      cells = rowsAt(beside(block, Towards.S) + from);
      left = rowsAt(beside(block, Towards.SW) + from);
      right = rowsAt(beside(block, Towards.SE) + from);
    }
    left = leftOf(cells, left);
    right = rightOf(cells, right);
    const moreOnes = odd(left, right, cells);
    const moreTwos = most(left, right, cells);
    // prettier-ignore
    const next = inline.always(amongEight(
      rule, kind, self,
      fromFourth(lastOnes, ones), ones, fromSecond(ones, moreOnes),
      fromFourth(lastTwos, twos), twos, fromSecond(twos, moreTwos),
    ));
    changed = v128.or(changed, v128.xor(next, rowsAt(to + row)));
    setRows(to + row, next);
    lastOnes = ones;
    lastTwos = twos;
    ones = moreOnes;
    twos = moreTwos;
  }
  return changed;
}

/** The same for any other rule, by way of the spare rows and the scratch block. */
function stepAside(
  rule: i32,
  block: i32,
  from: i32,
  to: i32,
  scratch: i32,
  first: i32,
  end: i32,
): v128 {
  const right = beside(block, Towards.E);
  const west = beside(block, Towards.W) + from;
  const centre = block + from;
  // Two missing neighbours need two empty strips, since their spare rows differ.
  const east = right === 0 ? to - block : right + from;
  fillSpareRows(west, beside(block, Towards.NW) + from, beside(block, Towards.SW) + from);
  fillSpareRows(centre, beside(block, Towards.N) + from, beside(block, Towards.S) + from);
  fillSpareRows(east, beside(block, Towards.NE) + from, beside(block, Towards.SE) + from);
  const allDigits = load<i32>(DIGITS) * STRIDE;
  step(rule, west + first, centre + first, east + first, scratch + first, end - first);
  if (allDigits > STRIDE) age(centre + first, scratch + first, end - first, STRIDE);
  let changed = i32x4.splat(0);
  for (let row = first; row < end; row += 4) {
    const wanted = amongFirst(end - row);
    for (let at = row; at < allDigits; at += STRIDE) {
      const differs = v128.and(v128.xor(rowsAt(scratch + at), rowsAt(to + at)), wanted);
      setRows(to + at, v128.xor(rowsAt(to + at), differs));
      changed = v128.or(changed, differs);
    }
  }
  return changed;
}

function fillSpareRows(strip: i32, north: i32, south: i32): void {
  set(strip - 1, get(north + LAST_ROW));
  set(strip + LAST_ROW + 1, get(south));
}

/** Writes the cells that are in any state to `into`, and returns that. */
function merged(cells: i32, digits: i32, into: i32): i32 {
  for (let row = 0; row <= LAST_ROWS; row += 4) {
    let live = rowsAt(cells + row);
    for (let digit = 1; digit < digits; digit++)
      live = v128.or(live, rowsAt(cells + digit * STRIDE + row));
    setRows(into + row, live);
  }
  return into;
}

function measure(block: i32, now: i32, cells: i32): void {
  const empty =
    inline.always(emptyAmongSixteen(cells)) | (inline.always(emptyAmongSixteen(cells + 16)) << 16);
  set(block + ROWS + (now & 1), ~empty);
  const upper = inline.always(countOfEight(cells)) + inline.always(countOfEight(cells + 8));
  const lower = inline.always(countOfEight(cells + 16)) + inline.always(countOfEight(cells + 24));
  inline.always(setPopulation(block, now, i32(upper + lower)));
}

/** A bit for each empty row. Narrowing saturates, so only a zero becomes zero. */
function emptyAmongSixteen(cells: i32): i32 {
  const upper = i16x8.narrow_i32x4_s(rowsAt(cells), rowsAt(cells + 4));
  const lower = i16x8.narrow_i32x4_s(rowsAt(cells + 8), rowsAt(cells + 12));
  return i8x16.bitmask(i8x16.eq(i8x16.narrow_i16x8_s(upper, lower), i8x16.splat(0)));
}

function countOfEight(cells: i32): i64 {
  const at = cells << 2;
  const upper = popcnt(load<i64>(at, WORDS)) + popcnt(load<i64>(at, WORDS + 8));
  return upper + popcnt(load<i64>(at, WORDS + 16)) + popcnt(load<i64>(at, WORDS + 24));
}

function setPopulation(block: i32, now: i32, population: i32): void {
  const at = POPULATION + (now & 1);
  set(at, get(at) + population - get(block + at));
  set(block + at, population);
}
