// Resamples a grid of squares, each a cell or a count of cells, into pixels. A pixel's coverage is
// the mean of the squares' values, weighted by how much of the pixel each one covers:
//
//   squares   |   1   |   0   |   1   |   1   |
//   pixels    |  1  | 1/3 | 1/3 |  1  |  1  |
//
// Hues cannot be averaged, so a pixel takes the hue of the square that counts for most in it.
import code from "#wasm/coverage";
import { areaOf, type Size } from "../../core/geometry.js";
import { Addresses, createMemory, instantiate, type Memory } from "../../wasm/instance.js";
import {
  BLENDS_PER_HUE,
  type BlendTable,
  BRIGHTNESS_LEVELS,
  LINE_STRENGTHS,
} from "../colours/blend-table.js";
import { CODE_COUNT } from "./codes.js";
import type { ToneCurve } from "./tone-map.js";

/** The squares under a picture, row by row. A square's value is how bright it is, from 0 to 1. */
export type Squares =
  /** Each square is one cell. `values` has the value of each code. */
  | { codes: Uint8Array; values: Float64Array }
  /** Each square is a count of cells, and each cell adds `valuePerCell`. */
  | { counts: Float64Array; valuePerCell: number };

/** Where the squares lie, in pixels. */
export interface SquareEdges {
  /** The edges between the columns, from the first's left to the last's right. */
  xs: Float64Array;
  ys: Float64Array;
  /** How far each row lies to the right of the one above. It is 0 but for hexagons. */
  slant: number;
}

/** Gives the hue of a square that is not empty, by the square's index. */
export type HueOfSquare = (square: number) => number;

/** The exports of wasm/assembly/coverage.ts. */
interface Kernels {
  memory: Memory;
  coverRow(
    squares: number,
    columns: number,
    values: number,
    valuePerCell: number,
    xs: number,
    shift: number,
    top: number,
    bottom: number,
    row: number,
    coverage: number,
    width: number,
  ): void;
  meanOfLit(coverage: number, count: number): number;
  toneRow(
    coverage: number,
    width: number,
    floor: number,
    gain: number,
    cells: number,
    brightest: number,
    levels: number,
  ): void;
  colourRow(
    levels: number,
    lines: number,
    hues: number,
    width: number,
    blends: number,
    deadBlends: number,
    bytesPerLine: number,
    bytesPerHue: number,
  ): void;
}

/** A hue's blends are followed by one more set of levels, for the pixels outside the world. */
const BYTES_PER_HUE = BLENDS_PER_HUE + BRIGHTNESS_LEVELS;

function layOutMemory({ width, height }: Size) {
  // A square is over half a pixel wide, and slanting rows of them start further and further out.
  const maxColumns = 2 * (width + height) + 16;
  const layout = new Addresses();
  return {
    coverage: layout.take(4 * width * height),
    values: layout.take(8 * CODE_COUNT),
    deadBlends: layout.take(16),
    blends: layout.take(CODE_COUNT * BYTES_PER_HUE),
    squares: layout.take(8 * maxColumns),
    xs: layout.take(8 * maxColumns),
    row: layout.take(8 * width),
    levels: layout.take(width),
    lines: layout.take(width),
    hues: layout.take(width),
    end: layout.end,
  };
}

/** The coverage of each pixel of a picture. */
export class Coverage {
  /** Row by row. */
  readonly pixels: Float32Array;
  private readonly kernels: Kernels;
  private readonly addresses: ReturnType<typeof layOutMemory>;
  private readonly bytes: Uint8Array;
  private readonly numbers: Float64Array;

  constructor(
    private readonly size: Size,
    { indices, outside }: BlendTable,
  ) {
    const at = layOutMemory(size);
    this.addresses = at;
    this.kernels = instantiate<Kernels>(code, createMemory(at.end));
    const { buffer } = this.kernels.memory;
    this.bytes = new Uint8Array(buffer).fill(outside, at.blends, at.squares);
    this.numbers = new Float64Array(buffer);
    this.pixels = new Float32Array(buffer, at.coverage, areaOf(size));
    for (let hue = 0; hue * BLENDS_PER_HUE < indices.length; hue++) {
      const blends = indices.subarray(hue * BLENDS_PER_HUE, (hue + 1) * BLENDS_PER_HUE);
      this.bytes.set(blends, at.blends + hue * BYTES_PER_HUE);
    }
    for (let line = 0; line <= LINE_STRENGTHS; line++)
      this.bytes[at.deadBlends + line] = this.bytes[at.blends + line * BRIGHTNESS_LEVELS]!;
  }

