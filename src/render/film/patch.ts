// The part of a frame that has changed, as runs of pixels of one colour. The kernels make the runs,
// and wasm/assembly/picture-layout.ts says how they are laid out in stripes.
import { type Box, boxBetween } from "../../core/geometry.js";
import {
  COUNT_SHIFT,
  DIFFERENCE_BOX,
  STRIPE_HEADER_BYTES,
} from "../../wasm/assembly/picture-layout.js";

/** One box of a frame, as runs of pixels in reading order. It is valid until the next frame. */
export interface PixelRuns {
  box: Box;
  stripes: Uint8Array;
}

/** A frame in which nothing changed is still written, and a frame has at least one pixel. */
export const ONE_PIXEL: Box = { x: 0, y: 0, width: 1, height: 1 };

/** A shorter run is written more quickly by a loop than by a call. */
const MIN_RUN_TO_FILL = 24;

/** Reads the box around the changes that a kernel has found. It is undefined if there are none. */
export function readDifferenceBox(words: Int32Array): Box | undefined {
  const at = DIFFERENCE_BOX / 4;
  const box = boxBetween(words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
  return box.height > 0 ? box : undefined;
}

/** The exports of wasm/assembly/masks.ts. */
export interface MaskKernels {
  maskAll(stripe: number, transparent: number): number;
  measureRoughness(stripe: number): number;
}

/**
 * Runs that know whether they have changed. An unchanged run may be masked: written as transparent,
 * so that the frame before shows through. Masking joins runs up where little has changed, but
 * breaks them up where much has, so the encoder chooses.
 *
 *   before    . . . # # . # . .
 *   after     . . . # # . . # .     5 runs
 *   masked    _ _ _ _ _ _ . # _     4 runs
 */
export class Patch implements PixelRuns {
  /** `stripes` is a single stripe, and lies in the memory of `kernels`. */
  constructor(
    readonly box: Box,
    readonly stripes: Uint8Array,
    private readonly kernels: MaskKernels,
    private readonly transparent: number,
  ) {}

  maskAll(): void {
    this.kernels.maskAll(this.stripes.byteOffset, this.transparent);
  }

  /**
   * Gives how often the colour would change after `maskAll`, as a multiple of how often it does.
   */
  measureRoughness(): number {
    return this.kernels.measureRoughness(this.stripes.byteOffset);
  }

  /** Writes out every pixel, as the entry that `values` has for its palette index. */
  expand(values: ArrayLike<number>, into: Uint8Array | Uint32Array): void {
    const { buffer, byteOffset, length } = this.stripes;
    const runs = new Int32Array(
      buffer,
      byteOffset + STRIPE_HEADER_BYTES,
      (length - STRIPE_HEADER_BYTES) / 4,
    );
    for (let index = 0, pixel = 0; index < runs.length; index++) {
      const value = values[runs[index]! & 0xff]!;
      const end = pixel + (runs[index]! >> COUNT_SHIFT);
      if (end - pixel >= MIN_RUN_TO_FILL) into.fill(value, pixel, end);
      else for (let at = pixel; at < end; at++) into[at] = value;
      pixel = end;
    }
  }
}
