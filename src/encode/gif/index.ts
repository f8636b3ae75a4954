// Writes a GIF. After the first, each frame covers only the box of what changed, and within that
// box the transparent index lets the frame before show through. There are two ways to find the
// changes: by comparing tiles, here, or when tiles will not do, by comparing pixels, in patches.ts.
import type { EncodeContext } from "../../core/system.js";
import { type AnyFilm, createDelayRounder, type Film, type Frame } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { TileDiffer } from "../../render/film/tile-differ.js";
import { DISPOSE_KEEP, minCodeSizeOf, TRAILER, writeHeaderAndFirstFrame } from "./blocks.js";
import { FrameWriter, type UncompressedFrame } from "./frame-writer.js";

export async function* encodeGif(
  given: AnyFilm,
  context: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const film = given.isTrueColour
    ? await (await import("../../render/true-colour/quantise.js")).quantise(given)
    : given;
  const encode = TileDiffer.suits(film)
    ? encodeChangedTiles
    : (await import("./patches.js")).encodePatches;
  yield* encode(film, context);
  yield Uint8Array.of(TRAILER);
}

/**
 * Encodes a film whose tiles stay in place. After the first frame, only changed tiles are drawn.
 */
async function* encodeChangedTiles(film: Film, context: EncodeContext): AsyncGenerator<Uint8Array> {
  const { colours, transparent } = film.palette;
  const minCodeSize = minCodeSizeOf(colours.length - 1);
  const nextDelay = createDelayRounder(100);
  const frames = film.frames[Symbol.asyncIterator]();
  const first = (await frames.next()).value as Frame;
  const pixels = new Painter(film).paint(first);
  const start = writeHeaderAndFirstFrame(film, pixels, nextDelay(first));
  yield start.header;
  yield start.frame;

  const differ = new TileDiffer(film, first);
  async function* diffLaterFrames(): AsyncGenerator<UncompressedFrame> {
    for await (const frame of { [Symbol.asyncIterator]: () => frames }) {
      const { box, stripes } = differ.advance(frame);
      const centiseconds = nextDelay(frame);
      yield { box, stripes, centiseconds, disposal: DISPOSE_KEEP, transparent, minCodeSize };
    }
  }
  yield* new FrameWriter().writeAll(diffLaterFrames(), film.count - 1, context);
  differ.close();
}
