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
// Here a block is its offset in bytes from `WORDS`, so that reading a field is a single load with a
// constant offset. TypeScript names a block by its index, which is a quarter of that. `now` is the
// low 32 bits of the generation that is being made.
import {
  activate,
  Direction,
  isActivated,
  neighbourOf,
  nextActive,
  swapActiveLists,
} from "./active-list";
import { BIT_PLANES, CELLS, CONWAY, STRIDE, TOTALISTIC, WORDS } from "./bits-layout";
import { countCell, isEmpty, liveRowsOf, recount } from "./block-counts";
import { ageDyingCells, stepStrip, stepTotalistic } from "./strips";
import { rowsAt, setRows } from "./words";

/** Unlinks the block with this index from its neighbours, and frees it. */
declare function remove(index: i32): void;

/** The offset at which to load a strip's bottom row, as `WORDS` is for its top row. */
const LAST_ROW = WORDS + 4 * 31;
/**
 * Visiting a block costs about as much as stepping this many of its rows. Any change to how work is
 * counted here changes when searches give up, and so what they answer.
 */
const BLOCK_OVERHEAD = 12;
/** Takes the place of the rule's kind under a Generations rule, which needs several bit planes. */
const MULTISTATE = -1;

/**
 * Steps the active blocks, and returns the work done, in rows. `scratch` is the index of a block
 * that is not in use.
 */
export function stepPlane(rule: i32, now: i32, isFirstStep: bool, scratch: i32): i32 {
  const first = swapActiveLists(now);
  const bitPlanes = load<i32>(BIT_PLANES);
  const kind = bitPlanes === 1 ? load<i32>(rule) : MULTISTATE;
  const from = stripOffsetOf(~now);
  const to = stripOffsetOf(now);
  let work = 0;
  for (let block = first; block !== 0; block = nextActive(block, now)) {
    work += BLOCK_OVERHEAD;
    if (kind === CONWAY) work += inline.always(stepBlock(rule, CONWAY, now, block, from, to, 0));
    else work += stepBlock(rule, kind, now, block, from, to, scratch + CELLS);
  }
  for (let block = first; block !== 0; block = nextActive(block, now)) {
    // The first step has no generation before last to compare with, so every block stays active.
    if (isFirstStep) activate(block, now, 0, 0, 0);
    // This is "empty and not activated", with one branch in place of two.
    if (i32(isEmpty(block)) > i32(isActivated(block, now))) remove(block >> 2);
  }
  return work;
}

/** Counts a cell that has been written into the first generation, and activates its blocks. */
export function registerCell(now: i32, index: i32, x: i32, y: i32): void {
  countCell(4 * index, now, y);
  activate(4 * index, now, 1 << x, y === 0 ? 1 << x : 0, y === 31 ? 1 << x : 0);
}

/** Does the same for a whole block's cells at once. They must all be in state 1. */
export function registerBlock(now: i32, index: i32): void {
  const cells = 4 * index + stripOffsetOf(now);
  let columns = 0;
  for (let row = 0; row < 32; row++) columns |= load<i32>(cells + 4 * row, WORDS);
  recount(4 * index, now, cells);
  activate(4 * index, now, columns, load<i32>(cells, WORDS), load<i32>(cells, LAST_ROW));
}

/** The bytes from the start of a block to the first strip of a generation. */
function stripOffsetOf(generation: i32): i32 {
  return 4 * (CELLS + (generation & 1) * load<i32>(BIT_PLANES) * STRIDE);
}

/**
 * Steps one block from its strip at offset `from` to its strip at `to`, and activates it if that
 * changes anything. Returns the number of rows that had to be stepped.
 */
