import { GIFEncoder } from "gifenc";
import { bitLength } from "../../core/arithmetic.js";
import { Scratch } from "../../core/bytes.js";
import { centisecondsOf } from "../../app/options/playback.js";
import type { Settings } from "../../app/options/settings.js";
import { Changes } from "../../render/changes.js";
import type { Film, Frame } from "../../render/film.js";
import { paintFrame } from "../../render/paint.js";
import { DEAD } from "../../render/palette.js";
import { changeFrameBytes, ERASE, KEEP } from "./change-frame.js";
import { RunLzw } from "./run-lzw.js";

/** Stands in when nothing changed, because every shown tick is a frame. */
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 };

/** gifenc writes the file's structure and each whole frame. Other frames hold only changes. */
export async function* encodeGif(film: Film, settings: Settings): AsyncGenerator<Uint8Array> {
  const { width, height, label } = film.layout;
  const { colours, clear, background, isSeeThrough } = film.palette;
  const depth = Math.max(2, bitLength(colours.length - 1));
  // Drawing can only cover a pixel. To make one transparent again, the whole frame must go.
  const erases = clear === DEAD || (label !== undefined && background === clear);
  const gif = GIFEncoder({ auto: false });
  const pixels = new Uint8Array(width * height);
  const lzw = new RunLzw(depth);
  const scratch = new Scratch();
  const flushed = () => {
    const bytes = gif.bytesView();
    gif.reset();
    return bytes;
  };

  function wholeFrame(frame: Frame, first: boolean, centiseconds: number): Uint8Array {
    if (first) gif.writeHeader();
    gif.writeFrame(paintFrame(film, frame, pixels), width, height, {
      first,
      palette: first ? colours : undefined,
      colorDepth: depth,
      repeat: repeatCount(settings.plays),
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
    changes.scan(box, (runs, length, times) => lzw.add(runs, length, times));
    return changeFrameBytes({ box, centiseconds, clear, depth, codes: lzw.end() }, scratch);
  }

  let changes: Changes | undefined;
  let index = 0;
  for await (const frame of film.frames) {
    const centiseconds = centisecondsOf(index, film.count, settings);
    yield changes
      ? changeFrame(changes, frame, centiseconds)
      : wholeFrame(frame, index === 0, centiseconds);
    if (!erases && !film.scrolls) changes ??= new Changes(film, frame);
    index++;
  }
  gif.finish();
  yield flushed();
}

function repeatCount(plays: Settings["plays"]): number {
  if (plays === undefined || plays === "forever") return 0;
  return plays === 1 ? -1 : plays - 1;
}
