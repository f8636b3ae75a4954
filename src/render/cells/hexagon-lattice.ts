// The lattice of hexagonal cells, in which each row lies half a cell to the left of the one above.
//
// Close up, a pixel lies in one hexagon and perhaps partly in a second. Those two, and the share of
// the second, are found once for each pixel, and are reused until the view moves. From afar the
// shape cannot be seen, so the cells are laid like bricks and resampled as squares are.
//
//     close up              from afar
//     / \ / \ / \             +---+---+---+
//    | a | b | c |            | a | b | c |
//   / \ / \ / \ /           +-+-+-+-+-+-+-+
//  | d | e | f |            | d | e | f |
//   \ / \ / \ /             +---+---+---+
import {
  areaOf,
  type Box,
  boxBetween,
  isInside,
  type Point,
  type Size,
} from "../../core/geometry.js";
import { ROW_HEIGHT } from "../../core/hexagons.js";
import type { Raster } from "../../core/raster.js";
import { pixelsAsTiles, type TileGrid } from "../film/shapes.js";
import type { Coverage, HueOfSquare, Hues, SquareEdges, Squares } from "./coverage.js";
import {
  type Lattice,
  lineStrengthAt,
  listEdges,
  OUTSIDE_WORLD,
  SOLID_LINE,
  type WorldEnds,
} from "./lattice.js";
import type { Viewport } from "./viewport.js";

/** Cells are drawn as hexagons from this many pixels per cell, and below it as bricks. */
const HEXAGONS_SCALE = 3;
/**
 * A side of the world that is out of sight is taken to be this many squares beyond the viewport's.
 */
const OUT_OF_SIGHT = 4;

export class HexagonLattice implements Lattice {
  /** The projection that was last placed, as text that can be compared. */
  private placed = "";
  /** The pixel at which the top left of the viewport's squares is drawn. */
  private corner: Point = { x: 0, y: 0 };
  /** The width of one square, in pixels. */
  private step = 1;
  private bricks: SquareEdges = { xs: new Float64Array(0), ys: new Float64Array(0), slant: 0 };
  /** Where the world ends, in squares from `corner`. */
  private world: Box | undefined;
  /**
   * For each pixel: the two nearest hexagons, the share of it that the second has, and its line.
   */
  private readonly nearest: Int32Array;
  private readonly second: Int32Array;
  private readonly secondShares: Float32Array;
  private readonly lines: Uint8Array;

  constructor(
    private readonly size: Size,
    private readonly anchor: Point,
    private readonly hasLines: boolean,
  ) {
    this.nearest = new Int32Array(areaOf(size));
    this.second = new Int32Array(areaOf(size));
    this.secondShares = new Float32Array(areaOf(size));
    this.lines = new Uint8Array(areaOf(size));
  }

  private get showsHexagons(): boolean {
    return this.step >= HEXAGONS_SCALE;
  }

  place({ projection, squareSide, squares }: Viewport, ends: WorldEnds | undefined): void {
    const placed = JSON.stringify(projection);
    if (placed === this.placed) return;
    this.placed = placed;
    const firstCell = {
      x: this.anchor.x + squares.x * squareSide,
      y: this.anchor.y + squares.y * squareSide,
    };
    const corner = projection.toPixel(firstCell);
    const step = squareSide * projection.scale;
    this.corner = corner;
    this.step = step;
    this.bricks = {
      xs: listEdges(squares.width, corner.x - step / 4, step, false),
      ys: listEdges(squares.height, corner.y, step * ROW_HEIGHT, false),
      slant: -step / 2,
    };
    const findEnds = (axis: keyof Point, length: keyof Size) => {
      const start = ends?.[axis] ? (ends.box[axis] - firstCell[axis]) / squareSide : -Infinity;
      const end = ends?.[axis] ? start + ends.box[length] / squareSide : Infinity;
      return [
        Math.max(start, -OUT_OF_SIGHT),
        Math.min(end, squares[length] + OUT_OF_SIGHT),
      ] as const;
    };
    const [left, right] = findEnds("x", "width");
    const [top, bottom] = findEnds("y", "height");
    this.world = ends && boxBetween(left, top, Math.max(left, right), Math.max(top, bottom));
    if (this.showsHexagons) this.placeHexagons(squares.width);
    else this.drawBorderAroundBricks();
  }

