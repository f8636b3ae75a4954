// The fast path for reading RLE. Nearly all of a large file is plain: it has only counts, b, o, $
// and line ends. The WebAssembly kernel in wasm/assembly/rle.ts draws such text straight into 32x32
// blocks of bits, and stops at anything else, which rle.ts then reads.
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
import { createMemory, type Global, instantiate, type Memory } from "../../wasm/instance.js";

/** The exports of wasm/assembly/rle.ts, where each is described. */
interface Kernel {
  memory: Memory;
  endX: Global;
  rowsAdvanced: Global;
  bytesRead: Global;
  scan(length: number, x: number, row: number): number;
}

interface ScanPosition {
  /** The offset in the text at which a token starts. A token is a count, if any, and its letter. */
  at: number;
  /** This and `y` give the token's first cell. */
  x: number;
  y: number;
}

/** The kernel is not worth calling for fewer characters than this. */
export const MIN_KERNEL_LENGTH = 2048;

const encoder = new TextEncoder();
let kernel: Kernel | undefined;

/**
 * Reads plain text, at most to the end of the current row of blocks, and visits the blocks in which
 * it found live cells. It returns the position at which it stopped, which may be where it started.
 */
export function scanWithKernel(
  text: string,
  { at, x, y }: ScanPosition,
  visit: BlockVisitor,
): ScanPosition {
  // The kernel's row of blocks has a fixed width, and y must fit 32 bits for the masks below.
  if (x >= BLOCK_SIDE * MAX_COLUMNS || y >= 2 ** 30) return { at, x, y };
  kernel ??= instantiate<Kernel>(code, createMemory(READER_MEMORY_BYTES));
  const { buffer } = kernel.memory;
  const words = new Int32Array(buffer);
  // The kernel stops at the first character that is not ASCII, so each byte read is one character.
  const { written } = encoder.encodeInto(
    text.slice(at, at + TEXT_BYTES),
    new Uint8Array(buffer, 0, TEXT_BYTES),
  );
  const usedColumns = kernel.scan(written, x, y & 31);
  for (const column of words.subarray(USED_COLUMNS / 4, USED_COLUMNS / 4 + usedColumns))
    visit(BLOCK_SIDE * column, y & ~31, words, BLOCKS / 4 + BLOCK_SIDE * column);
  return {
    at: at + kernel.bytesRead.value,
    x: kernel.endX.value,
    y: y + kernel.rowsAdvanced.value,
  };
}
