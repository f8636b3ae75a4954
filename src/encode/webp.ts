// Writes lossless WebP. libwebp compresses each frame as a still, and this file puts the stills
// into an animation, following the WebP Container Specification (RFC 9649):
//
//   RIFF <length> WEBP   VP8X (size)   ANIM (plays)   ANMF (box, delay, pixels)   ANMF ...
//
// The length comes first and is known last, so an animation is spooled and then amended.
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

/**
 * In lossless mode, `method` and `quality` both set how hard libwebp tries. Higher values take
 * longer, and save under 1%.
 */
const LOSSLESS = { ...defaultOptions, lossless: 1, method: 1, quality: 75 };
/** The length of "RIFF", the file's length and "WEBP". */
const RIFF_HEADER_BYTES = 12;
// Flags of the VP8X chunk.
const IS_ANIMATED = 0x02;
const HAS_ALPHA = 0x10;
/** The flag of an ANMF chunk whose pixels replace those below, and are not blended with them. */
const DO_NOT_BLEND = 0x02;
/** A frame's x and y are stored halved, so they must be even. */
const ALIGNMENT = 2;
const TOO_LARGE_REMEDY = "Use a smaller --size or --cell, or write .apng.";

/** The package's own type for this function refers to a namespace that it does not declare. */
const load = loadCodec as (options: {
  wasmBinary: Uint8Array;
  locateFile: (name: string) => string;
}) => Promise<WebPModule>;
let sharedCodec: Promise<WebPModule> | undefined;

export async function* encodeWebp(film: Film, context: EncodeContext): AsyncGenerator<Uint8Array> {
  checkFits(film);
  const { system } = context;
  // The codec is given its WebAssembly, so it must not work out an address to fetch it from.
  sharedCodec ??= system
    .loadWebpCodec()
    .then((wasmBinary) => load({ wasmBinary, locateFile: String }));
  const codec = await sharedCodec;
  const encodeStill = createStillEncoder(film.palette, codec);
  // More programs read a still than an animation of one frame.
  if (film.count > 1)
    yield* system.spool(encodeAnimation(film, encodeStill), writeRiffLength, context);
  else for await (const { patch } of diffFrames(film)) yield encodeStill(patch);
}

async function* encodeAnimation(film: Film, encodeStill: StillEncoder): AsyncGenerator<Uint8Array> {
  const { size, timing } = film;
  const plays = timing.plays === "forever" ? 0 : Math.min(timing.plays, 0xffff);
  yield concat([
    encodeUtf8("RIFF\0\0\0\0WEBP"),
    writeChunk(
      "VP8X",
      uintBytes(4, IS_ANIMATED | HAS_ALPHA),
      uintBytes(3, size.width - 1, size.height - 1),
    ),
    // The background is transparent.
    writeChunk("ANIM", uintBytes(4, 0), uintBytes(2, plays)),
  ]);
  for await (const { patch, blends, milliseconds } of diffFrames(film, ALIGNMENT)) {
    const { x, y, width, height } = patch.box;
    const placeAndDelay = uintBytes(
      3,
      x / ALIGNMENT,
      y / ALIGNMENT,
      width - 1,
      height - 1,
      milliseconds,
    );
    const pixels = encodeStill(patch).subarray(RIFF_HEADER_BYTES);
    yield writeChunk("ANMF", placeAndDelay, uintBytes(1, blends ? 0 : DO_NOT_BLEND), pixels);
  }
}

/** Gives a whole WebP file. What follows its RIFF header is what a frame of an animation holds. */
type StillEncoder = (patch: Patch) => Uint8Array;

function createStillEncoder({ colours, transparent }: Palette, codec: WebPModule): StillEncoder {
  const rgba = colours.flatMap((colour, index) =>
    index === transparent ? [0, 0, 0, 0] : [...colour, 0xff],
  );
  const values = new Uint32Array(Uint8Array.from(rgba).buffer);
  return (patch) => {
    const { width, height } = patch.box;
    const pixels = new Uint32Array(width * height);
    patch.expand(values, pixels);
    const file = codec.encode(new Uint8Array(pixels.buffer), width, height, LOSSLESS);
    if (!file)
      throw new LifeError("limit", "a frame is too large and busy for WebP", TOO_LARGE_REMEDY);
    return file;
  };
}

const writeRiffLength: Amend = (draft) => {
  const length = draft.size - 8;
  if (length >= 2 ** 32)
    throw new LifeError(
      "limit",
      "the output is past WebP's limit of 4 GiB",
      "Write .mp4 or .webm.",
    );
  draft.write(4, uintBytes(4, length));
};

function checkFits({ size }: Film): void {
  if (areaOf(size) <= LIMITS.webpPixels && longerSideOf(size) <= LIMITS.webpSide) return;
  const limit = `${withCommas(LIMITS.webpSide)} px a side and ${withCommas(LIMITS.webpPixels)} px in all`;
  const problem = `the picture would be ${size.width}x${size.height} px, over WebP's limit of ${limit}`;
  throw new LifeError("limit", problem, TOO_LARGE_REMEDY);
}

/** A chunk of odd length would need a byte of padding, but every chunk here has an even length. */
function writeChunk(type: string, ...parts: Uint8Array[]): Uint8Array {
  const data = concat(parts);
  return concat([encodeUtf8(type), uintBytes(4, data.length), data]);
}

/** Writes each value as a little-endian integer of `bytesEach` bytes. */
function uintBytes(bytesEach: number, ...values: number[]): Uint8Array {
  return Uint8Array.from(
    values.flatMap((value) => Array.from({ length: bytesEach }, (_, at) => value >>> (8 * at))),
  );
}
