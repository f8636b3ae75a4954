// Compresses a GIF frame, given as runs of pixels, with the kernels in wasm/assembly/lzw.ts.
//
// A run that is unchanged since the last frame can be written in its own colour, or be masked: that
// is, written as transparent. No rule predicts which will compress better, so up to three versions
// of a frame are tried, and the shortest is kept. wasm/assembly/masks.ts has an example.
import code from "#wasm/lzw";
import type { MaskKernels } from "../../render/film/patch.js";
import { LZW_TABLE_BYTES } from "../../wasm/assembly/picture-layout.js";
import { Addresses, type Global, InstanceCache, type Memory } from "../../wasm/instance.js";

/** See wasm/assembly/lzw.ts. */
interface Kernels extends MaskKernels {
  memory: Memory;
  hasRestarted: Global;
  compress(
    stripes: number,
    end: number,
    minCodeSize: number,
    mayRestart: boolean,
    codes: number,
  ): number;
  writeSubBlocks(codes: number, length: number, subBlocks: number): number;
  maskMixed(stripe: number, transparent: number): number;
}

/** All that compression depends on beside the runs. It is plain data, to be sent to any thread. */
export interface LzwOptions {
  pixels: number;
  /** GIF's minimum code size, from 2 to 8. */
  minCodeSize: number;
  /**
   * The index that unchanged runs may be masked with. It is given only for a patch, whose runs are
   * all in one stripe. Without it, the runs are compressed once, as they are.
   */
  maskWith?: number;
}

/**
 * A version whose LZW table was restarted is compressed again without restarts, but only if its
 * length is under this multiple of the shortest so far. A longer one would not win.
 */
const MAX_LENGTH_RATIO_TO_RETRY = 1.1;
/**
 * A patch's roughness is how many times as often its colour would change with every unchanged run
 * masked. From this roughness up, masking some of the runs seldom wins.
 */
const MAX_ROUGHNESS_TO_MASK_SOME = 1.6;
/** From this roughness up, masking all of them seldom wins. */
const MAX_ROUGHNESS_TO_MASK_ALL = 1.2;
/** A frame that outgrows the memory gets one with up to this much to spare, for those after it. */
const MAX_SPARE_BYTES = 1 << 23;

const instances = new InstanceCache<Kernels>(code);

/** At worst each pixel takes a 12-bit code. Clear codes and sub-block lengths add a little. */
export function maxCompressedBytes({ pixels }: LzwOptions): number {
  return Math.ceil(1.52 * pixels) + 16;
}

/** A frame's result does not depend on the frames that were compressed before it. */
export class LzwCompressor {
  private kernels: Kernels | undefined;

  /** Returns the frame's image data, which is valid until the next call. */
  compress(stripes: Uint8Array, options: LzwOptions): Uint8Array {
    const { minCodeSize, maskWith } = options;
    const addresses = new Addresses(LZW_TABLE_BYTES);
    const start = addresses.take(stripes.length);
    const end = start + stripes.length;
    const codes = addresses.take(maxCompressedBytes(options));
    const subBlocks = addresses.take(maxCompressedBytes(options));
    const kernels = this.ensureRoom(addresses.end);
    const bytes = new Uint8Array(kernels.memory.buffer);
    bytes.set(stripes, start);

    let shortest = Infinity;
    let resultLength = 0;
    /** Compresses the runs as they stand, and keeps the result if it is the shortest so far. */
    const compressOnce = (mayRestart: boolean) => {
      const length = kernels.compress(start, end, minCodeSize, mayRestart, codes);
      if (length < shortest) {
        shortest = length;
        resultLength = kernels.writeSubBlocks(codes, length, subBlocks);
      }
      return length;
    };
    const tryVersion = () => {
      const length = compressOnce(true);
      const isClose = length < MAX_LENGTH_RATIO_TO_RETRY * shortest;
      if (isClose && kernels.hasRestarted.value) compressOnce(false);
    };

    if (maskWith === undefined) compressOnce(false);
    else {
      // Masking changes the runs in place, so the versions go from the least masked to the most.
      const roughness = kernels.measureRoughness(start);
      tryVersion();
      if (roughness < MAX_ROUGHNESS_TO_MASK_SOME && kernels.maskMixed(start, maskWith))
        tryVersion();
      if (roughness < MAX_ROUGHNESS_TO_MASK_ALL && kernels.maskAll(start, maskWith)) tryVersion();
    }
    return bytes.subarray(subBlocks, subBlocks + resultLength);
  }

  /** Passes the kernel's memory on, so the last frame's image data may not be used after this. */
  close(): void {
    if (this.kernels) instances.release(this.kernels);
    this.kernels = undefined;
  }

  private ensureRoom(bytes: number): Kernels {
    this.kernels ??= instances.acquire(bytes);
    if (bytes > this.kernels.memory.buffer.byteLength) {
      this.close();
      this.kernels = instances.acquire(bytes + Math.min(bytes, MAX_SPARE_BYTES));
    }
    return this.kernels;
  }
}
