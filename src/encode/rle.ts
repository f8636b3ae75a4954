// Writes run-length encoding (RLE), the usual format for Life patterns. This is a glider:
//
//   x = 3, y = 3, rule = B3/S23
//   bo$2bo$3o!
//
// The body is a series of tokens, each a count (left out if it is 1) and a symbol: b for dead
// cells, o for live ones, $ for the end of a row and ! for the end of the pattern. A large
// two-state pattern is written by a WebAssembly kernel, which gives the same text sooner.
import code from "#wasm/rle-rows";
import { BLOCK_SIDE, BlockCells } from "../cells/block-cells.js";
import type { CellRun, Cells } from "../cells/cells.js";
import { concat, encodeUtf8 } from "../core/bytes.js";
import { type Box, longerSideOf } from "../core/geometry.js";
import { checkListable } from "../core/limits.js";
import type { Listing, Snapshot } from "../plan/listing.js";
import { savedRuleName } from "../rules/families.js";
import { mustSaveAsOdd } from "../rules/rule.js";
import { isTableRule } from "../rules/table.js";
import { LINE_LENGTH, WORDS_PER_BLOCK_RECORD } from "../wasm/assembly/rle-layout.js";
import { createMemory, instantiate, type Memory } from "../wasm/instance.js";
import { TOO_MANY_TO_LIST } from "./csv.js";

/** See wasm/assembly/rle-rows.ts. */
interface Kernels {
  memory: Memory;
  writeRows(blockCount: number, top: number, text: number): number;
  close(text: number): number;
}

const CHUNK_BYTES = 1 << 15;
const DIGIT_ZERO = 0x30;
const NEWLINE = 0x0a;

/** With fewer live cells than this, the kernel does not repay the time that it takes to start. */
const MIN_KERNEL_CELLS = 2048;
/** The kernel writes a row of blocks at once, which with a longer side would be too much text. */
const MAX_KERNEL_SIDE = 2 ** 18;
/**
 * Each row of a block takes at most a byte for each cell, and 20 more for a long count before them
 * and a line end.
 */
const MAX_BYTES_PER_BLOCK = BLOCK_SIDE * (BLOCK_SIDE + 20);

export async function* encodeRle(listing: Listing): AsyncGenerator<Uint8Array> {
  for await (const snapshot of listing.snapshots) {
    const cells = snapshot.cells();
    checkListable(cells.population, TOO_MANY_TO_LIST);
    const box = cells.bounds() ?? { x: 0, y: 0, ...snapshot.board, width: 0, height: 0 };
    yield encodeUtf8(`${formatHeader(listing, snapshot, box).join("\n")}\n`);
    yield* suitsRleKernel(cells, box)
      ? writeBodyWithKernel(cells, box)
      : writeBody(cells, box, listing.rule.states);
    if (isTableRule(listing.rule) && listing.rule.source)
      yield encodeUtf8(`\n${listing.rule.source}\n`);
  }
}

function formatHeader(
  { name, rule, grid }: Listing,
  { board, generation }: Snapshot,
  box: Box,
): string[] {
  // Golly counts a position from the middle of the grid.
  const positionOn = ({ x, y, width, height }: Box) =>
    `${box.x - x - (width >> 1)},${box.y - y - (height >> 1)}`;
  const extensions = [
    ...(grid && board ? [`Pos=${positionOn(board)}`] : []),
    ...(mustSaveAsOdd(rule, generation) ? ["Gen=1"] : []),
  ];
  return [
    ...(extensions.length > 0 ? [`#CXRLE ${extensions.join(" ")}`] : []),
    ...(name ? [`#N ${name}`] : []),
    `x = ${box.width}, y = ${box.height}, rule = ${savedRuleName(rule, grid)}`,
  ];
}

