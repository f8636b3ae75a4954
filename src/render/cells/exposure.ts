import code from "#wasm/lens";
import { areaOf, type Size } from "../../core/geometry.js";
import { Addresses, instanceOf, type Memory, memoryOf } from "../../wasm/instance.js";
import { BLENDS_PER_HUE, type BlendTable, BRIGHTNESS_LEVELS } from "../colours/blend-table.js";
import type { Curve } from "./tone.js";

/** Where a row or a column of squares falls in the picture: the edges between them, in pixels. */
export type Edges = Float64Array;

/** `start` is the first edge. With `snaps`, each is moved to the nearest edge of a pixel. */
export function edgesOf(count: number, start: number, step: number, snaps: boolean): Edges {
  const edges = new Float64Array(count + 1);
  // A hair more, so that edges that all lie midway are all moved the same way.
  for (let at = 0; at <= count; at++)
    edges[at] = snaps ? Math.round(start + at * step + 1e-6) : start + at * step;
  return edges;
}

/** See wasm/assembly/lens.ts. */
interface Kernels {
  memory: Memory;
  exposeRow(
    squares: number,
    columns: number,
    values: number,
    scale: number,
    xs: number,
    shift: number,
    top: number,
    bottom: number,
    row: number,
    shares: number,
    width: number,
  ): void;
  meanOfLit(shares: number, count: number): number;
  heatRow(
    shares: number,
    width: number,
    presence: number,
    gain: number,
    cells: number,
    hottest: number,
    heats: number,
  ): void;
  blendRow(
    heats: number,
    marks: number,
    hues: number,
    width: number,
    blends: number,
    bytesPerMark: number,
    bytesPerHue: number,
  ): void;
}

const CODES = 256;
/** A hue's blends, and then as many more as a mark has, for the pixels outside the world. */
const BYTES_PER_HUE = BLENDS_PER_HUE + BRIGHTNESS_LEVELS;

function addressesFor({ width, height }: Size) {
  // A square is over half a pixel wide, and slanting rows of them start further and further out.
  const maxColumns = 2 * (width + height) + 16;
  const all = new Addresses();
  return {
    shares: all.take(4 * width * height),
    values: all.take(8 * CODES),
    blends: all.take(CODES * BYTES_PER_HUE),
    squares: all.take(8 * maxColumns),
    xs: all.take(8 * maxColumns),
    row: all.take(8 * width),
    heats: all.take(width),
    marks: all.take(width),
    hues: all.take(width),
    end: all.end,
  };
}

/** A grid of squares, as each pixel sees it: its share is the mean of their values, by how much of it they cover. */
export class Exposure {
  /** Row by row. */
  readonly shares: Float32Array;
  private readonly kernels: Kernels;
  private readonly at: ReturnType<typeof addressesFor>;
  private readonly bytes: Uint8Array;
  private readonly numbers: Float64Array;

  constructor(
    private readonly size: Size,
    { indices, outside }: BlendTable,
  ) {
    const at = (this.at = addressesFor(size));
    this.kernels = instanceOf<Kernels>(code, memoryOf(at.end));
    const { buffer } = this.kernels.memory;
    this.bytes = new Uint8Array(buffer).fill(outside, at.blends, at.squares);
    this.numbers = new Float64Array(buffer);
    this.shares = new Float32Array(buffer, at.shares, areaOf(size));
    for (let hue = 0; hue * BLENDS_PER_HUE < indices.length; hue++) {
      const own = indices.subarray(hue * BLENDS_PER_HUE, (hue + 1) * BLENDS_PER_HUE);
      this.bytes.set(own, at.blends + hue * BYTES_PER_HUE);
    }
  }

  /** A square's value is its count times `scale`, or else what `scale` lists for its code. Each row lies `slant` pixels right of the one above. */
  take(
    squares: Uint8Array | Float64Array,
    scale: number | Float64Array,
    xs: Edges,
    ys: Edges,
    slant = 0,
  ): void {
    const { kernels, at, bytes, numbers } = this;
    const { width, height } = this.size;
    const columns = xs.length - 1;
    if (xs.byteLength > at.row - at.xs)
      throw new Error("a row has more squares than there is room for");
    const [values, factor] = typeof scale === "number" ? [0, scale] : [at.values, 1];
    if (typeof scale !== "number") numbers.set(scale, at.values / 8);
    numbers.set(xs, at.xs / 8);
    this.shares.fill(0);
    for (let y = 0; y + 1 < ys.length; y++) {
      const top = Math.max(0, ys[y]!);
      const bottom = Math.min(height, ys[y + 1]!);
      if (top >= bottom) continue;
      const row = squares.subarray(y * columns, (y + 1) * columns);
      if (values === 0) numbers.set(row, at.squares / 8);
      else bytes.set(row, at.squares);
      kernels.exposeRow(
        at.squares,
        columns,
        values,
        factor,
        at.xs,
        slant * y,
        top,
        bottom,
        at.row,
        at.shares,
        width,
      );
    }
  }

  /** Of the pixels that have any. */
  meanShare(): number {
    return this.kernels.meanOfLit(this.at.shares, this.shares.length);
  }

  /** Gives each pixel its colour. `marksOf` is as in `Lattice`, and `hues` as in `Hues`. */
  develop(
    { presence, gain, cells }: Curve,
    marksOf: (y: number) => Uint8Array,
    hues: Uint8Array | undefined,
    picture: Uint8Array,
  ): void {
    const { kernels, at, bytes } = this;
    const { width, height } = this.size;
    const row = bytes.subarray(at.heats, at.heats + width);
    for (let y = 0; y < height; y++) {
      bytes.set(marksOf(y), at.marks);
      if (hues) bytes.set(hues.subarray(y * width, (y + 1) * width), at.hues);
      kernels.heatRow(
        at.shares + 4 * y * width,
        width,
        presence,
        gain,
        cells,
        BRIGHTNESS_LEVELS - 1,
        at.heats,
      );
      kernels.blendRow(
        at.heats,
        at.marks,
        at.hues,
        width,
        at.blends,
        BRIGHTNESS_LEVELS,
        BYTES_PER_HUE,
      );
      picture.set(row, y * width);
    }
  }
}
