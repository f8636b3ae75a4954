// Reads the plain stretches of a two-state RLE into a row of blocks, for formats/plain-rle.ts. This is
// AssemblyScript: see .build/wasm.js.
import { BLOCKS, IS_COLUMN_USED, MAX_COLUMNS, USED_COLUMNS } from "./rle-layout";

/** Anything larger is left to the caller, so that nothing here can overflow. */
const MAX_COUNT = 1 << 20;

/** The pen, and the characters that have been read. They end before a token. */
export let x = 0;
export let rows = 0;
export let read = 0;
let touched = 0;

/** It stops at anything else, and when the pen leaves the blocks. Returns how many of them have cells. */
export function scan(length: i32, penX: i32, row: i32): i32 {
  for (; touched > 0; touched--) {
    const column = load<i32>(USED_COLUMNS + 4 * touched - 4);
    memory.fill(BLOCKS + 128 * column, 0, 128);
    store<u8>(column, 0, IS_COLUMN_USED);
  }
  const firstRow = row;
  let count = 0;
  let token = 0;
  for (let at = 0; at < length && row < 32; at++) {
    const character = i32(load<u8>(at));
    if (u32(character - 0x30) < 10) {
      count = 10 * count + character - 0x30;
      if (count > MAX_COUNT) break;
      continue;
    }
    // Golly reads a count of 0 as 1.
    const cells = max(count, 1);
    if (character === 0x62 || character === 0x6f) {
      const end = penX + cells;
      if (end > 32 * MAX_COLUMNS) break;
      if (character === 0x6f) inline.always(draw(penX, end, row));
      penX = end;
    } else if (character === 0x24) {
      penX = 0;
      row += cells;
    } else if (character !== 0x0a && character !== 0x0d) break;
    else if (token < at) continue;
    count = 0;
    token = at + 1;
  }
  x = penX;
  rows = row - firstRow;
  read = token;
  return touched;
}

function draw(from: i32, end: i32, row: i32): void {
  while (from < end) {
    const some = min(end, (from | 31) + 1) - from;
    const word = BLOCKS + 4 * ((from & ~31) + row);
    store<i32>(word, load<i32>(word) | ((-1 >>> -some) << from));
    if (load<u8>(from >> 5, IS_COLUMN_USED) === 0) {
      store<u8>(from >> 5, 1, IS_COLUMN_USED);
      store<i32>(USED_COLUMNS + 4 * touched++, from >> 5);
    }
    from += some;
  }
}
