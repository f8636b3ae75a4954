// The picture that cells are drawn on in true colour, and the memory that its kernels share.
// wasm/assembly/canvas-layout.ts says what a pixel holds.
import code from "#wasm/canvas";
import { areaOf, type Size } from "../../core/geometry.js";
import {
  COLOUR_BYTES,
  DEAD_COLOUR,
  PALETTE,
  STRIP_WIDTH,
  TABLES_END,
} from "../../wasm/assembly/canvas-layout.js";
import { Addresses, createMemory, instantiate, type Memory } from "../../wasm/instance.js";
import { DEAD, type Palette } from "../colours/palette.js";

/**
 * The exports of wasm/assembly/canvas.ts. All their parameters are numbers, and are named there.
 */
export type Kernels = { memory: Memory } & Record<
  | "setCanvas"
  | "setScratch"
  | "setClip"
  | "setShape"
  | "drawCodes"
  | "drawCounts"
  | "measureMean"
  | "toneRow"
  | "shrink"
  | "enlargeRow"
  | "addLevel"
  | "limitGlow"
  | "composeRow",
  (...parameters: number[]) => number
>;

export class Canvas {
  readonly kernels: Kernels;
  readonly bytes: Uint8Array;
  readonly floats: Float32Array;
  /** The address of a row of colours, which `compose` lays under the cells. */
  readonly glowRow: number;
  /** The address of the first pixel. */
  readonly pixels: number;
  private readonly addresses: Record<"indices" | "rgba", number>;

  /** Whatever else needs room in the same memory has taken it from `layout`. */
  constructor(
    readonly size: Size,
    private readonly palette: Palette,
    layout: Addresses,
  ) {
    const { width, height } = size;
    const area = areaOf(size);
    this.pixels = layout.take(COLOUR_BYTES * area);
    this.glowRow = layout.take(COLOUR_BYTES * width);
    this.addresses = {
      indices: layout.take(area),
      rgba: layout.take(4 * area),
    };
    const stripFlags = layout.take(Math.ceil(width / STRIP_WIDTH) * height);
    const weights = [layout.take(4 * width), layout.take(4 * height)];
    this.kernels = instantiate<Kernels>(code, createMemory(layout.end));
    this.kernels.setCanvas(this.pixels, stripFlags, width);
    this.kernels.setScratch(...weights);
    this.bytes = new Uint8Array(this.kernels.memory.buffer);
    this.floats = new Float32Array(this.kernels.memory.buffer);
    this.floats.set(palette.colours[DEAD]!, DEAD_COLOUR / 4);
    for (const [index, colour] of palette.colours.entries()) {
      if (index !== palette.transparent)
        this.floats.set([...colour, 1], (PALETTE + COLOUR_BYTES * index) / 4);
    }
  }

  static startLayout(): Addresses {
    return new Addresses(TABLES_END);
  }

  /**
   * Lays the cells over a picture of palette indices, and clears the canvas for the next frame.
   * `drawGlow` fills `glowRow`. The RGBA pixels are valid until the next call.
   */
  compose(picture: Uint8Array, drawGlow: ((y: number) => void) | undefined): Uint8Array {
    const { width, height } = this.size;
    const { indices, rgba } = this.addresses;
    this.bytes.set(picture, indices);
    for (let y = 0; y < height; y++) {
      drawGlow?.(y);
      this.kernels.composeRow(
        indices + y * width,
        this.glowRow,
        y,
        width,
        Number(this.palette.hasTransparency),
        rgba + 4 * y * width,
      );
    }
    return this.bytes.subarray(rgba, rgba + 4 * width * height);
  }
}
