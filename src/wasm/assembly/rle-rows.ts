// Writes rows of blocks as the body of a two-state RLE, for encode/plain-rle.ts. This is AssemblyScript: see
// .build/wasm.js. Places count from the pattern's top left.
import { LINE_LENGTH, WORDS_PER_BLOCK_RECORD } from "./rle-layout";

let out = 0;
let column = 0;
let penX = 0;
let penY = 0;

/** The blocks lie at address 0, from the left. Writes their rows at `text`, and returns where that ends. */
export function writeRows(blocks: i32, top: i32, text: i32): i32 {
  out = text;
  for (let row = 0; row < 32; row++) {
    // The run that has been found and not written, since the next block may lengthen it.
    let start = 0;
    let end = 0;
    for (
      let block = 0;
      block < 4 * WORDS_PER_BLOCK_RECORD * blocks;
      block += 4 * WORDS_PER_BLOCK_RECORD
    ) {
      let bits = load<i32>(block + 4 * row, 4);
      while (bits !== 0) {
        const after = bits + (bits & -bits);
        const x = load<i32>(block) + ctz(bits);
        if (x !== end) {
          writeRun(start, end, top + row);
          start = x;
        }
        end = load<i32>(block) + ctz(after);
        bits &= after;
      }
    }
    writeRun(start, end, top + row);
  }
  return out;
}

/** The same for the closing ! and line end. */
export function close(text: i32): i32 {
  out = text;
  writeToken(1, 0x21);
  store<u8>(out, 0x0a);
  return out + 1;
}

function writeRun(start: i32, end: i32, y: i32): void {
  if (start === end) return;
  if (y > penY) {
    writeToken(y - penY, 0x24);
    penX = 0;
    penY = y;
  }
  if (start > penX) writeToken(start - penX, 0x62);
  writeToken(end - start, 0x6f);
  penX = end;
}

function writeToken(count: i32, letter: i32): void {
  let digits = i32(count > 1);
  for (let rest = count; rest >= 10; rest /= 10) digits++;
  column += digits + 1;
  if (column > LINE_LENGTH) {
    store<u8>(out++, 0x0a);
    column = digits + 1;
  }
  for (let at = digits - 1; at >= 0; at--, count /= 10) store<u8>(out + at, 0x30 + (count % 10));
  store<u8>(out + digits, letter);
  out += digits + 1;
}
