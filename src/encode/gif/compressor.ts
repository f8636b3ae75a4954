import code from "#wasm/lzw";
import type { MaskKernels } from "../../render/film/patch.js";
import { LZW_TABLE_BYTES } from "../../wasm/assembly/picture-layout.js";
import { Addresses, type Global, instanceOf, type Memory, memoryOf } from "../../wasm/instance.js";

/** See wasm/assembly/lzw.ts. */
interface Kernels extends MaskKernels {
  memory: Memory;
  hasRestarted: Global;
  compress(stripes: number, end: number, depth: number, mayRestart: boolean, codes: number): number;
  inBlocks(codes: number, length: number, blocks: number): number;
  maskMixed(stripe: number, clear: number): number;
}

/** All that packing a frame's runs depends on. It is plain data, so any thread can do it. */
export interface LzwOptions {
  pixels: number;
  /** GIF's minimum code size, from 2 to 8. */
  depth: number;
  /** For a patch, which is one stripe: the colour that its kept runs may be masked with. Other runs are packed one way only. */
  maskWith?: number;
}

/** A way that is this much longer than the best so far will not win by keeping its table. */
const WORTH_ANOTHER_TRY = 1.1;
/** Masking some runs, or all, seldom wins if masking all makes a patch this much rougher. */
const [TOO_ROUGH_FOR_SOME, TOO_ROUGH_FOR_ALL] = [1.6, 1.2];
/** Beyond what a frame needs, so that a slightly larger one does not need a new memory. */
const MAX_SPARE = 1 << 23;
/** A memory for each small GIF would keep V8 collecting all through a batch, so they share one of this size. */
const SHARED_BYTES = LZW_TABLE_BYTES + (1 << 22);
let shared: Kernels | undefined;

/** At worst each pixel is a code of 12 bits, and the tables and blocks add a little. */
export function maxPackedBytes({ pixels }: LzwOptions): number {
  return Math.ceil(1.52 * pixels) + 16;
}

/** Compresses frames. What it gives does not depend on the frames before. */
export class LzwCompressor {
  private own: Kernels | undefined;
  private ownBytes = 0;

  /** The blocks of the frame's codes, valid until any packer's next call. */
  compress(stripes: Uint8Array, packing: LzwOptions): Uint8Array {
    const { depth, maskWith } = packing;
    const all = new Addresses(LZW_TABLE_BYTES);
    const start = all.take(stripes.length);
    const codes = all.take(maxPackedBytes(packing));
    const blocks = all.take(maxPackedBytes(packing));
    const kernels = this.withRoom(all.end);
    const bytes = new Uint8Array(kernels.memory.buffer);
    bytes.set(stripes, start);

    let [shortest, blockBytes] = [Infinity, 0];
    const lengthWith = (mayRestart: boolean) => {
      const length = kernels.compress(start, start + stripes.length, depth, mayRestart, codes);
      if (length < shortest) blockBytes = kernels.inBlocks(codes, (shortest = length), blocks);
      return length;
    };
    const tryIt = () => {
      const isClose = lengthWith(true) < WORTH_ANOTHER_TRY * shortest;
      if (isClose && kernels.hasRestarted.value) lengthWith(false);
    };
    if (maskWith === undefined) lengthWith(false);
    else {
      // No rule foretells which way compresses best, so the likely ones are tried.
      const roughness = kernels.roughnessMasked(start);
      tryIt();
      if (roughness < TOO_ROUGH_FOR_SOME && kernels.maskMixed(start, maskWith)) tryIt();
      if (roughness < TOO_ROUGH_FOR_ALL && kernels.maskAll(start, maskWith)) tryIt();
    }
    return bytes.subarray(blocks, blocks + blockBytes);
  }

  private withRoom(bytes: number): Kernels {
    if (bytes <= SHARED_BYTES) return (shared ??= instanceOf(code, memoryOf(SHARED_BYTES)));
    if (bytes > this.ownBytes) {
      this.ownBytes = bytes + Math.min(bytes, MAX_SPARE);
      this.own = instanceOf(code, memoryOf(this.ownBytes));
    }
    return this.own!;
  }
}
