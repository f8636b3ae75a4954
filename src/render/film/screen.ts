import { areaOf, type Box, type Size } from "../../core/geometry.js";
import { boxOfDifferences } from "./differences.js";
import { Patch } from "./patch.js";

/** A frame in which nothing changed is still written, and a frame has at least one pixel. */
export const ONE_PIXEL: Box = { x: 0, y: 0, width: 1, height: 1 };

/**
 * What a viewer of an animation has on show, for an encoder that writes one rectangle a frame. It
 * starts transparent. Unlike `Changes` it suits any film, and its cost follows the picture's area.
 */
export class Screen {
  private readonly shown: Buffer;
  private readonly patch: Patch;

  constructor(
    private readonly size: Size,
    private readonly clear: number,
  ) {
    this.shown = Buffer.alloc(areaOf(size), clear);
    this.patch = new Patch(clear);
  }

  /** The box of the pixels that differ from those on show. */
  boxOfChanges(pixels: Uint8Array): Box | undefined {
    return boxOfDifferences(this.shown, pixels, this.size.width);
  }

  /** Puts one box of a frame on show. The patch is valid until the next call. */
  show(pixels: Uint8Array, box: Box): Patch {
    const { shown, patch } = this;
    patch.begin(box);
    for (const [start, end] of this.rowsOf(box)) {
      patch.addRow(pixels, shown, start, end);
      shown.set(pixels.subarray(start, end), start);
    }
    return patch;
  }

  erase(box: Box): void {
    for (const [start, end] of this.rowsOf(box)) this.shown.fill(this.clear, start, end);
  }

  private *rowsOf({ x, y, width, height }: Box): Generator<[start: number, end: number]> {
    for (let row = y; row < y + height; row++) {
      const start = row * this.size.width + x;
      yield [start, start + width];
    }
  }
}