  resample(squares: Squares, { xs, ys, slant }: SquareEdges): void {
    const { kernels, addresses: at, bytes, numbers } = this;
    const { width, height } = this.size;
    const columns = xs.length - 1;
    if (xs.byteLength > at.row - at.xs)
      throw new Error("a row has more squares than there is room for");
    const hasCodes = "codes" in squares;
    if (hasCodes) numbers.set(squares.values, at.values / 8);
    numbers.set(xs, at.xs / 8);
    this.pixels.fill(0);
    for (let y = 0; y + 1 < ys.length; y++) {
      const top = Math.max(0, ys[y]!);
      const bottom = Math.min(height, ys[y + 1]!);
      if (top >= bottom) continue;
      if (hasCodes) bytes.set(squares.codes.subarray(y * columns, (y + 1) * columns), at.squares);
      else numbers.set(squares.counts.subarray(y * columns, (y + 1) * columns), at.squares / 8);
      kernels.coverRow(
        at.squares,
        columns,
        hasCodes ? at.values : 0,
        hasCodes ? 1 : squares.valuePerCell,
        at.xs,
        slant * y,
        top,
        bottom,
        at.row,
        at.coverage,
        width,
      );
    }
  }

  /** Gives the mean coverage of the pixels that have any. */
  measureMean(): number {
    return this.kernels.meanOfLit(this.addresses.coverage, this.pixels.length);
  }

  /**
   * Looks up each pixel's palette index by its brightness, the grid line on it, and its hue.
   * Without a curve, all the pixels are dead.
   */
  colour(
    curve: ToneCurve | undefined,
    linesInRow: (y: number) => Uint8Array,
    hues: Hues | undefined,
    picture: Uint8Array,
  ): void {
    const { kernels, addresses: at, bytes } = this;
    const { width, height } = this.size;
    const row = bytes.subarray(at.levels, at.levels + width);
    for (let y = 0; y < height; y++) {
      bytes.set(linesInRow(y), at.lines);
      if (hues) bytes.set(hues.pixels.subarray(y * width, (y + 1) * width), at.hues);
      if (curve) this.toneRow(y, curve);
      else row.fill(0);
      kernels.colourRow(
        at.levels,
        at.lines,
        at.hues,
        width,
        at.blends,
        at.deadBlends,
        BRIGHTNESS_LEVELS,
        BYTES_PER_HUE,
      );
      picture.set(row, y * width);
    }
  }

  private toneRow(y: number, { floor, gain, cells }: ToneCurve): void {
    const { coverage, levels } = this.addresses;
    const { width } = this.size;
    const brightest = BRIGHTNESS_LEVELS - 1;
    this.kernels.toneRow(coverage + 4 * y * width, width, floor, gain, cells, brightest, levels);
  }
}

/** The hue of each pixel of a picture. */
export class Hues {
  /** Row by row. A pixel that no live square covers keeps the hue that it had. */
  readonly pixels: Uint8Array;
  /** For each pixel, how much the square that gave it its hue counts for in it. */
  private readonly weights: Float32Array;

  constructor(private readonly size: Size) {
    this.pixels = new Uint8Array(areaOf(size));
    this.weights = new Float32Array(areaOf(size));
  }

  resample(squares: Squares, hueOf: HueOfSquare, { xs, ys, slant }: SquareEdges): void {
    const { pixels, weights } = this;
    const { width, height } = this.size;
    const columns = xs.length - 1;
    const contents = "codes" in squares ? squares.codes : squares.counts;
    const values = "codes" in squares ? squares.values : undefined;
    weights.fill(0);
    for (let square = 0; square < contents.length; square++) {
      if (contents[square] === 0) continue;
      const column = square % columns;
      const row = Math.floor(square / columns);
      const left = Math.max(0, xs[column]! + slant * row);
      const right = Math.min(width, xs[column + 1]! + slant * row);
      const top = Math.max(0, ys[row]!);
      const bottom = Math.min(height, ys[row + 1]!);
      const value = values ? values[contents[square]!]! : contents[square]!;
      const hue = hueOf(square);
      for (let y = top | 0; y < bottom; y++) {
        const rowWeight = value * (Math.min(bottom, y + 1) - Math.max(top, y));
        for (let x = left | 0, pixel = y * width + x; x < right; x++, pixel++) {
          const weight = rowWeight * (Math.min(right, x + 1) - Math.max(left, x));
          if (weight <= weights[pixel]!) continue;
          weights[pixel] = weight;
          pixels[pixel] = hue;
        }
      }
    }
  }
}
