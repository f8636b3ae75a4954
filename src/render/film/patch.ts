import { type Box, boxBetween } from "../../core/geometry.js";
import {
  COUNT_SHIFT,
  DIFFERENCE_BOX,
  STRIPE_HEADER_BYTES,
} from "../../wasm/assembly/picture-layout.js";

/** One box of a frame, as runs of pixels in reading order. It is valid until the next. */
export interface PixelRuns {
  box: Box;
  /** As wasm/assembly/picture-layout.ts says. */
  stripes: Uint8Array;
}

/** A frame in which nothing changed is still written, and a frame has at least one pixel. */
export const ONE_PIXEL: Box = { x: 0, y: 0, width: 1, height: 1 };

/** The box of differences that a kernel has left in its memory. */
export function readDifferenceBox(words: Int32Array): Box | undefined {
  const at = DIFFERENCE_BOX / 4;
  if (words[at + 1]! >= words[at + 3]!) return undefined;
  return boxBetween(words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
}

/** See wasm/assembly/masks.ts. */
export interface MaskKernels {
  maskAll(stripe: number, clear: number): number;
  roughnessMasked(stripe: number): number;
}

/**
 * Runs in one stripe. A run that is on show already is kept, and may be written as transparent instead: it
 * is masked. That makes long runs where little changes, and breaks them up where much does, so the encoder
 * chooses.
 */
export class Patch implements PixelRuns {
  /** The stripe lies in the memory of `masks`. */
  constructor(
    readonly box: Box,
    readonly stripes: Uint8Array,
    private readonly masks: MaskKernels,
    private readonly clear: number,
  ) {}

  maskAll(): void {
    this.masks.maskAll(this.stripes.byteOffset, this.clear);
  }

  /** How many times as often the colour would change after that. */
  roughnessMasked(): number {
    return this.masks.roughnessMasked(this.stripes.byteOffset);
  }

  /** Writes out each pixel as the value that `values` has for its colour. */
  expand(values: ArrayLike<number>, into: Uint8Array | Uint32Array): void {
    const { buffer, byteOffset, length } = this.stripes;
    const runs = new Int32Array(
      buffer,
      byteOffset + STRIPE_HEADER_BYTES,
      (length - STRIPE_HEADER_BYTES) / 4,
    );
    for (let at = 0, pixel = 0; at < runs.length; at++) {
      const value = values[runs[at]! & 0xff]!;
      for (const end = pixel + (runs[at]! >> COUNT_SHIFT); pixel < end; pixel++)
        into[pixel] = value;
    }
  }
}
