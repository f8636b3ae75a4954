import { clamp } from "../../core/arithmetic.js";
import { boxBetween, type Point, type Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { pixelsAsTiles, type TileGrid } from "../film/shapes.js";
import { type Edges, edgesOf, type Exposure } from "./exposure.js";
import type { Hues } from "./hues.js";
import type { Lattice, Squares, WorldEnds } from "./lattice.js";
import { lineStrengthAt, Ruling } from "./ruling.js";
import type { Sight } from "./sight.js";

/** From this scale, the cells of a view that stands still have sharp edges, and may differ by a pixel. */
const SHARP_FROM = 3;
/** In pixels beyond the picture. */
const OUT_OF_SIGHT = 2;

export class SquareLattice implements Lattice {
  private xs: Edges = new Float64Array(0);
  private ys = this.xs;
  private scale = 1;
  /** In pixels, along each axis on which the world ends. */
  private ends: { x?: number[]; y?: number[] } = {};
  private readonly columns: Ruling;
  private readonly rows: Ruling;
  private readonly crossed: Uint8Array;

  constructor(
    private readonly size: Size,
    private readonly anchor: Point,
    private readonly hasLines: boolean,
    private readonly isStanding: boolean,
  ) {
    this.columns = new Ruling(size.width);
    this.rows = new Ruling(size.height);
    this.crossed = new Uint8Array(size.width);
  }

  lay({ seen, scale, side, grid }: Sight, world: WorldEnds | undefined): void {
    const { anchor, hasLines } = this;
    const snaps = this.isStanding && (scale >= SHARP_FROM || Number.isInteger(scale));
    const edgesAlong = (axis: keyof Point, count: number): Edges =>
      edgesOf(count, (anchor[axis] - seen[axis] + grid[axis] * side) * scale, side * scale, snaps);
    const endsAlong = (axis: keyof Point, length: keyof Size) =>
      world?.[axis]
        ? [world.box[axis], world.box[axis] + world.box[length]].map(
            (end) => (end - seen[axis]) * scale,
          )
        : undefined;
    [this.xs, this.ys] = [edgesAlong("x", grid.width), edgesAlong("y", grid.height)];
    this.scale = scale;
    this.ends = { x: endsAlong("x", "width"), y: endsAlong("y", "height") };
    this.columns.rule(this.xs, hasLines ? scale : 0, this.ends.x);
    this.rows.rule(this.ys, hasLines ? scale : 0, this.ends.y);
  }

  expose(squares: Squares, scale: number | Float64Array, into: Exposure): void {
    into.take(squares, scale, this.xs, this.ys);
  }

  tint(
    squares: Squares,
    valueOf: (at: number) => number,
    hueOf: (at: number) => number,
    into: Hues,
  ): void {
    into.take(squares, valueOf, hueOf, this.xs, this.ys);
  }

  marksOf(y: number): Uint8Array {
    const [columns, row] = [this.columns.marks, this.rows.marks[y]!];
    if (row === 0) return columns;
    for (let x = 0; x < columns.length; x++) this.crossed[x] = Math.max(columns[x]!, row);
    return this.crossed;
  }

  mosaicOf(tiles: Raster | undefined, picture: Raster): TileGrid {
    const { hasLines, scale, ends, size } = this;
    const lineStrength = hasLines ? lineStrengthAt(scale) : 0;
    // The border takes a pixel after the last tile, and one before the first if that has no line.
    const spanOf = ([start = -Infinity, end = Infinity]: number[] = [], length: number) =>
      [start - (hasLines && lineStrength === 0 ? 1 : 0), end + (hasLines ? 1 : 0)].map((edge) =>
        clamp(edge, -OUT_OF_SIGHT, length + OUT_OF_SIGHT),
      );
    const [across, down] = [spanOf(ends.x, size.width), spanOf(ends.y, size.height)];
    const world = boxBetween(across[0]!, down[0]!, across[1]!, down[1]!);
    const hasBorder = hasLines && (ends.x ?? ends.y) !== undefined;
    if (!tiles) return { ...pixelsAsTiles(picture), world, hasBorder };
    const corner = { x: this.xs[0]!, y: this.ys[0]! };
    return { kind: "mosaic", tiles, corner, side: scale, lineStrength, world, hasBorder };
  }
}
