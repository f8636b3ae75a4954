import { GIFEncoder } from "gifenc";
import { bitLength } from "../../core/arithmetic.js";
import { Scratch } from "../../core/bytes.js";
import { Changes } from "../../render/changes.js";
import type { Film, Frame } from "../../render/film.js";
import { Painter } from "../../render/paint.js";
import { changeFrameBytes, ERASE, KEEP } from "./change-frame.js";
import { RunLzw } from "./run-lzw.js";

/** A frame in which nothing changed is still written, and a frame has at least one pixel. */
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 };

/** gifenc writes the file's structure and each whole frame. Other frames hold only changes. */
export async function* encodeGif(film: Film): AsyncGenerator<Uint8Array> {
  const { width, height } = film.size;
  const { colours, clear, isSeeThrough } = film.palette;
  const depth = Math.max(2, bitLength(colours.length - 1));
  // A frame can only cover pixels. To make one transparent again, the frame before must be erased.
  const erases = film.canTurnClear;
  const gif = GIFEncoder({ auto: false });
  const painter = new Painter(film);
  const lzw = new RunLzw(depth);
  const scratch = new Scratch();
  const flushed = () => {
    const bytes = gif.bytesView();
    gif.reset();
    return bytes;
  };

  function wholeFrame(frame: Frame, first: boolean, centiseconds: number): Uint8Array {
    if (first) gif.writeHeader();
    gif.writeFrame(painter.paint(frame), width, height, {
      first,
      palette: first ? colours : undefined,
      colorDepth: depth,
      repeat: repeatCount(film.plays),
      delay: centiseconds * 10,
      transparent: isSeeThrough,
      transparentIndex: clear,
      dispose: erases ? ERASE : KEEP,
    });
    return flushed();
  }

  function changeFrame(changes: Changes, frame: Frame, centiseconds: number): Uint8Array {
    const box = changes.advance(frame) ?? ONE_PIXEL;
    lzw.begin();
    changes.scan(box, (pairs, length, times) => lzw.add(pairs, length, times));
    return changeFrameBytes({ box, centiseconds, clear, depth, codes: lzw.end() }, scratch);
  }

  let changes: Changes | undefined;
  let isFirst = true;
  let shownUntil = 0;
  for await (const frame of film.frames) {
    const centiseconds = Math.round(frame.endsAt * 100) - shownUntil;
    yield changes
      ? changeFrame(changes, frame, centiseconds)
      : wholeFrame(frame, isFirst, centiseconds);
    if (Changes.suits(film)) changes ??= new Changes(film, frame);
    isFirst = false;
    shownUntil += centiseconds;
  }
  gif.finish();
  yield flushed();
}

function repeatCount(plays: Film["plays"]): number {
  if (plays === "forever") return 0;
  return plays === 1 ? -1 : plays - 1;
}
