// The module that steps a world under a table rule, for engine/table/table-world.ts: read that
// first. This is AssemblyScript: see .build/wasm.js.
//
// This file goes through the active blocks, and keeps up the copies of cells in their borders.
// table-step.ts steps one block. Here a block is its offset in bytes from `WORDS`. TypeScript names
// a block by its index, which is a quarter of that.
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
import {
  ACTIVE,
  BLOCK_WORDS,
  CHANGED,
  CHANGED_ROWS,
  EDGE_ROWS,
  FIRST_CELL,
  IS_ACTIVE,
  LAST_ACTIVE,
  LIVE,
  NEXT_ACTIVE,
  NEXT_STEPPED,
  POPULATION,
  ROW_BYTES,
  STATES,
  WORDS,
  WORLD_COLUMNS,
  WORLD_ROWS,
} from "./table-layout";
import { addPopulation, endBitsOf, field, setField, stepBlock } from "./table-step";

export { setRule } from "./transitions";

/** Creates a block and links it to its neighbours. Both blocks are given by index. */
declare function createNeighbour(index: i32, direction: i32): i32;
/** Unlinks a block from its neighbours, and frees it. */
declare function remove(index: i32): void;
/** Copies a cell to where it appears beyond the grid's joined edges, if it is at one. */
declare function copyAcrossEdges(index: i32, x: i32, y: i32, state: i32): void;

/** Steps the active blocks, and returns the work done, in the units of `World.work`. */
export function step(hasJoinedEdges: bool): i32 {
  const first = field(0, NEXT_ACTIVE);
  setField(0, NEXT_ACTIVE, 0);
  setField(0, LAST_ACTIVE, 0);
  let work = 0;
  for (let block = first; block !== 0; block = field(block, NEXT_STEPPED)) {
    setField(block, NEXT_STEPPED, field(block, NEXT_ACTIVE));
    setField(block, IS_ACTIVE, 0);
    work += stepBlock(block);
  }
  for (let block = first; block !== 0; block = field(block, NEXT_STEPPED)) {
    if (field(block, CHANGED_ROWS) !== 0) inline.always(addToList(block));
    inline.always(copyChangedEdges(block, hasJoinedEdges));
  }
  for (let block = first; block !== 0; block = field(block, NEXT_STEPPED)) {
    if ((field(block, IS_ACTIVE) | field(block, POPULATION)) === 0 && isBlank(block))
      remove(block >> 2);
  }
  return work;
}

/** Adds one of the starting cells. `x` and `y` count from the block's top left. */
export function addCell(index: i32, x: i32, y: i32, state: i32): void {
  const block = 4 * index;
  const live = field(block + 4 * y, LIVE);
  addPopulation(block, (~live >>> x) & 1);
  setField(block + 4 * y, LIVE, live | (1 << x));
  writeCopy(index, x, y, state);
}

/** Writes a cell, and its copies in the borders of other blocks, but does not count it as live. */
export function writeCopy(index: i32, x: i32, y: i32, state: i32): void {
  write(4 * index, x, y, state);
  copyToBorders(4 * index, x, y, state);
}

export function activateAll(index: i32): void {
  memory.fill(WORDS + 4 * (index + ACTIVE), 0xff, 4 * 32);
  addToList(4 * index);
}

/**
 * Updates the copies of each changed cell that is at an edge of the block or of the world. It goes
 * in reading order, which decides the order in which blocks are created, and so the ties in a
 * search.
 */
function copyChangedEdges(block: i32, hasJoinedEdges: bool): void {
  const edgeRows = endBitsOf(field(block, WORLD_ROWS));
  const edgeColumns = endBitsOf(field(block, WORLD_COLUMNS));
  for (let rows = field(block, EDGE_ROWS); rows !== 0; rows &= rows - 1) {
    const y = ctz(rows);
    let cells = field(block + 4 * y, CHANGED) & (edgeColumns | -((edgeRows >>> y) & 1));
    do {
      const x = ctz(cells);
      const state = load<u8>(block + y * ROW_BYTES + x, WORDS + FIRST_CELL);
      inline.always(copyToBorders(block, x, y, state));
      if (hasJoinedEdges) copyAcrossEdges(block >> 2, x, y, state);
      cells &= cells - 1;
    } while (cells !== 0);
  }
}

/** Copies a cell into the borders of the blocks that it touches, of which there are up to three. */
function copyToBorders(block: i32, x: i32, y: i32, state: i32): void {
  const isAtSide = ((x + 1) & 30) === 0;
  const isAtEnd = ((y + 1) & 30) === 0;
  const borderX = select(32, -1, x === 0);
  const borderY = select(32, -1, y === 0);
  if (isAtSide)
    inline.always(write(findNeighbour(block, select(WEST, EAST, x === 0)), borderX, y, state));
  if (isAtEnd)
    inline.always(write(findNeighbour(block, select(NORTH, SOUTH, y === 0)), x, borderY, state));
  if (isAtSide && isAtEnd) {
    const north = select(NORTH_WEST, NORTH_EAST, x === 0);
    const south = select(SOUTH_WEST, SOUTH_EAST, x === 0);
    write(findNeighbour(block, select(north, south, y === 0)), borderX, borderY, state);
  }
}

/** Returns the neighbouring block, and creates it if it is missing. */
function findNeighbour(block: i32, direction: i32): i32 {
  return (field(block + 4 * direction, NEIGHBOURS) || createNeighbour(block >> 2, direction)) << 2;
}

/** Writes a cell's byte, which may be in the border, and activates the cells around it. */
function write(block: i32, x: i32, y: i32, state: i32): void {
  store<u8>(block + y * ROW_BYTES + x, state, WORDS + FIRST_CELL);
  const columns = i32((i64(7) << (x + 1)) >> 2);
  // For a cell in the border this reaches two words past the rows, which are only padding.
  const rows = block + 4 * (y - 1);
  setField(rows, ACTIVE, field(rows, ACTIVE) | columns);
  setField(rows, ACTIVE + 1, field(rows, ACTIVE + 1) | columns);
  setField(rows, ACTIVE + 2, field(rows, ACTIVE + 2) | columns);
  inline.always(addToList(block));
}

/** Puts a block at the end of the active list, unless it is on it already. */
function addToList(block: i32): void {
  if (field(block, IS_ACTIVE) !== 0) return;
  setField(block, IS_ACTIVE, 1);
  setField(block, NEXT_ACTIVE, 0);
  setField(field(0, LAST_ACTIVE), NEXT_ACTIVE, block);
  setField(0, LAST_ACTIVE, block);
}

/** Whether every byte is 0, in the border too. Until then the block is needed. */
function isBlank(block: i32): bool {
  for (let at = 4 * STATES; at < 4 * BLOCK_WORDS; at += 16)
    if (v128.any_true(v128.load(block + at, WORDS))) return false;
  return true;
}
