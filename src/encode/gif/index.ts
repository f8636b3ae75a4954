import type { EncodeContext, WorkerPool } from "../../core/system.js";
import { Changes } from "../../render/film/changes.js";
import { delaysIn, type Film, type Frame } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { KEEP, TRAILER } from "./frame.js";
import { FrameWriter, type Unpacked } from "./frame-writer.js";
import { depthFor, openingOf } from "./opening.js";

export async function* encodeGif(
  film: Film,
  { system, threads }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const encode = Changes.suits(film) ? changedTiles : (await import("./patches.js")).patches;
  yield* encode(film, threads > 1 ? system.createGifPool(threads - 1) : undefined);
  yield Uint8Array.of(TRAILER);
}

/** After the first frame, only the tiles that changed. */
async function* changedTiles(film: Film, crew: WorkerPool | undefined): AsyncGenerator<Uint8Array> {
  const { colours, clear } = film.palette;
  const depth = depthFor(colours.length - 1);
  const delayOf = delaysIn(100);
  const frames = film.frames[Symbol.asyncIterator]();
  const first = (await frames.next()).value as Frame;
  const opening = openingOf(film, new Painter(film).paint(first), delayOf(first));
  yield* [opening.head, opening.frame];
  const changes = new Changes(film, first);
  async function* rest(): AsyncGenerator<Unpacked> {
    for await (const frame of { [Symbol.asyncIterator]: () => frames }) {
      const { box, stripes } = changes.advance(frame);
      yield { box, stripes, centiseconds: delayOf(frame), disposal: KEEP, clear, depth };
    }
  }
  yield* new FrameWriter().writeAll(rest(), film.count - 1, crew);
  changes.close();
}
