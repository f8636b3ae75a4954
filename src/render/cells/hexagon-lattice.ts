// Close up, each pixel lies in one hexagon and perhaps partly in the next. From afar the shape cannot be
// seen, and the cells are laid like bricks.
import {
  areaOf,
  type Box,
  boxBetween,
  isInside,
  type Point,
  type Size,
} from "../../core/geometry.js";
import { hexagonToPicture, ROW_HEIGHT } from "../../core/hexagons.js";
import type { Raster } from "../../core/raster.js";
import { LINE_STRENGTHS } from "../colours/blend-table.js";
import { pixelsAsTiles, type TileGrid } from "../film/shapes.js";
import { type Edges, edgesOf, type Exposure } from "./exposure.js";
import type { Hues } from "./hues.js";
import type { Lattice, Squares, WorldEnds } from "./lattice.js";
import { lineStrengthAt } from "./ruling.js";
import type { Sight } from "./sight.js";

/** In pixels a cell. */
const SHAPED_FROM = 3;
const SOLID = LINE_STRENGTHS - 1;
const OUTSIDE = LINE_STRENGTHS;
/** In cells. Where a world does not end, it is taken to end this far beyond the grid. */
const FAR = 4;

export class HexagonLattice implements Lattice {
  private laid = "";
  /** In pixels: where the grid's top left is drawn, and the width of one of its squares. */
  private corner: Point = { x: 0, y: 0 };
  private step = 1;
  private xs: Edges = new Float64Array(0);
  private ys = this.xs;
  /** In squares of the grid. */
  private world: Box | undefined;
  /** For each pixel: the two nearest hexagons, and the share of it that the second has. */
  private readonly nearest: Int32Array;
  private readonly second: Int32Array;
  private readonly shares: Float32Array;
  private readonly marks: Uint8Array;

  constructor(
    private readonly size: Size,
    private readonly anchor: Point,
    private readonly hasLines: boolean,
  ) {
    this.nearest = new Int32Array(areaOf(size));
    this.second = new Int32Array(areaOf(size));
    this.shares = new Float32Array(areaOf(size));
    this.marks = new Uint8Array(areaOf(size));
  }

  private get isShaped(): boolean {
    return this.step >= SHAPED_FROM;
  }

  lay({ seen, scale, side, grid }: Sight, ends: WorldEnds | undefined): void {
    const laid = JSON.stringify([seen, scale]);
    if (laid === this.laid) return;
    this.laid = laid;
    const first = { x: this.anchor.x + grid.x * side, y: this.anchor.y + grid.y * side };
    const drawn = hexagonToPicture(first);
    const corner = (this.corner = { x: (drawn.x - seen.x) * scale, y: (drawn.y - seen.y) * scale });
    const step = (this.step = side * scale);
    this.xs = edgesOf(grid.width, corner.x - step / 4, step, false);
    this.ys = edgesOf(grid.height, corner.y, step * ROW_HEIGHT, false);
    const spanOf = (axis: keyof Point, length: keyof Size) => {
      const start = ends?.[axis] ? (ends.box[axis] - first[axis]) / side : -Infinity;
      const end = ends?.[axis] ? start + ends.box[length] / side : Infinity;
      return [Math.max(start, -FAR), Math.min(end, grid[length] + FAR)] as const;
    };
    const [[left, right], [top, bottom]] = [spanOf("x", "width"), spanOf("y", "height")];
    this.world = ends && boxBetween(left, top, Math.max(left, right), Math.max(top, bottom));
    if (this.isShaped) this.layHexagons(grid.width);
    else this.layBorder();
  }

  expose(squares: Squares, scale: number | Float64Array, into: Exposure): void {
    if (!this.isShaped || typeof scale === "number")
      return into.take(squares, scale, this.xs, this.ys, -this.step / 2);
    const { nearest, second, shares } = this;
    const { shares: exposed } = into;
    for (let at = 0; at < exposed.length; at++) {
      const value = scale[squares[nearest[at]!]!]!;
      const share = shares[at]!;
      exposed[at] = share === 0 ? value : value + (scale[squares[second[at]!]!]! - value) * share;
    }
  }

