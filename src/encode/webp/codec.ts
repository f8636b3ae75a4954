// Compresses one picture as a lossless WebP still, with libwebp.
import loadCodec, { type WebPModule } from "@jsquash/webp/codec/enc/webp_enc.js";
import { defaultOptions } from "@jsquash/webp/meta.js";
import type { Size } from "../../core/geometry.js";

/**
 * In lossless mode, `method` and `quality` both set how hard libwebp tries. Higher values take
 * longer, and save under 1%.
 */
const LOSSLESS = { ...defaultOptions, lossless: 1, method: 1, quality: 75 };
/** In true colour, those settings would take five times as long as these, to save a sixth. */
const LOSSLESS_TRUE_COLOUR = { ...LOSSLESS, method: 0 };

/** It is plain data, to be sent to any thread. */
export interface StillOptions extends Size {
  isTrueColour: boolean;
}

/** The package's own type for this function refers to a namespace that it does not declare. */
const load = loadCodec as (options: {
  wasmBinary: Uint8Array;
  locateFile: (name: string) => string;
}) => Promise<WebPModule>;

/** Gives a whole WebP file, or no bytes at all if libwebp runs out of memory. */
type StillEncoder = (rgba: Uint8Array, options: StillOptions) => Uint8Array;

let sharedCodec: Promise<WebPModule> | undefined;

export async function loadStillEncoder(loadCode: () => Promise<Uint8Array>): Promise<StillEncoder> {
  // The codec is given its WebAssembly, so it must not work out an address to fetch it from.
  sharedCodec ??= loadCode().then((wasmBinary) => load({ wasmBinary, locateFile: String }));
  const codec = await sharedCodec;
  return (rgba, { width, height, isTrueColour }) =>
    codec.encode(
      rgba as Uint8Array<ArrayBuffer>,
      width,
      height,
      isTrueColour ? LOSSLESS_TRUE_COLOUR : LOSSLESS,
    ) ?? new Uint8Array(0);
}

/** Noise takes a little more than its own bytes, with the tables of its codes. */
export function maxStillBytes({ length }: Uint8Array): number {
  return 2 * length + (1 << 16);
}
