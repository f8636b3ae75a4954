// The frames of a GIF in which any pixel may change: the view moves, or pixels turn transparent.
import { Scratch } from "../../core/bytes.js";
import { areaOf, type Box, union } from "../../core/geometry.js";
import { boxOfDifferences } from "../../render/film/differences.js";
import { delaysIn, type Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import type { Patch } from "../../render/film/patch.js";
import { ONE_PIXEL, Screen } from "../../render/film/screen.js";
import { ERASE, frameBytes, KEEP } from "./frame.js";
import { depthFor, openingOf } from "./opening.js";
import { RunLzw } from "./run-lzw.js";

/** A way that is this much longer than the best so far will not win by keeping its table. */
const WORTH_ANOTHER_TRY = 1.1;
/** Masking some runs, or all, seldom wins if masking all makes a patch this much rougher. */
const [TOO_ROUGH_FOR_SOME, TOO_ROUGH_FOR_ALL] = [1.6, 1.2];
/** A smaller file is held back, to leave unused colours out of its head. In a larger they hardly count. */
const SMALL_FILE = 1 << 16;

export async function* patches(film: Film): AsyncGenerator<Uint8Array> {
  const writer = new PatchWriter(film);
  const frames = framesOf(film, writer);
  const held: Uint8Array[] = [];
  let next = await frames.next();
  for (let bytes = 0; !next.done && bytes < SMALL_FILE; next = await frames.next()) {
    held.push(new Uint8Array(next.value));
    bytes += next.value.length;
  }
  yield Buffer.concat([writer.head(next.done === true), ...held]);
  if (!next.done) yield next.value;
  yield* frames;
}

/**
 * A frame can only cover pixels. To make one transparent again, the frame before must hold it and be
 * erased. So each frame is written when the next is known.
 */
async function* framesOf(film: Film, writer: PatchWriter): AsyncGenerator<Uint8Array, undefined> {
  const { size, palette, canTurnClear } = film;
  const painter = new Painter(film);
  const delayOf = delaysIn(100);
  let waiting: { pixels: Uint8Array; centiseconds: number } | undefined;
  for await (const frame of film.frames) {
    const pixels = painter.paint(frame);
    if (waiting) {
      const vanishing = canTurnClear
        ? boxOfDifferences(waiting.pixels, pixels, size.width, undefined, palette.clear)
        : undefined;
      yield writer.frame(waiting, vanishing);
    }
    waiting ??= { pixels: new Uint8Array(areaOf(size)), centiseconds: 0 };
    waiting.pixels.set(pixels);
    waiting.centiseconds = delayOf(frame);
  }
  yield writer.frame(waiting!, undefined);
}

class PatchWriter {
  private readonly screen: Screen;
  /**
   * The film's colours as the file numbers them. Codes are as wide as a frame's highest index needs, so
   * they go by first use. These three stay put, as one of them is the transparent one.
   */
  private readonly order = [0, 1, 2];
  private readonly lzws: RunLzw[] = [];
  private readonly bestCodes = new Scratch();
  private readonly scratch = new Scratch();
  private isFirst = true;

  constructor(private readonly film: Film) {
    this.screen = new Screen(film.size, film.palette.clear);
  }

  /** If frames are still to come, it needs every colour. */
  head(hasAllFrames: boolean): Uint8Array {
    const { film, order } = this;
    const { palette } = film;
    if (!hasAllFrames)
      order.push(...[...palette.colours.keys()].filter((colour) => !order.includes(colour)));
    const colours = order.map((colour) => palette.colours[colour]!);
    // gifenc writes a head only with a frame, so it is given a pixel that is thrown away.
    return openingOf({ ...film, palette: { ...palette, colours } }, Uint8Array.of(0), 0).head;
  }

  /** `vanishing` holds the pixels that are transparent in the next frame and not in this one. */
  frame(
    { pixels, centiseconds }: { pixels: Uint8Array; centiseconds: number },
    vanishing: Box | undefined,
  ): Uint8Array {
    const { screen } = this;
    const { clear, isSeeThrough } = this.film.palette;
    const box = union(screen.boxOfChanges(pixels), vanishing) ?? ONE_PIXEL;
    const patch = screen.show(pixels, box);
    if (vanishing) screen.erase(box);
    const lzw = this.lzwFor(patch.renumber(this.order));
    const frame = {
      box,
      centiseconds,
      disposal: vanishing ? ERASE : KEEP,
      // Some viewers take a GIF for transparent if its first frame names such an index.
      clear: this.isFirst && !isSeeThrough ? undefined : clear,
      depth: lzw.depth,
      codes: this.shortestCodes(patch, lzw),
    };
    this.isFirst = false;
    return frameBytes(frame, this.scratch);
  }

  private lzwFor(highest: number): RunLzw {
    const depth = depthFor(highest);
    return (this.lzws[depth] ??= new RunLzw(depth));
  }

  /** No rule foretells which way compresses best, so the likely ones are tried. */
  private shortestCodes(patch: Patch, lzw: RunLzw): Uint8Array {
    let best: Uint8Array | undefined;
    const lengthWith = (mayRestart: boolean) => {
      lzw.begin(mayRestart);
      lzw.add(patch.pairs, patch.length, 1);
      const codes = lzw.end();
      if (!best || codes.length < best.length)
        (best = this.bestCodes.take(codes.length)).set(codes);
      return codes.length;
    };
    const tryIt = () => {
      const isClose = lengthWith(true) < WORTH_ANOTHER_TRY * best!.length;
      if (isClose && lzw.hasRestarted) lengthWith(false);
    };
    const roughness = patch.roughnessMasked();
    tryIt();
    if (roughness < TOO_ROUGH_FOR_SOME && patch.maskMixed()) tryIt();
    if (roughness < TOO_ROUGH_FOR_ALL && patch.maskAll()) tryIt();
    return best!;
  }
}
