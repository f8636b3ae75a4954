// Encodes a GIF in which any pixel may change, because the view moves or pixels turn transparent.
// Each frame is painted in full and compared with what is on show, and the box of the differences
// is written as a patch.
//
// A frame's LZW codes are only as wide as its highest index needs, so the colours are renumbered in
// the order of their first use. The header, which holds the palette, must therefore wait. The first
// frames are held back, and if the film ends among them the palette lists only the colours used.
import { concat } from "../../core/bytes.js";
import { type Box, union } from "../../core/geometry.js";
import type { EncodeContext } from "../../core/system.js";
import { createDelayRounder, type Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { ONE_PIXEL } from "../../render/film/patch.js";
import { PixelDiffer } from "../../render/film/pixel-differ.js";
import { DISPOSE_ERASE, DISPOSE_KEEP, minCodeSizeOf, writeHeaderAndFirstFrame } from "./blocks.js";
import { FrameWriter, type UncompressedFrame } from "./frame-writer.js";

/** Frames are held back up to this size. In a larger file, unused colours hardly count. */
const MAX_HELD_BYTES = 1 << 16;
/** These colours are never renumbered, because one of them is the transparent one. */
const FIXED_COLOURS = [0, 1, 2];

export async function* encodePatches(
  film: Film,
  context: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const { size, palette } = film;
  const differ = new PixelDiffer(size, palette.transparent);
  differ.reserveColours(FIXED_COLOURS);
  const frames = diffPatches(film, differ);
  const writer = new FrameWriter();

  // No worker is used for these frames, or the palette would depend on how far ahead it had got.
  const held: Uint8Array[] = [];
  let heldBytes = 0;
  let next = await frames.next();
  while (!next.done && heldBytes < MAX_HELD_BYTES) {
    const bytes = writer.write(next.value).slice();
    held.push(bytes);
    heldBytes += bytes.length;
    next = await frames.next();
  }

  // If frames are still to come, they may use any colour.
  const order = differ.reserveColours(next.done ? [] : palette.colours.keys());
  const colours = order.map((colour) => palette.colours[colour]!);
  const renumbered = { ...film, palette: { ...palette, colours } };
  // gifenc writes a header only with a frame, so it is given a pixel that is thrown away.
  const { header } = writeHeaderAndFirstFrame(renumbered, Uint8Array.of(0), 0);
  yield concat([header, ...held]);
  if (!next.done) yield writer.write(next.value);
  yield* writer.writeAll(frames, film.count - held.length - 1, context);
}

/**
 * A GIF frame can only paint over pixels. For a pixel to turn transparent again, the frame before
 * must include it in its box, and be erased. So each frame is yielded only once the next is known.
 */
async function* diffPatches(
  film: Film,
  differ: PixelDiffer,
): AsyncGenerator<UncompressedFrame, undefined> {
  const { transparent, hasTransparency } = film.palette;
  const painter = new Painter(film);
  const nextDelay = createDelayRounder(100);
  /** The delay of the frame that the differ has been prepared with, once there is one. */
  let centiseconds: number | undefined;
  let isFirst = true;

  /** `vanishing` is the box of the pixels that the frame after this one makes transparent. */
  function showPreparedFrame(vanishing: Box | undefined): UncompressedFrame {
    const box = union(differ.findChangedBox(), vanishing) ?? ONE_PIXEL;
    const { stripes } = differ.show(box);
    if (vanishing) differ.erase(box);
    // Some viewers treat a whole GIF as transparent if its first frame has a transparent index.
    const hasTransparentIndex = !isFirst || hasTransparency;
    isFirst = false;
    return {
      box,
      stripes,
      centiseconds: centiseconds!,
      disposal: vanishing ? DISPOSE_ERASE : DISPOSE_KEEP,
      transparent: hasTransparentIndex ? transparent : undefined,
      minCodeSize: minCodeSizeOf(differ.renumber()),
      maskWith: transparent,
    };
  }

  for await (const frame of film.frames) {
    const pixels = painter.paint(frame);
    if (centiseconds !== undefined) {
      const vanishing = film.canTurnTransparent ? differ.findVanishingBox(pixels) : undefined;
      yield showPreparedFrame(vanishing);
    }
    differ.prepare(pixels);
    centiseconds = nextDelay(frame);
  }
  yield showPreparedFrame(undefined);
}
