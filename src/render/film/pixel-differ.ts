import code from "#wasm/screen";
import { areaOf, type Box, type Size } from "../../core/geometry.js";
import {
  ANY_COLOUR,
  COLOUR_ORDER,
  COLOURS_USED,
  PICTURES,
  STRIPE_HEADER_BYTES,
} from "../../wasm/assembly/picture-layout.js";
import { Addresses, instanceOf, type Memory, memoryOf } from "../../wasm/instance.js";
import { createDelayRounder, type Film } from "./film.js";
import { Painter } from "./paint.js";
import { type MaskKernels, ONE_PIXEL, Patch, readDifferenceBox } from "./patch.js";

/** See wasm/assembly/screen.ts. */
interface Kernels extends MaskKernels {
  memory: Memory;
  findDifferences(
    before: number,
    after: number,
    width: number,
    height: number,
    colour: number,
  ): void;
  show(
    next: number,
    shown: number,
    stride: number,
    width: number,
    height: number,
    stripe: number,
  ): void;
  renumber(stripe: number): number;
  placeOf(colour: number): number;
}

/**
 * What a viewer of an animation has on show, for an encoder that writes one rectangle a frame. It
 * starts transparent. Unlike `Changes` it suits any film, and its cost follows the picture's area.
 */
export class PixelDiffer {
  private readonly kernels: Kernels;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly at: Record<"shown" | "next" | "later" | "stripe", number>;

  constructor(
    private readonly size: Size,
    private readonly clear: number,
  ) {
    const [all, area] = [new Addresses(PICTURES), areaOf(size)];
    const [shown, next, later] = [all.take(area), all.take(area), all.take(area)];
    this.at = { shown, next, later, stripe: all.take(STRIPE_HEADER_BYTES + 4 * area) };
    this.kernels = instanceOf<Kernels>(code, memoryOf(all.end));
    this.bytes = new Uint8Array(this.kernels.memory.buffer).fill(clear, shown, shown + area);
    this.words = new Int32Array(this.kernels.memory.buffer);
  }

  /** Takes a copy of the frame that is to be shown next. */
  prepare(pixels: Uint8Array): void {
    this.bytes.set(pixels, this.at.next);
  }

  /** The box of its pixels that differ from those on show. */
  findChangedBox(): Box | undefined {
    return this.boxOfDifferences(this.at.shown, this.at.next, ANY_COLOUR);
  }

  /** The box of its pixels that turn transparent in a later frame. */
  findVanishingBox(later: Uint8Array): Box | undefined {
    this.bytes.set(later, this.at.later);
    return this.boxOfDifferences(this.at.next, this.at.later, this.clear);
  }

  /** Puts one box of it on show. The patch is valid until the next call. */
  show(box: Box): Patch {
    const { kernels, size } = this;
    const { shown, next, stripe } = this.at;
    const corner = box.y * size.width + box.x;
    kernels.show(next + corner, shown + corner, size.width, box.width, box.height, stripe);
    const end = stripe + STRIPE_HEADER_BYTES + this.words[stripe / 4]!;
    return new Patch(box, this.bytes.subarray(stripe, end), kernels, this.clear);
  }

  erase({ x, y, width, height }: Box): void {
    for (let row = y; row < y + height; row++) {
      const start = this.at.shown + row * this.size.width + x;
      this.bytes.fill(this.clear, start, start + width);
    }
  }

  /** Numbers the last patch's colours by their first use, and returns the highest. The transparent one must keep its index. */
  renumber(): number {
    return this.kernels.renumber(this.at.stripe);
  }

  /** Counts these colours as used, and gives all those so far in the order of their numbers. */
  reserveColours(colours: Iterable<number>): number[] {
    for (const colour of colours) this.kernels.placeOf(colour);
    return [...this.bytes.subarray(COLOUR_ORDER, COLOUR_ORDER + this.words[COLOURS_USED / 4]!)];
  }

  private boxOfDifferences(before: number, after: number, colour: number): Box | undefined {
    this.kernels.findDifferences(before, after, this.size.width, this.size.height, colour);
    return readDifferenceBox(this.words);
  }
}

/** A frame as what changed. It is valid until the next. */
export interface FrameDelta {
  patch: Patch;
  /** Its transparent pixels let the frame before show through. Otherwise they replace it. */
  blends: boolean;
  milliseconds: number;
}

/**
 * A film for a format whose frames can either blend or replace. The first is whole, and each starts at
 * a multiple of `alignment`.
 */
export async function* diffFrames(film: Film, alignment = 1): AsyncGenerator<FrameDelta> {
  const painter = new Painter(film);
  const screen = new PixelDiffer(film.size, film.palette.transparent);
  const delayOf = createDelayRounder(1000);
  // Under a view that moves, rows are most like those above them when nothing is masked.
  const mayBlend = film.hasStationaryTiles && !film.canTurnTransparent;
  let isFirst = true;
  for await (const frame of film.frames) {
    screen.prepare(painter.paint(frame));
    const { x, y, width, height } = isFirst
      ? { x: 0, y: 0, ...film.size }
      : (screen.findChangedBox() ?? ONE_PIXEL);
    const [left, above] = [x % alignment, y % alignment];
    const box = { x: x - left, y: y - above, width: width + left, height: height + above };
    const patch = screen.show(box);
    // Unlike packing it both ways, this chooses the same under any zlib.
    const blends = !isFirst && mayBlend && patch.roughnessMasked() < 1;
    if (blends) patch.maskAll();
    yield { patch, blends, milliseconds: delayOf(frame) };
    isFirst = false;
  }
}
