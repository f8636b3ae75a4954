// Lossless WebP. libwebp packs each frame, and the file around them follows the WebP Container
// Specification (RFC 9649).
import loadCodec, { type WebPModule } from "@jsquash/webp/codec/enc/webp_enc.js";
import { defaultOptions } from "@jsquash/webp/meta.js";
import { concat, encodeUtf8 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { areaOf, longerSideOf } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import type { Amend, EncodeContext } from "../core/system.js";
import { withCommas } from "../core/text.js";
import type { Palette } from "../render/colours/palette.js";
import type { Film } from "../render/film/film.js";
import type { Patch } from "../render/film/patch.js";
import { diffFrames } from "../render/film/pixel-differ.js";

/** Both numbers are effort. More takes longer and saves under 1%. */
const LOSSLESS = { ...defaultOptions, lossless: 1, method: 1, quality: 75 };
/** The bytes of "RIFF", the length and "WEBP". */
const RIFF_HEAD = 12;
const [IS_ANIMATED, HAS_ALPHA, REPLACES] = [0x02, 0x10, 0x02];
/** A frame's place is stored halved. */
const ALIGNMENT = 2;
const SMALLER = "Use a smaller --size or --cell, or write .apng.";

/** The package's own type for it names a namespace that is never declared to us. */
const load = loadCodec as (options: {
  wasmBinary: Uint8Array;
  locateFile: (name: string) => string;
}) => Promise<WebPModule>;
let loaded: Promise<WebPModule> | undefined;

export async function* encodeWebp(film: Film, context: EncodeContext): AsyncGenerator<Uint8Array> {
  checkFits(film);
  const { system } = context;
  // The codec is given its WebAssembly, so it must not work out an address to fetch it from.
  loaded ??= system.loadWebpCodec().then((wasmBinary) => load({ wasmBinary, locateFile: String }));
  const codec = await loaded;
  const stillOf = packerOf(film.palette, codec);
  // More programs read a still than an animation of one frame.
  if (film.count > 1) yield* system.spool(animation(film, stillOf), putLength, context);
  else for await (const { patch } of diffFrames(film)) yield stillOf(patch);
}

async function* animation(film: Film, stillOf: Packer): AsyncGenerator<Uint8Array> {
  const { size, timing } = film;
  const plays = timing.plays === "forever" ? 0 : Math.min(timing.plays, 0xffff);
  yield concat([
    encodeUtf8("RIFF\0\0\0\0WEBP"),
    chunk("VP8X", numbers(4, IS_ANIMATED | HAS_ALPHA), numbers(3, size.width - 1, size.height - 1)),
    // The background is transparent.
    chunk("ANIM", numbers(4, 0), numbers(2, plays)),
  ]);
  for await (const { patch, blends, milliseconds } of diffFrames(film, ALIGNMENT)) {
    const { x, y, width, height } = patch.box;
    const place = numbers(3, x / ALIGNMENT, y / ALIGNMENT, width - 1, height - 1, milliseconds);
    const pixels = stillOf(patch).subarray(RIFF_HEAD);
    yield chunk("ANMF", place, numbers(1, blends ? 0 : REPLACES), pixels);
  }
}

/** Gives a whole file, whose one chunk is what a frame holds. */
type Packer = (patch: Patch) => Uint8Array;

function packerOf({ colours, transparent: clear }: Palette, codec: WebPModule): Packer {
  const rgba = colours.flatMap((colour, index) =>
    index === clear ? [0, 0, 0, 0] : [...colour, 0xff],
  );
  const values = new Uint32Array(Uint8Array.from(rgba).buffer);
  return (patch) => {
    const { width, height } = patch.box;
    const pixels = new Uint32Array(width * height);
    patch.expand(values, pixels);
    const file = codec.encode(new Uint8Array(pixels.buffer), width, height, LOSSLESS);
    if (!file) throw new LifeError("limit", "a frame is too large and busy for WebP", SMALLER);
    return file;
  };
}

const putLength: Amend = (draft) => {
  const length = draft.size - 8;
  if (length >= 2 ** 32)
    throw new LifeError(
      "limit",
      "the output is past WebP's limit of 4 GiB",
      "Write .mp4 or .webm.",
    );
  draft.write(4, numbers(4, length));
};

function checkFits({ size }: Film): void {
  if (areaOf(size) <= LIMITS.webpPixels && longerSideOf(size) <= LIMITS.webpSide) return;
  const limit = `${withCommas(LIMITS.webpSide)} px a side and ${withCommas(LIMITS.webpPixels)} px in all`;
  const problem = `the picture would be ${size.width}x${size.height} px, over WebP's limit of ${limit}`;
  throw new LifeError("limit", problem, SMALLER);
}

/** Every part here has an even length, as a chunk must. */
function chunk(type: string, ...parts: Uint8Array[]): Uint8Array {
  const data = concat(parts);
  return concat([encodeUtf8(type), numbers(4, data.length), data]);
}

/** Writes each value in that many bytes, the lowest first. */
function numbers(bytesEach: number, ...values: number[]): Uint8Array {
  return Uint8Array.from(
    values.flatMap((value) => Array.from({ length: bytesEach }, (_, at) => value >>> (8 * at))),
  );
}
