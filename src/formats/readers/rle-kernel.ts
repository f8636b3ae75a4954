// Nearly all of a large RLE is counts, b, o, $ and line ends. Those are read here, a block of cells at a time.
import code from "#wasm/rle";
import { BLOCK_SIDE } from "../../cells/block-cells.js";
import type { BlockVisitor } from "../../cells/cells.js";
import {
  BLOCKS,
  MAX_COLUMNS,
  READER_MEMORY_BYTES,
  TEXT_BYTES,
  USED_COLUMNS,
} from "../../wasm/assembly/rle-layout.js";
import { type Global, instanceOf, type Memory, memoryOf } from "../../wasm/instance.js";

/** See wasm/assembly/rle.ts. */
interface Scanner {
  memory: Memory;
  x: Global;
  rows: Global;
  read: Global;
  scan(length: number, x: number, row: number): number;
}

/** The start of a token, and the cell that it begins at. */
export interface ScanPosition {
  at: number;
  x: number;
  y: number;
}

/** In characters. Less than this is not worth a start. */
export const MIN_PLAIN = 2048;

const encoder = new TextEncoder();
let scanner: Scanner | undefined;

/** Reads on while the text is plain, to the end of a row of blocks at most. It may read nothing. */
export function scanWithKernel(
  text: string,
  { at, x, y }: ScanPosition,
  visit: BlockVisitor,
): ScanPosition {
  if (x >= BLOCK_SIDE * MAX_COLUMNS || y >= 2 ** 30) return { at, x, y };
  scanner ??= instanceOf<Scanner>(code, memoryOf(READER_MEMORY_BYTES));
  const { buffer } = scanner.memory;
  const words = new Int32Array(buffer);
  // The scan stops at the first character that is not ASCII, so it counts bytes and characters alike.
  const { written } = encoder.encodeInto(
    text.slice(at, at + TEXT_BYTES),
    new Uint8Array(buffer, 0, TEXT_BYTES),
  );
  const touched = scanner.scan(written, x, y & 31);
  for (const column of words.subarray(USED_COLUMNS / 4, USED_COLUMNS / 4 + touched))
    visit(BLOCK_SIDE * column, y & ~31, words, BLOCKS / 4 + BLOCK_SIDE * column);
  return { at: at + scanner.read.value, x: scanner.x.value, y: y + scanner.rows.value };
}
