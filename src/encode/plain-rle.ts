// The body of a large two-state RLE, written a row of blocks at a time.
import code from "#wasm/rle-rows";
import { BLOCK_SIDE, BlockCells } from "../cells/block-cells.js";
import type { Cells } from "../cells/cells.js";
import { type Box, longerSideOf } from "../core/geometry.js";
import { LISTED_WORDS } from "../wasm/assembly/rle-layout.js";
import { instanceOf, type Memory, memoryOf } from "../wasm/instance.js";

/** See wasm/assembly/rle-rows.ts. */
interface Writer {
  memory: Memory;
  writeRows(blocks: number, top: number, text: number): number;
  close(text: number): number;
}

/** Fewer cells are not worth a start. A longer side would make a row of blocks too much text at once. */
const [LEAST_CELLS, MOST_SIDE] = [2048, 2 ** 18];
/** A row of a block has a letter for each cell at most, and perhaps a long count before them and a line end. */
const MOST_BYTES_A_BLOCK = BLOCK_SIDE * (BLOCK_SIDE + 20);

export function isPlain(cells: Cells, box: Box): cells is BlockCells {
  const isLarge = cells.population >= LEAST_CELLS && longerSideOf(box) <= MOST_SIDE;
  return isLarge && cells instanceof BlockCells && cells.stored.digits === 1;
}

export function* plainBodyOf({ stored }: BlockCells, box: Box): Generator<Uint8Array> {
  const mostBlocks = Math.ceil(box.width / BLOCK_SIDE) + 1;
  const text = 4 * LISTED_WORDS * mostBlocks;
  const writer = instanceOf<Writer>(code, memoryOf(text + MOST_BYTES_A_BLOCK * mostBlocks));
  const [bytes, words] = [
    new Uint8Array(writer.memory.buffer),
    new Int32Array(writer.memory.buffer),
  ];
  for (const blocks of stored.blockRows) {
    blocks.forEach(({ left, index }, at) => {
      words[at * LISTED_WORDS] = left - box.x;
      words.set(stored.words.subarray(index, index + BLOCK_SIDE), at * LISTED_WORDS + 1);
    });
    yield bytes.subarray(text, writer.writeRows(blocks.length, blocks[0]!.top - box.y, text));
  }
  yield bytes.subarray(text, writer.close(text));
}
