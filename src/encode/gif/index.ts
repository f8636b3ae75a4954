import { Scratch } from "../../core/bytes.js";
import { Changes } from "../../render/film/changes.js";
import { delaysIn, type Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { ONE_PIXEL } from "../../render/film/screen.js";
import { frameBytes, KEEP, TRAILER } from "./frame.js";
import { depthFor, openingOf } from "./opening.js";
import { RunLzw } from "./run-lzw.js";

export async function* encodeGif(film: Film): AsyncGenerator<Uint8Array> {
  yield* Changes.suits(film) ? changedTiles(film) : (await import("./patches.js")).patches(film);
  yield Uint8Array.of(TRAILER);
}

/** After the first frame, only the tiles that changed. */
async function* changedTiles(film: Film): AsyncGenerator<Uint8Array> {
  const { colours, clear } = film.palette;
  const depth = depthFor(colours.length - 1);
  const lzw = new RunLzw(depth);
  const scratch = new Scratch();
  const delayOf = delaysIn(100);
  let changes: Changes | undefined;
  for await (const frame of film.frames) {
    const centiseconds = delayOf(frame);
    if (!changes) {
      const opening = openingOf(film, new Painter(film).paint(frame), centiseconds);
      yield* [opening.head, opening.frame];
      changes = new Changes(film, frame);
      continue;
    }
    const box = changes.advance(frame) ?? ONE_PIXEL;
    lzw.begin();
    changes.scan(box, (pairs, length, times) => lzw.add(pairs, length, times));
    yield frameBytes(
      { box, centiseconds, disposal: KEEP, clear, depth, codes: lzw.end() },
      scratch,
    );
  }
}
