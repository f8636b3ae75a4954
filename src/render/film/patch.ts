import type { Box } from "../../core/geometry.js";
import { COUNT_SHIFT, STRIPE_HEAD } from "../../wasm/assembly/picture-layout.js";
import type { Runs } from "./runs.js";

/** See wasm/assembly/masks.ts. */
export interface Masks {
  maskAll(stripe: number, clear: number): number;
  roughnessMasked(stripe: number): number;
}

/**
 * Runs in one stripe. A run that is on show already is kept, and may be written as transparent instead: it
 * is masked. That makes long runs where little changes, and breaks them up where much does, so the encoder
 * chooses.
 */
export class Patch implements Runs {
  /** The stripe lies in the memory of `masks`. */
  constructor(
    readonly box: Box,
    readonly stripes: Uint8Array,
    private readonly masks: Masks,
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
  spread(values: ArrayLike<number>, into: Uint8Array | Uint32Array): void {
    const { buffer, byteOffset, length } = this.stripes;
    const runs = new Int32Array(buffer, byteOffset + STRIPE_HEAD, (length - STRIPE_HEAD) / 4);
    for (let at = 0, pixel = 0; at < runs.length; at++) {
      const value = values[runs[at]! & 0xff]!;
      for (const end = pixel + (runs[at]! >> COUNT_SHIFT); pixel < end; pixel++)
        into[pixel] = value;
    }
  }
}
