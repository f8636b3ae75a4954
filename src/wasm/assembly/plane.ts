// Steps the blocks of the plane that are due, for engine/bits/plane-world.ts. `now` is the last 32 bits of the
// generation that is being made.
import { countCell, isEmpty, measure, rowsOf } from "./block-counts";
import { beside, isDue, nextDue, Towards, turnLists, wake } from "./due";
import { CELLS, CONWAY, COUNTING, DIGITS, STRIDE, WORDS } from "./layout";
import { age, step, stepEight } from "./strips";
import { rowsAt, setRows } from "./words";

/** It takes an index, and unlinks the block from its neighbours. */
declare function remove(block: i32): void;

/** From the start of a strip. */
const LAST_ROW = WORDS + 4 * 31;
/** Visiting a block costs about as much as stepping this many of its rows. */
const BLOCK_OVERHEAD = 12;
/** For a rule that is not stepped in place. */
const OTHER = -1;

/** Returns the work in rows. `scratch` is the index of a spare block. */
export function stepPlane(rule: i32, now: i32, isFirst: bool, scratch: i32): i32 {
  const first = turnLists(now);
  const digits = load<i32>(DIGITS);
  const kind = digits === 1 ? load<i32>(rule) : OTHER;
  const from = cellsIn(~now);
  const to = cellsIn(now);
  let work = 0;
  for (let block = first; block !== 0; block = nextDue(block, now)) {
    work += BLOCK_OVERHEAD;
    if (kind === CONWAY) work += inline.always(stepBlock(rule, CONWAY, now, block, from, to, 0));
    else work += stepBlock(rule, kind, now, block, from, to, scratch + CELLS);
  }
  for (let block = first; block !== 0; block = nextDue(block, now)) {
    // The first step has no generation before last to compare with, so no block may rest yet.
    if (isFirst) wake(block, now, 0, 0, 0);
    if (i32(isEmpty(block)) > i32(isDue(block, now))) remove(block >> 2);
  }
  return work;
}

/** Takes note of a cell that has been written into the first generation. */
export function noteCell(now: i32, index: i32, x: i32, y: i32): void {
  countCell(4 * index, now, y);
  wake(4 * index, now, 1 << x, y === 0 ? 1 << x : 0, y === 31 ? 1 << x : 0);
}

/** The same for any number, all of them alive. */
export function noteBlock(now: i32, index: i32): void {
  const cells = 4 * index + cellsIn(now);
  let columns = 0;
  for (let row = 0; row < 32; row++) columns |= load<i32>(cells + 4 * row, WORDS);
  measure(4 * index, now, cells);
  wake(4 * index, now, columns, load<i32>(cells, WORDS), load<i32>(cells, LAST_ROW));
}

/** From a block to its first strip of that generation. */
function cellsIn(generation: i32): i32 {
  return 4 * (CELLS + (generation & 1) * load<i32>(DIGITS) * STRIDE);
}

/** It writes over the generation before last, and wakes if that differs. Returns how many rows it stepped. */
function stepBlock(
  rule: i32,
  kind: i32,
  now: i32,
  block: i32,
  from: i32,
  to: i32,
  scratch: i32,
): i32 {
  const left = beside(block, Towards.W);
  const right = beside(block, Towards.E);
  const west = left + from;
  const centre = block + from;
  // Two missing neighbours need two empty strips, since their spare rows differ.
  const east = select(right + from, to, right);
  const out = block + to;
  const above =
    fromAbove(beside(block, Towards.NW) + from, west) |
    fromAbove(beside(block, Towards.N) + from, centre) |
    fromAbove(beside(block, Towards.NE) + from, east);
  const below =
    fromBelow(beside(block, Towards.SW) + from, west) |
    fromBelow(beside(block, Towards.S) + from, centre) |
    fromBelow(beside(block, Towards.SE) + from, east);

  // Only rows near a cell can come alive, and the rows being replaced must be overwritten.
  const near = rowsOf(left, ~now) | rowsOf(block, ~now) | rowsOf(right, ~now);
  const ends = i32(above !== 0) | (i32(below !== 0) << 31);
  const rows = near | (near << 1) | (near >>> 1) | ends | rowsOf(block, now);
  if (rows === 0) return 0;
  const count = 32 - clz(rows) - ctz(rows);
  const skip = 4 * (ctz(rows) & ~3);
  const bytes = 4 * (32 - clz(rows)) - skip;

  const top = load<i32>(out, WORDS);
  const bottom = load<i32>(out, LAST_ROW);
  const changed =
    kind === CONWAY
      ? inline.always(
          stepEight(rule, CONWAY, west + skip, centre + skip, east + skip, out + skip, bytes),
        )
      : kind === COUNTING
        ? inline.always(
            stepEight(rule, COUNTING, west + skip, centre + skip, east + skip, out + skip, bytes),
          )
        : stepAside(
            rule,
            (west + skip) >> 2,
            (centre + skip) >> 2,
            (east + skip) >> 2,
            (out + skip) >> 2,
            scratch,
            bytes >> 2,
          );
  const halves = i64x2.extract_lane(changed, 0) | i64x2.extract_lane(changed, 1);
  if (halves !== 0) {
    const live = kind === OTHER ? 4 * merged(out >> 2, scratch) : out;
    inline.always(measure(block, now, live));
    const columns = i32(halves | (halves >>> 32));
    inline.always(
      wake(block, now, columns, top ^ load<i32>(out, WORDS), bottom ^ load<i32>(out, LAST_ROW)),
    );
  }
  return count;
}

// These copy a neighbour's nearest row to a strip's spare one, and return it.

function fromAbove(neighbour: i32, strip: i32): i32 {
  const row = load<i32>(neighbour, LAST_ROW);
  store<i32>(strip, row, WORDS - 4);
  return row;
}

function fromBelow(neighbour: i32, strip: i32): i32 {
  const row = load<i32>(neighbour, WORDS);
  store<i32>(strip, row, LAST_ROW + 4);
  return row;
}

/** As `stepEight`, for any rule. It takes indices. */
function stepAside(
  rule: i32,
  west: i32,
  centre: i32,
  east: i32,
  out: i32,
  scratch: i32,
  rows: i32,
): v128 {
  const allDigits = load<i32>(DIGITS) * STRIDE;
  rows = (rows + 3) & ~3;
  step(rule, west, centre, east, scratch, rows);
  if (allDigits > STRIDE) age(centre, scratch, rows, STRIDE);
  let changed = i32x4.splat(0);
  for (let row = 0; row < rows; row += 4) {
    for (let at = row; at < allDigits; at += STRIDE) {
      changed = v128.or(changed, v128.xor(rowsAt(scratch + at), rowsAt(out + at)));
      setRows(out + at, rowsAt(scratch + at));
    }
  }
  return changed;
}

/** Writes the cells that are in any state to `into`, and returns that. It takes indices. */
function merged(cells: i32, into: i32): i32 {
  const allDigits = load<i32>(DIGITS) * STRIDE;
  for (let row = 0; row < 32; row += 4) {
    let live = rowsAt(cells + row);
    for (let at = row + STRIDE; at < allDigits; at += STRIDE)
      live = v128.or(live, rowsAt(cells + at));
    setRows(into + row, live);
  }
  return into;
}
