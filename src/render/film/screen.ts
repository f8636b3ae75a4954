import code from "#wasm/screen";
import { areaOf, type Box, type Size } from "../../core/geometry.js";
import {
  ANY_COLOUR,
  COLOURS_USED,
  ORDER,
  PICTURES,
  STRIPE_HEAD,
} from "../../wasm/assembly/picture-layout.js";
import { Addresses, instanceOf, type Memory, memoryOf } from "../../wasm/instance.js";
import { type Masks, Patch } from "./patch.js";
import { boxFoundIn } from "./runs.js";

/** See wasm/assembly/screen.ts. */
interface Kernels extends Masks {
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
export class Screen {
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
    this.at = { shown, next, later, stripe: all.take(STRIPE_HEAD + 4 * area) };
    this.kernels = instanceOf<Kernels>(code, memoryOf(all.end));
    this.bytes = new Uint8Array(this.kernels.memory.buffer).fill(clear, shown, shown + area);
    this.words = new Int32Array(this.kernels.memory.buffer);
  }

  /** Takes a copy of the frame that is to be shown next. */
  prepare(pixels: Uint8Array): void {
    this.bytes.set(pixels, this.at.next);
  }

  /** The box of its pixels that differ from those on show. */
  boxOfChanges(): Box | undefined {
    return this.boxOfDifferences(this.at.shown, this.at.next, ANY_COLOUR);
  }

  /** The box of its pixels that turn transparent in a later frame. */
  boxOfVanishing(later: Uint8Array): Box | undefined {
    this.bytes.set(later, this.at.later);
    return this.boxOfDifferences(this.at.next, this.at.later, this.clear);
  }

  /** Puts one box of it on show. The patch is valid until the next call. */
  show(box: Box): Patch {
    const { kernels, size } = this;
    const { shown, next, stripe } = this.at;
    const corner = box.y * size.width + box.x;
    kernels.show(next + corner, shown + corner, size.width, box.width, box.height, stripe);
    const end = stripe + STRIPE_HEAD + this.words[stripe / 4]!;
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
  use(colours: Iterable<number>): number[] {
    for (const colour of colours) this.kernels.placeOf(colour);
    return [...this.bytes.subarray(ORDER, ORDER + this.words[COLOURS_USED / 4]!)];
  }

  private boxOfDifferences(before: number, after: number, colour: number): Box | undefined {
    this.kernels.findDifferences(before, after, this.size.width, this.size.height, colour);
    return boxFoundIn(this.words);
  }
}
