// Finds what changes from frame to frame by comparing pixels, for the formats that store one
// rectangle for each frame. It suits any film, and its cost follows the picture's area.
// tile-differ.ts is quicker, but suits only tiles that stay in place.
import code from "#wasm/screen";
import { areaOf, type Box, type Size } from "../../core/geometry.js";
import {
  ANY_COLOUR,
  COLOUR_ORDER,
  COLOURS_USED,
  PICTURES,
  STRIPE_HEADER_BYTES,
} from "../../wasm/assembly/picture-layout.js";
import { Addresses, createMemory, instantiate, type Memory } from "../../wasm/instance.js";
import { createDelayRounder, type Film } from "./film.js";
import { Painter } from "./paint.js";
import { type MaskKernels, ONE_PIXEL, Patch, readDifferenceBox } from "./patch.js";

/** The exports of wasm/assembly/screen.ts. */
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
  assignIndex(colour: number): number;
}

/**
 * Keeps the picture that a viewer of the animation is showing, which starts transparent. For each
 * frame, `prepare` it, find the box that has changed, and `show` that box.
 */
export class PixelDiffer {
  private readonly kernels: Kernels;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly addresses: Record<"shown" | "next" | "later" | "stripe", number>;

  constructor(
    private readonly size: Size,
    private readonly transparent: number,
  ) {
    const area = areaOf(size);
    const layout = new Addresses(PICTURES);
    const shown = layout.take(area);
    this.addresses = {
      shown,
      next: layout.take(area),
      later: layout.take(area),
      stripe: layout.take(STRIPE_HEADER_BYTES + 4 * area),
    };
    this.kernels = instantiate<Kernels>(code, createMemory(layout.end));
    this.bytes = new Uint8Array(this.kernels.memory.buffer).fill(transparent, shown, shown + area);
    this.words = new Int32Array(this.kernels.memory.buffer);
  }

  /** Takes a copy of the frame that is to be shown next. */
  prepare(pixels: Uint8Array): void {
    this.bytes.set(pixels, this.addresses.next);
  }

  /** Finds the box of the prepared frame's pixels that differ from those being shown. */
  findChangedBox(): Box | undefined {
    return this.findDifferences(this.addresses.shown, this.addresses.next, ANY_COLOUR);
  }

  /** Finds the box of the prepared frame's pixels that turn transparent in the frame after it. */
  findVanishingBox(later: Uint8Array): Box | undefined {
    this.bytes.set(later, this.addresses.later);
    return this.findDifferences(this.addresses.next, this.addresses.later, this.transparent);
  }

  /** Shows one box of the prepared frame. The patch is valid until the next call. */
  show(box: Box): Patch {
    const { kernels, size } = this;
    const { shown, next, stripe } = this.addresses;
    const corner = box.y * size.width + box.x;
    kernels.show(next + corner, shown + corner, size.width, box.width, box.height, stripe);
    const end = stripe + STRIPE_HEADER_BYTES + this.words[stripe / 4]!;
    return new Patch(box, this.bytes.subarray(stripe, end), kernels, this.transparent);
  }

  /** Makes a box of the shown picture transparent. */
  erase({ x, y, width, height }: Box): void {
    for (let row = y; row < y + height; row++) {
      const start = this.addresses.shown + row * this.size.width + x;
      this.bytes.fill(this.transparent, start, start + width);
    }
  }

  /**
   * Renumbers the last patch's colours in the order in which the film first used them, and returns
   * the highest number. The transparent colour must keep its index, so reserve that first.
   */
  renumber(): number {
    return this.kernels.renumber(this.addresses.stripe);
  }

  /** Counts these palette indices as used, and lists all that have been, in their new order. */
  reserveColours(colours: Iterable<number>): number[] {
    for (const colour of colours) this.kernels.assignIndex(colour);
    return [...this.bytes.subarray(COLOUR_ORDER, COLOUR_ORDER + this.words[COLOURS_USED / 4]!)];
  }

  private findDifferences(before: number, after: number, colour: number): Box | undefined {
    this.kernels.findDifferences(before, after, this.size.width, this.size.height, colour);
    return readDifferenceBox(this.words);
  }
}

/** What one frame changes. It is valid until the next frame. */
export interface FrameDelta {
  patch: Patch;
  /**
   * Whether the frame before shows through the patch's transparent pixels, or is replaced by them.
   */
  blends: boolean;
  milliseconds: number;
}

/**
 * Turns a film into patches for WebP or APNG, whose frames can either blend or replace. The first
 * patch is the whole picture. The x and y of each are multiples of `alignment`.
 */
export async function* diffFrames(film: Film, alignment = 1): AsyncGenerator<FrameDelta> {
  const painter = new Painter(film);
  const differ = new PixelDiffer(film.size, film.palette.transparent);
  const roundDelay = createDelayRounder(1000);
  // When the view moves, a row is most like the row above it if nothing is masked.
  const mayBlend = film.hasStationaryTiles && !film.canTurnTransparent;
  let isFirst = true;
  for await (const frame of film.frames) {
    differ.prepare(painter.paint(frame));
    const box = isFirst ? { x: 0, y: 0, ...film.size } : (differ.findChangedBox() ?? ONE_PIXEL);
    const patch = differ.show(alignBox(box, alignment));
    // Compressing both ways and keeping the smaller would make the choice depend on zlib's version.
    const blends = !isFirst && mayBlend && patch.measureRoughness() < 1;
    if (blends) patch.maskAll();
    yield { patch, blends, milliseconds: roundDelay(frame) };
    isFirst = false;
  }
}

/** Extends a box left and up, until its x and y are multiples of `alignment`. */
export function alignBox({ x, y, width, height }: Box, alignment: number): Box {
  const [left, above] = [x % alignment, y % alignment];
  return { x: x - left, y: y - above, width: width + left, height: height + above };
}