function* writeBody(cells: Cells, box: Box, states: number): Generator<Uint8Array> {
  const symbols = Array.from({ length: states }, (_, state) => symbolOf(state, states));
  const tokens = new TokenWriter();
  let lastY = box.y;
  for (const { y, runs } of cells.rows("top")) {
    if (y > lastY) tokens.add(y - lastY, "$");
    lastY = y;
    addRow(tokens, runs, box.x, symbols);
    if (tokens.length >= CHUNK_BYTES) yield tokens.take();
  }
  tokens.add(1, "!");
  yield concat([tokens.take(), Uint8Array.of(NEWLINE)]);
}

/** `nextX` is the first column that the row's tokens do not cover yet. */
function addRow(tokens: TokenWriter, runs: CellRun[], nextX: number, symbols: string[]): void {
  for (let at = 0; at < runs.length; at++) {
    const { x, length, state } = runs[at]!;
    if (x > nextX) tokens.add(x - nextX, symbols[0]!);
    tokens.add(length, symbols[state]!);
    nextX = x + length;
  }
}

/** Collects tokens as bytes, and wraps the lines between tokens, never within one. */
class TokenWriter {
  length = 0;
  private bytes: Uint8Array = new Uint8Array(2 * CHUNK_BYTES);
  private column = 0;

  add(count: number, symbol: string): void {
    if (this.length + LINE_LENGTH > this.bytes.length)
      this.bytes = concat([this.bytes, this.bytes]);
    const { bytes } = this;
    let digits = count > 1 ? 1 : 0;
    for (let power = 10; power <= count; power *= 10) digits++;
    this.column += digits + symbol.length;
    if (this.column > LINE_LENGTH) {
      bytes[this.length++] = NEWLINE;
      this.column = digits + symbol.length;
    }
    for (let at = digits - 1; at >= 0; at--, count = (count - (count % 10)) / 10)
      bytes[this.length + at] = DIGIT_ZERO + (count % 10);
    this.length += digits;
    for (let at = 0; at < symbol.length; at++) bytes[this.length++] = symbol.charCodeAt(at);
  }

  /** Removes and returns the bytes so far. They are valid until the next token is added. */
  take(): Uint8Array {
    const { length } = this;
    this.length = 0;
    return this.bytes.subarray(0, length);
  }
}

/** With more than two states, 0 is a dot, 1 to 24 are A to X, 25 to 48 are pA to pX, and so on. */
function symbolOf(state: number, states: number): string {
  if (states === 2) return state === 0 ? "b" : "o";
  if (state === 0) return ".";
  const prefix = " pqrstuvwxy"[Math.floor((state - 1) / 24)]!.trim();
  return prefix + String.fromCharCode(65 + ((state - 1) % 24));
}

function suitsRleKernel(cells: Cells, box: Box): cells is BlockCells {
  const isLarge = cells.population >= MIN_KERNEL_CELLS && longerSideOf(box) <= MAX_KERNEL_SIDE;
  return isLarge && cells instanceof BlockCells && cells.stored.bitPlanes === 1;
}

/** The kernel's memory holds a record for each block in one row of blocks, and then the text. */
function* writeBodyWithKernel({ stored }: BlockCells, box: Box): Generator<Uint8Array> {
  const maxBlocks = Math.ceil(box.width / BLOCK_SIDE) + 1;
  const textStart = 4 * WORDS_PER_BLOCK_RECORD * maxBlocks;
  const kernels = instantiate<Kernels>(
    code,
    createMemory(textStart + MAX_BYTES_PER_BLOCK * maxBlocks),
  );
  const bytes = new Uint8Array(kernels.memory.buffer);
  const words = new Int32Array(kernels.memory.buffer);
  for (const blocks of stored.blockRows) {
    blocks.forEach(({ left, index }, at) => {
      words[at * WORDS_PER_BLOCK_RECORD] = left - box.x;
      words.set(stored.words.subarray(index, index + BLOCK_SIDE), at * WORDS_PER_BLOCK_RECORD + 1);
    });
    const textEnd = kernels.writeRows(blocks.length, blocks[0]!.top - box.y, textStart);
    yield bytes.subarray(textStart, textEnd);
  }
  yield bytes.subarray(textStart, kernels.close(textStart));
}
