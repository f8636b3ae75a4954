import type { EncodeContext, WorkerPool } from "../../core/system.js";
import { createDelayRounder, type Film, type Frame } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { TileDiffer } from "../../render/film/tile-differ.js";
import { DISPOSE_KEEP, minCodeSizeOf, TRAILER, writeHeaderAndFirstFrame } from "./blocks.js";
import { FrameWriter, type UncompressedFrame } from "./frame-writer.js";

export async function* encodeGif(
  film: Film,
  { system, threads }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const encode = TileDiffer.suits(film)
    ? changedTiles
    : (await import("./patches.js")).encodePatches;
  yield* encode(film, threads > 1 ? system.createGifPool(threads - 1) : undefined);
  yield Uint8Array.of(TRAILER);
}

/** After the first frame, only the tiles that changed. */
async function* changedTiles(film: Film, crew: WorkerPool | undefined): AsyncGenerator<Uint8Array> {
  const { colours, transparent: clear } = film.palette;
  const depth = minCodeSizeOf(colours.length - 1);
  const delayOf = createDelayRounder(100);
  const frames = film.frames[Symbol.asyncIterator]();
  const first = (await frames.next()).value as Frame;
  const opening = writeHeaderAndFirstFrame(film, new Painter(film).paint(first), delayOf(first));
  yield* [opening.head, opening.frame];
  const changes = new TileDiffer(film, first);
  async function* rest(): AsyncGenerator<UncompressedFrame> {
    for await (const frame of { [Symbol.asyncIterator]: () => frames }) {
      const { box, stripes } = changes.advance(frame);
      yield { box, stripes, centiseconds: delayOf(frame), disposal: DISPOSE_KEEP, clear, depth };
    }
  }
  yield* new FrameWriter().writeAll(rest(), film.count - 1, crew);
  changes.close();
}
