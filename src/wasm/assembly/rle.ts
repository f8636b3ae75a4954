// Reads plain two-state RLE, which has only counts, b, o, $ and line ends, into one row of 32x32
// blocks. formats/readers/rle-kernel.ts calls it. This is AssemblyScript: see .build/wasm.js.
//
// The block in column c covers x from 32c to 32c + 31. It is 32 words, one for each row of cells,
// and bit 0 of a word is its leftmost cell. A run of live cells is drawn with one OR for each block
// that it crosses. Here is "30b4o":
//
//     x      0 ... 29 30 31 | 32 33 34 ... 63
//     cells  .      .  O  O |  O  O  .      .
//     word      0xc0000000  |  0x00000003
//
// The columns that get live cells are listed, so that the caller visits only those blocks, and the
// next call clears only those. rle-layout.ts says where everything lies in memory.
import { BLOCKS, IS_COLUMN_USED, MAX_COLUMNS, USED_COLUMNS } from "./rle-layout";

/** A larger count is left to the caller, so that nothing here can overflow. */
const MAX_COUNT = 1 << 20;
const BYTES_PER_BLOCK = 128;

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const DOLLAR = 0x24;
const DIGIT_0 = 0x30;
const LOWER_B = 0x62;
const LOWER_O = 0x6f;

/** The x at which the last scan stopped. */
export let endX = 0;
/** How many rows of cells the last scan moved down. */
export let rowsAdvanced = 0;
/** How many bytes the last scan consumed. They never end in the middle of a token. */
export let bytesRead = 0;

let usedColumnCount = 0;

/**
 * Reads up to `length` bytes of text, starting at `x` in row `row` (0 to 31) of the blocks. It
 * stops at any character that is not plain, and when the position leaves the row of blocks. It
 * returns the number of columns that it has listed at `USED_COLUMNS`.
 */
export function scan(length: i32, x: i32, row: i32): i32 {
  for (; usedColumnCount > 0; usedColumnCount--) {
    const column = load<i32>(USED_COLUMNS + 4 * usedColumnCount - 4);
    memory.fill(BLOCKS + BYTES_PER_BLOCK * column, 0, BYTES_PER_BLOCK);
    store<u8>(column, 0, IS_COLUMN_USED);
  }
  const firstRow = row;
  let count = 0;
  let tokenStart = 0;
  for (let at = 0; at < length && row < 32; at++) {
    const character = i32(load<u8>(at));
    if (u32(character - DIGIT_0) < 10) {
      count = 10 * count + character - DIGIT_0;
      if (count > MAX_COUNT) break;
      continue;
    }
    // Golly reads a count of 0 as 1.
    const runLength = max(count, 1);
    if (character === LOWER_B || character === LOWER_O) {
      const end = x + runLength;
      if (end > 32 * MAX_COLUMNS) break;
      if (character === LOWER_O) inline.always(drawRun(x, end, row));
      x = end;
    } else if (character === DOLLAR) {
      x = 0;
      row += runLength;
    } else if (character !== LINE_FEED && character !== CARRIAGE_RETURN) break;
    // A line may end in the middle of a token, whose count is then kept.
    else if (tokenStart < at) continue;
    count = 0;
    tokenStart = at + 1;
  }
  endX = x;
  rowsAdvanced = row - firstRow;
  bytesRead = tokenStart;
  return usedColumnCount;
}

/** Sets the cells from `x` up to but not including `end`. */
function drawRun(x: i32, end: i32, row: i32): void {
  while (x < end) {
    const cellsInBlock = min(end, (x | 31) + 1) - x;
    const address = BLOCKS + 4 * ((x & ~31) + row);
    // Shifts are modulo 32, so this is `cellsInBlock` one bits, moved up to bit x % 32.
    store<i32>(address, load<i32>(address) | ((-1 >>> -cellsInBlock) << x));
    if (load<u8>(x >> 5, IS_COLUMN_USED) === 0) {
      store<u8>(x >> 5, 1, IS_COLUMN_USED);
      store<i32>(USED_COLUMNS + 4 * usedColumnCount++, x >> 5);
    }
    x += cellsInBlock;
  }
}
