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
import { instanceOf, type Memory, memoryOf } from "../wasm/instance.js";
import { TOO_MANY_TO_LIST } from "./csv.js";

const CHUNK_BYTES = 1 << 15;
const [ZERO, NEWLINE] = [0x30, 0x0a];

export async function* encodeRle(listing: Listing): AsyncGenerator<Uint8Array> {
  for await (const snapshot of listing.snapshots) {
    const cells = snapshot.cells();
    checkListable(cells.population, TOO_MANY_TO_LIST);
    const box = cells.bounds() ?? { x: 0, y: 0, ...snapshot.board, width: 0, height: 0 };
    yield encodeUtf8(`${headerLines(listing, snapshot, box).join("\n")}\n`);
    yield* suitsRleKernel(cells, box)
      ? writeBodyWithKernel(cells, box)
      : bodyOf(cells, box, listing.rule.states);
    if (isTableRule(listing.rule) && listing.rule.source)
      yield encodeUtf8(`\n${listing.rule.source}\n`);
  }
}

function headerLines(
  { name, rule, grid }: Listing,
  { board, generation }: Snapshot,
  box: Box,
): string[] {
  // Golly counts a position from the middle of the grid.
  const positionOn = ({ x, y, width, height }: Box) =>
    `${box.x - x - (width >> 1)},${box.y - y - (height >> 1)}`;
  const facts = [
    ...(grid && board ? [`Pos=${positionOn(board)}`] : []),
    ...(mustSaveAsOdd(rule, generation) ? ["Gen=1"] : []),
  ];
  return [
    ...(facts.length > 0 ? [`#CXRLE ${facts.join(" ")}`] : []),
    ...(name ? [`#N ${name}`] : []),
    `x = ${box.width}, y = ${box.height}, rule = ${savedRuleName(rule, grid)}`,
  ];
}

function* bodyOf(cells: Cells, box: Box, states: number): Generator<Uint8Array> {
  const letters = Array.from({ length: states }, (_, state) => lettersOf(state, states));
  const lines = new Lines();
  let penY = box.y;
  for (const { y, runs } of cells.rows("top")) {
    if (y > penY) lines.add(y - penY, "$");
    penY = y;
    addRow(lines, runs, box.x, letters);
    if (lines.length >= CHUNK_BYTES) yield lines.take();
  }
  lines.add(1, "!");
  yield concat([lines.take(), Uint8Array.of(NEWLINE)]);
}

function addRow(lines: Lines, runs: CellRun[], penX: number, letters: string[]): void {
  for (let at = 0; at < runs.length; at++) {
    const { x, length, state } = runs[at]!;
    if (x > penX) lines.add(x - penX, letters[0]!);
    lines.add(length, letters[state]!);
    penX = x + length;
  }
}

/** Counts and letters as bytes, in lines that never part the two. */
class Lines {
  length = 0;
  private bytes: Uint8Array = new Uint8Array(2 * CHUNK_BYTES);
  private column = 0;

  add(count: number, letters: string): void {
    if (this.length + LINE_LENGTH > this.bytes.length)
      this.bytes = concat([this.bytes, this.bytes]);
    const { bytes } = this;
    let digits = count > 1 ? 1 : 0;
    for (let power = 10; power <= count; power *= 10) digits++;
    this.column += digits + letters.length;
    if (this.column > LINE_LENGTH) {
      bytes[this.length++] = NEWLINE;
      this.column = digits + letters.length;
    }
    for (let at = digits - 1; at >= 0; at--, count = (count - (count % 10)) / 10)
      bytes[this.length + at] = ZERO + (count % 10);
    this.length += digits;
    for (let at = 0; at < letters.length; at++) bytes[this.length++] = letters.charCodeAt(at);
  }

  /** Those so far. They are valid until the next is added. */
  take(): Uint8Array {
    const { length } = this;
    this.length = 0;
    return this.bytes.subarray(0, length);
  }
}

function lettersOf(state: number, states: number): string {
  if (states === 2) return state === 0 ? "b" : "o";
  if (state === 0) return ".";
  const prefix = " pqrstuvwxy"[Math.floor((state - 1) / 24)]!.trim();
  return prefix + String.fromCharCode(65 + ((state - 1) % 24));
}

// The body of a large two-state RLE, written a row of blocks at a time.

/** See wasm/assembly/rle-rows.ts. */
interface Writer {
  memory: Memory;
  writeRows(blocks: number, top: number, text: number): number;
  close(text: number): number;
}

/** Fewer cells are not worth a start. A longer side would make a row of blocks too much text at once. */
const [MIN_CELLS, MAX_SIDE] = [2048, 2 ** 18];
/** A row of a block has a letter for each cell at most, and perhaps a long count before them and a line end. */
const MAX_BYTES_PER_BLOCK = BLOCK_SIDE * (BLOCK_SIDE + 20);

export function suitsRleKernel(cells: Cells, box: Box): cells is BlockCells {
  const isLarge = cells.population >= MIN_CELLS && longerSideOf(box) <= MAX_SIDE;
  return isLarge && cells instanceof BlockCells && cells.stored.bitPlanes === 1;
}

export function* writeBodyWithKernel({ stored }: BlockCells, box: Box): Generator<Uint8Array> {
  const maxBlocks = Math.ceil(box.width / BLOCK_SIDE) + 1;
  const text = 4 * WORDS_PER_BLOCK_RECORD * maxBlocks;
  const writer = instanceOf<Writer>(code, memoryOf(text + MAX_BYTES_PER_BLOCK * maxBlocks));
  const [bytes, words] = [
    new Uint8Array(writer.memory.buffer),
    new Int32Array(writer.memory.buffer),
  ];
  for (const blocks of stored.blockRows) {
    blocks.forEach(({ left, index }, at) => {
      words[at * WORDS_PER_BLOCK_RECORD] = left - box.x;
      words.set(stored.words.subarray(index, index + BLOCK_SIDE), at * WORDS_PER_BLOCK_RECORD + 1);
    });
    yield bytes.subarray(text, writer.writeRows(blocks.length, blocks[0]!.top - box.y, text));
  }
  yield bytes.subarray(text, writer.close(text));
}
