// The frames of a GIF in which any pixel may change: the view moves, or pixels turn transparent.
import { Scratch } from "../../core/bytes.js";
import { areaOf, type Box, union } from "../../core/geometry.js";
import { delaysIn, type Film } from "../../render/film.js";
import { Painter } from "../../render/paint.js";
import type { Palette } from "../../render/palette.js";
import type { Patch } from "../../render/patch.js";
import { boxOfDifferences, ONE_PIXEL, Screen } from "../../render/screen.js";
import { ERASE, frameBytes, KEEP } from "./frame.js";
import { depthFor, openingOf } from "./opening.js";
import { RunLzw } from "./run-lzw.js";

/** A way that is this much longer than the best so far will not win by keeping its table. */
const WORTH_ANOTHER_TRY = 1.1;

/**
 * A frame can only cover pixels. To make one transparent again, the frame before must hold it and be
 * erased. So each frame is written when the next is known.
 */
export async function* patches(film: Film): AsyncGenerator<Uint8Array> {
  const { size, palette, canTurnClear } = film;
  const painter = new Painter(film);
  const delayOf = delaysIn(100);
  const waiting = { pixels: new Uint8Array(areaOf(size)), centiseconds: 0 };
  let writer: PatchWriter | undefined;
  for await (const frame of film.frames) {
    const pixels = painter.paint(frame);
    if (writer) {
      const vanishing = canTurnClear
        ? boxOfDifferences(waiting.pixels, pixels, size, palette.clear)
        : undefined;
      yield writer.frame(waiting, vanishing);
    } else yield (writer = new PatchWriter(film, pixels)).head();
    waiting.pixels.set(pixels);
    waiting.centiseconds = delayOf(frame);
  }
  yield writer!.frame(waiting, undefined);
}

class PatchWriter {
  private readonly screen: Screen;
  /** The film's colours in the file's order, and the file's index for each. */
  private readonly order: number[];
  private readonly indices: number[];
  private readonly lzws: RunLzw[] = [];
  private readonly bestCodes = new Scratch();
  private readonly scratch = new Scratch();
  private isFirst = true;

  constructor(
    private readonly film: Film,
    first: Uint8Array,
  ) {
    this.screen = new Screen(film.size, film.palette.clear);
    this.order = orderOf(film.palette, first);
    this.indices = film.palette.colours.map((_, colour) => this.order.indexOf(colour));
  }

  head(): Uint8Array {
    const { palette } = this.film;
    const colours = this.order.map((colour) => palette.colours[colour]!);
    return openingOf({ ...this.film, palette: { ...palette, colours } }, Uint8Array.of(0), 0).head;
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
    const lzw = this.lzwFor(patch.renumber(this.indices));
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

  /** No rule foretells which way compresses best, so each is tried. */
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
    tryIt();
    if (patch.maskMixed()) tryIt();
    if (patch.maskAll()) tryIt();
    return best!;
  }
}

/**
 * A frame's codes are as wide as its highest index needs, so the first frame's colours come first:
 * they are often all that is ever used. The transparent index stays where it is.
 */
function orderOf({ colours, clear }: Palette, first: Uint8Array): number[] {
  const isUsed = new Uint8Array(colours.length);
  for (let at = 0; at < first.length; at++) isUsed[first[at]!] = 1;
  return [...colours.keys()]
    .filter((colour) => colour !== clear)
    .sort((a, b) => isUsed[b]! - isUsed[a]!)
    .toSpliced(clear, 0, clear);
}
