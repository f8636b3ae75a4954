import code from "#wasm/measure";
import { type Box, boxBetween } from "../core/geometry.js";
import { InstanceCache, type Memory } from "../wasm/instance.js";
import { type Block, BLOCK_SIDE } from "./block-cells.js";

/** The exports of wasm/assembly/measure.ts. */
interface Kernel {
  memory: Memory;
  measure(blockCount: number, bitPlanes: number): number;
}

/** The kernel is given this many blocks at a time, so that its memory stays small. */
const BLOCKS_PER_CALL = 128;

const kernels = new InstanceCache<Kernel>(code);

/** The blocks must be in the order in which they lie in `words`, and each must have a live cell. */
export function measureBlocks(
  blocks: Block[],
  words: Int32Array,
  bitPlanes: number,
): { population: number; bounds: Box | undefined } {
  const blockWords = bitPlanes * BLOCK_SIDE;
  const kernel = kernels.acquire(4 * blockWords * BLOCKS_PER_CALL);
  const found = new Int32Array(kernel.memory.buffer);
  let population = 0;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let first = 0; first < blocks.length; first += BLOCKS_PER_CALL) {
    const count = Math.min(BLOCKS_PER_CALL, blocks.length - first);
    found.set(words.subarray(first * blockWords, (first + count) * blockWords));
    population += kernel.measure(count, bitPlanes);
    for (let at = 0; at < count; at++) {
      const block = blocks[first + at]!;
      const edges = at * blockWords;
      left = Math.min(left, block.left + found[edges]!);
      top = Math.min(top, block.top + found[edges + 1]!);
      right = Math.max(right, block.left + found[edges + 2]!);
      bottom = Math.max(bottom, block.top + found[edges + 3]!);
    }
  }
  kernels.release(kernel);
  return {
    population,
    bounds: blocks.length > 0 ? boxBetween(left, top, right, bottom) : undefined,
  };
}
