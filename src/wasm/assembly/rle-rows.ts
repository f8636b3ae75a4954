// Writes the body of a two-state RLE for encode/rle.ts, one row of 32x32 blocks at a time.
// Coordinates count from the pattern's top left. This is AssemblyScript: see .build/wasm.js.
//
// A row of a block is one word, whose lowest bit is the leftmost cell. Adding its lowest set bit to
// it carries through the first run of live cells, so a run is found without a loop over its cells:
//
//   bits            0110 1110     the run starts at ctz(bits) = 1
//   carried         0111 0000     and ends before ctz(carried) = 4
//   bits & carried  0110 0000     the runs that are left
import { LINE_LENGTH, WORDS_PER_BLOCK_RECORD } from "./rle-layout";

const RECORD_BYTES = 4 * WORDS_PER_BLOCK_RECORD;

// Characters, in ASCII.
const NEWLINE = 0x0a;
const END_OF_PATTERN = 0x21; // !
const END_OF_ROW = 0x24; // $
const DIGIT_ZERO = 0x30;
const DEAD = 0x62; // b
const ALIVE = 0x6f; // o

/** The address of the next character. */
let out = 0;
/** The length of the current line of text. */
let column = 0;
/** The first cell that the text does not cover yet. */
let nextX = 0;
let nextY = 0;

/**
 * The records of the blocks start at address 0, in order from the left, and `top` is the y of their
 * first row. Writes their text at the address `text`, and returns the address of its end.
 */
export function writeRows(blockCount: i32, top: i32, text: i32): i32 {
  out = text;
  for (let row = 0; row < 32; row++) {
    // A run is not written until the next is found, since the next block may lengthen it.
    let start = 0;
    let end = 0;
    for (let block = 0; block < RECORD_BYTES * blockCount; block += RECORD_BYTES) {
      let bits = load<i32>(block + 4 * row, 4);
      while (bits !== 0) {
        const carried = bits + (bits & -bits);
        const x = load<i32>(block) + ctz(bits);
        if (x !== end) {
          writeRun(start, end, top + row);
          start = x;
        }
        end = load<i32>(block) + ctz(carried);
        bits &= carried;
      }
    }
    writeRun(start, end, top + row);
  }
  return out;
}

/** Writes the closing ! and a line end at the address `text`, and returns the address after. */
export function close(text: i32): i32 {
  out = text;
  writeToken(1, END_OF_PATTERN);
  store<u8>(out, NEWLINE);
  return out + 1;
}

function writeRun(start: i32, end: i32, y: i32): void {
  if (start === end) return;
  if (y > nextY) {
    writeToken(y - nextY, END_OF_ROW);
    nextX = 0;
    nextY = y;
  }
  if (start > nextX) writeToken(start - nextX, DEAD);
  writeToken(end - start, ALIVE);
  nextX = end;
}

function writeToken(count: i32, symbol: i32): void {
  let digits = i32(count > 1);
  for (let rest = count; rest >= 10; rest /= 10) digits++;
  column += digits + 1;
  if (column > LINE_LENGTH) {
    store<u8>(out++, NEWLINE);
    column = digits + 1;
  }
  for (let at = digits - 1; at >= 0; at--, count /= 10)
    store<u8>(out + at, DIGIT_ZERO + (count % 10));
  store<u8>(out + digits, symbol);
  out += digits + 1;
}