  resampleCoverage(squares: Squares, into: Coverage): void {
    if (!this.showsHexagons || !("codes" in squares)) return into.resample(squares, this.bricks);
    const { nearest, second, secondShares } = this;
    const { codes, values } = squares;
    const { pixels } = into;
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      const value = values[codes[nearest[pixel]!]!]!;
      const share = secondShares[pixel]!;
      pixels[pixel] =
        share === 0 ? value : value + (values[codes[second[pixel]!]!]! - value) * share;
    }
  }

  resampleHues(squares: Squares, hueOf: HueOfSquare, into: Hues): void {
    if (!this.showsHexagons || !("codes" in squares))
      return into.resample(squares, hueOf, this.bricks);
    const { nearest, second } = this;
    const { codes } = squares;
    for (let pixel = 0; pixel < nearest.length; pixel++)
      into.pixels[pixel] = hueOf(codes[nearest[pixel]!] === 0 ? second[pixel]! : nearest[pixel]!);
  }

  linesInRow(y: number): Uint8Array {
    return this.lines.subarray(y * this.size.width, (y + 1) * this.size.width);
  }

  toTileGrid(tiles: Raster | undefined, picture: Raster): TileGrid {
    const whole = pixelsAsTiles(picture);
    if (!tiles) return whole;
    const { corner, step, hasLines, world } = this;
    const lineStrength = hasLines ? lineStrengthAt(step) : 0;
    return {
      ...whole,
      tiles,
      corner,
      side: step,
      lineStrength,
      hasBorder: hasLines,
      hexagons: { ends: world },
    };
  }

  /** Does for every pixel what `Projection.cellAt` does for one, and finds the next hexagon too. */
  private placeHexagons(columns: number): void {
    const { corner, step, world, hasLines, nearest, second, secondShares, lines } = this;
    const { width, height } = this.size;
    const strength = hasLines ? SOLID_LINE * lineStrengthAt(step) : 0;
    for (let y = 0, pixel = 0; y < height; y++) {
      // The pixel lies between the middles of the row `upper` and the next.
      const rows = (y + 0.5 - corner.y) / step / ROW_HEIGHT - 0.5;
      const upper = Math.floor(rows);
      const belowUpper = (rows - upper) * ROW_HEIGHT;
      for (let x = 0; x < width; x++, pixel++) {
        // `right` and `down` lead from the middle of a hexagon to the pixel, in cell widths. The
        // hexagon is first taken from the upper row, and from the lower if the pixel is outside it.
        const along = (x + 0.5 - corner.x) / step + (upper + 0.5) / 2;
        let column = Math.floor(along);
        let row = upper;
        let right = along - column - 0.5;
        let down = belowUpper;
        if (Math.abs(right) / 2 + down * ROW_HEIGHT > 0.5) {
          column = Math.floor(along + 0.5);
          row = upper + 1;
          right = along - column;
          down = belowUpper - ROW_HEIGHT;
        }
        // Every edge is 0.5 from the middle. The second hexagon lies beyond the nearest edge.
        const towardUpright = Math.abs(right);
        const towardSlanting = towardUpright / 2 + Math.abs(down) * ROW_HEIGHT;
        const rowStep = towardUpright >= towardSlanting ? 0 : down > 0 ? 1 : -1;
        const columnStep = rowStep === 0 ? Math.sign(right) : Number(right > 0) - Number(down <= 0);
        const pixelsFromEdge = (0.5 - Math.max(towardUpright, towardSlanting)) * step;
        nearest[pixel] = row * columns + column;
        second[pixel] = (row + rowStep) * columns + column + columnStep;
        secondShares[pixel] = Math.max(0, 0.5 - pixelsFromEdge);

        const isInWorld = !world || isInside(world, column, row);
        const isBorder =
          hasLines && world && isInWorld !== isInside(world, column + columnStep, row + rowStep);
        const edgeStrength = isBorder ? SOLID_LINE : isInWorld ? strength : 0;
        const line = Math.round(Math.max(0, 1 - pixelsFromEdge) * edgeStrength);
        lines[pixel] = isInWorld || line > 0 ? line : OUTSIDE_WORLD;
      }
    }
  }

  private drawBorderAroundBricks(): void {
    const { corner, step, world, hasLines, lines } = this;
    const { width, height } = this.size;
    lines.fill(0);
    for (let y = 0, pixel = 0; world && y < height; y++) {
      const row = (y + 0.5 - corner.y) / step / ROW_HEIGHT;
      const rowsInside = Math.min(row - world.y, world.y + world.height - row);
      for (let x = 0; x < width; x++, pixel++) {
        const column = (x + 0.5 - corner.x) / step + row / 2;
        const columnsInside = Math.min(column - world.x, world.x + world.width - column);
        const pixelsOutside = -Math.min(columnsInside, rowsInside) * ROW_HEIGHT * step;
        // The border lies one pixel outside the world, clear of the cells.
        const line = hasLines
          ? Math.round(SOLID_LINE * Math.max(0, 1 - Math.abs(pixelsOutside - 1)))
          : 0;
        lines[pixel] = line === 0 && pixelsOutside > 0.5 ? OUTSIDE_WORLD : line;
      }
    }
  }
}
