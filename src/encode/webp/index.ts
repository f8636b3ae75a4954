// Writes lossless WebP. libwebp compresses each frame as a still, and this file puts the stills
// into an animation, following the WebP Container Specification (RFC 9649):
//
//   RIFF <length> WEBP   VP8X (size)   ANIM (plays)   ANMF (box, delay, pixels)   ANMF ...
//
// The length comes first and is known last, so an animation is spooled and then amended.
import { concat, encodeUtf8 } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import { areaOf, longerSideOf } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { compressInOrder, type FrameCompressor } from "../../core/pool-queue.js";
import type { Amend, EncodeContext } from "../../core/system.js";
import { withCommas } from "../../core/text.js";
import type { AnyFilm } from "../../render/film/film.js";
import { diffAsRgba, type RgbaDelta } from "../../render/film/rgba-differ.js";
import { loadStillEncoder, maxStillBytes } from "./codec.js";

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

/** A worker repays its start if each thread looks likely to get this many more pixels. */
const MIN_PIXELS_PER_THREAD = 4_000_000;
/** More pixels than this would take too much memory on several threads at once. */
const MAX_TASK_PIXELS = 1 << 22;

/** Each frame with a whole WebP file of its pixels. */
type Stills = AsyncIterable<[RgbaDelta, Uint8Array]>;

export async function* encodeWebp(
  film: AnyFilm,
  context: EncodeContext,
): AsyncGenerator<Uint8Array> {
  checkFits(film);
  const stills = compressFrames(film, context);
  // More programs read a still than an animation of one frame.
  if (film.count > 1)
    yield* context.system.spool(writeAnimation(film, stills), writeRiffLength, context);
  else for await (const [, still] of stills) yield still;
}

async function* compressFrames(film: AnyFilm, context: EncodeContext): Stills {
  const encodeStill = await loadStillEncoder(() => context.system.loadWebpCodec());
  const { isTrueColour } = film;
  let framesLeft = film.count;
  const compressor: FrameCompressor<RgbaDelta> = {
    compress: ({ rgba, box }) => encodeStill(rgba, { ...box, isTrueColour }),
    offer({ rgba, box }, pool) {
      framesLeft--;
      if (areaOf(box) > MAX_TASK_PIXELS) return undefined;
      const task = pool.offer(rgba, { webp: { ...box, isTrueColour } }, maxStillBytes(rgba));
      if (!task && areaOf(box) * framesLeft > MIN_PIXELS_PER_THREAD * (pool.size + 1))
        pool.addWorker();
      return task;
    },
  };
  const frames = diffAsRgba(film, ALIGNMENT);
  for await (const [frame, still] of compressInOrder(frames, compressor, context)) {
    if (still.length === 0)
      throw new LifeError("limit", "a frame is too large and busy for WebP", TOO_LARGE_REMEDY);
    yield [frame, still];
  }
}

async function* writeAnimation(film: AnyFilm, stills: Stills): AsyncGenerator<Uint8Array> {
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
  for await (const [{ box, blends, milliseconds }, still] of stills) {
    const { x, y, width, height } = box;
    const placeAndDelay = uintBytes(
      3,
      x / ALIGNMENT,
      y / ALIGNMENT,
      width - 1,
      height - 1,
      milliseconds,
    );
    // What follows a still's RIFF header is what a frame of an animation holds.
    const pixels = still.subarray(RIFF_HEADER_BYTES);
    yield writeChunk("ANMF", placeAndDelay, uintBytes(1, blends ? 0 : DO_NOT_BLEND), pixels);
  }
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

function checkFits({ size }: AnyFilm): void {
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