  tint(
    squares: Squares,
    valueOf: (at: number) => number,
    hueOf: (at: number) => number,
    into: Hues,
  ): void {
    if (!this.isShaped) return into.take(squares, valueOf, hueOf, this.xs, this.ys, -this.step / 2);
    const { nearest, second } = this;
    for (let at = 0; at < nearest.length; at++)
      into.ofPixels[at] = hueOf(squares[nearest[at]!] === 0 ? second[at]! : nearest[at]!);
  }

  marksOf(y: number): Uint8Array {
    return this.marks.subarray(y * this.size.width, (y + 1) * this.size.width);
  }

  mosaicOf(tiles: Raster | undefined, picture: Raster): TileGrid {
    const whole = pixelsAsTiles(picture);
    if (!tiles) return whole;
    const { corner, step: side, hasLines, world: ends } = this;
    const lineStrength = hasLines ? lineStrengthAt(side) : 0;
    return { ...whole, tiles, corner, side, lineStrength, hasBorder: hasLines, hexagons: { ends } };
  }

  private layHexagons(columns: number): void {
    const { corner, step, world, hasLines, nearest, second, shares, marks } = this;
    const { width, height } = this.size;
    const strength = hasLines ? SOLID * lineStrengthAt(step) : 0;
    for (let y = 0, at = 0; y < height; y++) {
      // The pixel lies between the middles of this row and the next.
      const rows = (y + 0.5 - corner.y) / step / ROW_HEIGHT - 0.5;
      const upper = Math.floor(rows);
      const belowUpper = (rows - upper) * ROW_HEIGHT;
      for (let x = 0; x < width; x++, at++) {
        const along = (x + 0.5 - corner.x) / step + (upper + 0.5) / 2;
        let [column, row] = [Math.floor(along), upper];
        let [right, down] = [along - column - 0.5, belowUpper];
        if (Math.abs(right) / 2 + down * ROW_HEIGHT > 0.5) {
          column = Math.floor(along + 0.5);
          [row, right, down] = [upper + 1, along - column, belowUpper - ROW_HEIGHT];
        }
        // How far it is toward the nearest upright edge, and toward the nearest slanting one.
        const upright = Math.abs(right);
        const slanting = upright / 2 + Math.abs(down) * ROW_HEIGHT;
        const rowStep = upright >= slanting ? 0 : down > 0 ? 1 : -1;
        const columnStep = rowStep === 0 ? Math.sign(right) : Number(right > 0) - Number(down <= 0);
        const fromEdge = (0.5 - Math.max(upright, slanting)) * step;
        nearest[at] = row * columns + column;
        second[at] = (row + rowStep) * columns + column + columnStep;
        shares[at] = Math.max(0, 0.5 - fromEdge);
        const onLine = Math.max(0, 1 - fromEdge);
        const isIn = !world || isInside(world, column, row);
        const isBorder =
          hasLines && world && isIn !== isInside(world, column + columnStep, row + rowStep);
        const mark = Math.round(onLine * (isBorder ? SOLID : isIn ? strength : 0));
        marks[at] = isIn || mark > 0 ? mark : OUTSIDE;
      }
    }
  }

  private layBorder(): void {
    const { corner, step, world, hasLines, marks } = this;
    const { width, height } = this.size;
    marks.fill(0);
    for (let y = 0, at = 0; world && y < height; y++) {
      const row = (y + 0.5 - corner.y) / step / ROW_HEIGHT;
      const down = Math.min(row - world.y, world.y + world.height - row);
      for (let x = 0; x < width; x++, at++) {
        const column = (x + 0.5 - corner.x) / step + row / 2;
        const across = Math.min(column - world.x, world.x + world.width - column);
        // In pixels. The border lies a pixel outside, clear of the cells.
        const outside = -Math.min(across, down) * ROW_HEIGHT * step;
        const mark = hasLines ? Math.round(SOLID * Math.max(0, 1 - Math.abs(outside - 1))) : 0;
        marks[at] = mark === 0 && outside > 0.5 ? OUTSIDE : mark;
      }
    }
  }
}
