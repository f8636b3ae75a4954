// The frames of a GIF in which any pixel may change: the view moves, or pixels turn transparent.
import { concat } from "../../core/bytes.js";
import { type Box, union } from "../../core/geometry.js";
import type { WorkerPool } from "../../core/system.js";
import { createDelayRounder, type Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { ONE_PIXEL } from "../../render/film/patch.js";
import { PixelDiffer } from "../../render/film/pixel-differ.js";
import { DISPOSE_ERASE, DISPOSE_KEEP, minCodeSizeOf, writeHeaderAndFirstFrame } from "./blocks.js";
import { FrameWriter, type UncompressedFrame } from "./frame-writer.js";

/** A smaller file is held back, to leave unused colours out of its head. In a larger they hardly count. */
const SMALL_FILE = 1 << 16;
/**
 * Codes are as wide as a frame's highest index needs, so the file numbers its colours by first use. These
 * stay put, as one of them is the transparent one.
 */
const FIRST_COLOURS = [0, 1, 2];

export async function* encodePatches(
  film: Film,
  crew: WorkerPool | undefined,
): AsyncGenerator<Uint8Array> {
  const { size, palette } = film;
  const screen = new PixelDiffer(size, palette.transparent);
  screen.reserveColours(FIRST_COLOURS);
  const frames = framesOf(film, screen);
  const writer = new FrameWriter();
  // The crew has no part in these, or the head would depend on how far ahead it had got.
  const held: Uint8Array[] = [];
  let next = await frames.next();
  for (let bytes = 0; !next.done && bytes < SMALL_FILE; next = await frames.next()) {
    held.push(new Uint8Array(writer.write(next.value)));
    bytes += held.at(-1)!.length;
  }
  // If frames are still to come, it needs every colour.
  const order = screen.reserveColours(next.done ? [] : palette.colours.keys());
  const colours = order.map((colour) => palette.colours[colour]!);
  // gifenc writes a head only with a frame, so it is given a pixel that is thrown away.
  const { head } = writeHeaderAndFirstFrame(
    { ...film, palette: { ...palette, colours } },
    Uint8Array.of(0),
    0,
  );
  yield concat([head, ...held]);
  if (!next.done) yield writer.write(next.value);
  yield* writer.writeAll(frames, film.count - held.length - 1, crew);
}

/**
 * A frame can only cover pixels. To make one transparent again, the frame before must hold it and be
 * erased. So each frame is given when the next is known.
 */
async function* framesOf(
  film: Film,
  screen: PixelDiffer,
): AsyncGenerator<UncompressedFrame, undefined> {
  const { transparent: clear, hasTransparency: isSeeThrough } = film.palette;
  const painter = new Painter(film);
  const delayOf = createDelayRounder(100);
  let centiseconds: number | undefined;
  let isFirst = true;

  function shown(vanishing: Box | undefined): UncompressedFrame {
    const box = union(screen.findChangedBox(), vanishing) ?? ONE_PIXEL;
    const { stripes } = screen.show(box);
    if (vanishing) screen.erase(box);
    // Some viewers take a GIF for transparent if its first frame names such an index.
    const namesClear = !isFirst || isSeeThrough;
    isFirst = false;
    return {
      box,
      stripes,
      centiseconds: centiseconds!,
      disposal: vanishing ? DISPOSE_ERASE : DISPOSE_KEEP,
      clear: namesClear ? clear : undefined,
      depth: minCodeSizeOf(screen.renumber()),
      maskWith: clear,
    };
  }

  for await (const frame of film.frames) {
    const pixels = painter.paint(frame);
    if (centiseconds !== undefined)
      yield shown(film.canTurnTransparent ? screen.findVanishingBox(pixels) : undefined);
    screen.prepare(pixels);
    centiseconds = delayOf(frame);
  }
  yield shown(undefined);
}