function stepBlock(
  rule: i32,
  kind: i32,
  now: i32,
  block: i32,
  from: i32,
  to: i32,
  scratch: i32,
): i32 {
  const left = neighbourOf(block, Direction.W);
  const right = neighbourOf(block, Direction.E);
  const west = left + from;
  const centre = block + from;
  // A missing neighbour is block 0. If both are missing they cannot share a strip, because they
  // need different rows above and below, so the east one always takes block 0's other strip.
  const east = select(right + from, to, right);
  const out = block + to;
  const above =
    copyRowAbove(neighbourOf(block, Direction.NW) + from, west) |
    copyRowAbove(neighbourOf(block, Direction.N) + from, centre) |
    copyRowAbove(neighbourOf(block, Direction.NE) + from, east);
  const below =
    copyRowBelow(neighbourOf(block, Direction.SW) + from, west) |
    copyRowBelow(neighbourOf(block, Direction.S) + from, centre) |
    copyRowBelow(neighbourOf(block, Direction.SE) + from, east);

  // A row needs stepping only if it is next to a live cell, or has old cells to be overwritten.
  const liveRows = liveRowsOf(left, ~now) | liveRowsOf(block, ~now) | liveRowsOf(right, ~now);
  const endRows = i32(above !== 0) | (i32(below !== 0) << 31);
  const rows = liveRows | (liveRows << 1) | (liveRows >>> 1) | endRows | liveRowsOf(block, now);
  if (rows === 0) return 0;
  const rowCount = 32 - clz(rows) - ctz(rows);
  // The step starts at a multiple of four rows, to keep the vectors aligned.
  const skip = 4 * (ctz(rows) & ~3);
  const bytes = 4 * (32 - clz(rows)) - skip;

  const oldTop = load<i32>(out, WORDS);
  const oldBottom = load<i32>(out, LAST_ROW);
  // prettier-ignore
  const changed =
    kind === CONWAY
      ? inline.always(stepTotalistic(
          rule, CONWAY, west + skip, centre + skip, east + skip, out + skip, bytes))
      : kind === TOTALISTIC
        ? inline.always(stepTotalistic(
            rule, TOTALISTIC, west + skip, centre + skip, east + skip, out + skip, bytes))
        : stepThroughScratch(
            rule, (west + skip) >> 2, (centre + skip) >> 2, (east + skip) >> 2, (out + skip) >> 2,
            scratch, bytes >> 2);
  const halves = i64x2.extract_lane(changed, 0) | i64x2.extract_lane(changed, 1);
  if (halves !== 0) {
    const live = kind === MULTISTATE ? 4 * mergeBitPlanes(out >> 2, scratch) : out;
    inline.always(recount(block, now, live));
    const columns = i32(halves | (halves >>> 32));
    inline.always(
      activate(
        block,
        now,
        columns,
        oldTop ^ load<i32>(out, WORDS),
        oldBottom ^ load<i32>(out, LAST_ROW),
      ),
    );
  }
  return rowCount;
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

/**
 * Does the job of `stepTotalistic` for any other rule. It steps into `scratch`, and finds the
 * changes as it copies the result to `out`. It takes indices and rows, not bytes.
 */
function stepThroughScratch(
  rule: i32,
  west: i32,
  centre: i32,
  east: i32,
  out: i32,
  scratch: i32,
  rows: i32,
): v128 {
  const generationWords = load<i32>(BIT_PLANES) * STRIDE;
  rows = (rows + 3) & ~3;
  stepStrip(rule, west, centre, east, scratch, rows);
  if (generationWords > STRIDE) ageDyingCells(centre, scratch, rows, STRIDE);
  let changed = i32x4.splat(0);
  for (let row = 0; row < rows; row += 4) {
    for (let at = row; at < generationWords; at += STRIDE) {
      changed = v128.or(changed, v128.xor(rowsAt(scratch + at), rowsAt(out + at)));
      setRows(out + at, rowsAt(scratch + at));
    }
  }
  return changed;
}

/**
 * Writes a strip with a bit for each cell in any state but 0, and returns `into`. It takes indices,
 * not bytes.
 */
function mergeBitPlanes(cells: i32, into: i32): i32 {
  const generationWords = load<i32>(BIT_PLANES) * STRIDE;
  for (let row = 0; row < 32; row += 4) {
    let live = rowsAt(cells + row);
    for (let at = row + STRIDE; at < generationWords; at += STRIDE)
      live = v128.or(live, rowsAt(cells + at));
    setRows(into + row, live);
  }
  return into;
}
