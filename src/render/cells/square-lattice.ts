// The lattice of square cells. Its grid lines run straight across the picture, so they are worked
// out once for the columns and once for the rows, and a pixel takes the stronger of the two.
import { clamp } from "../../core/arithmetic.js";
import { boxBetween, type Point, type Size } from "../../core/geometry.js";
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

/**
 * From this many pixels per cell, a stationary view has sharp cells, whose sizes may differ by one.
 */
const SHARP_SCALE = 3;
/** A side of the world that is out of sight is taken to be this many pixels beyond the picture. */
const OUT_OF_SIGHT = 2;
/** A pixel with less of the world in it than this would only be a gap inside the border. */
const SLIVER = 0.25;

/** Where the world starts and ends along one axis, in pixels. */
type Ends = [start: number, end: number];

export class SquareLattice implements Lattice {
  private edges: SquareEdges = { xs: new Float64Array(0), ys: new Float64Array(0), slant: 0 };
  private scale = 1;
  private ends: { x?: Ends; y?: Ends } = {};
  private readonly columnLines: Uint8Array;
  private readonly rowLines: Uint8Array;
  /** The rows of lines that have been worked out, by the strength of the line along the row. */
  private crossedLines: Uint8Array[] = [];

  constructor(
    private readonly size: Size,
    private readonly anchor: Point,
    private readonly hasLines: boolean,
    private readonly maySnap: boolean,
  ) {
    this.columnLines = new Uint8Array(size.width);
    this.rowLines = new Uint8Array(size.height);
  }

  place({ projection, squareSide, squares }: Viewport, world: WorldEnds | undefined): void {
    const { corner, scale } = projection;
    const snaps = this.maySnap && (scale >= SHARP_SCALE || Number.isInteger(scale));
    const listEdgesAlong = (axis: keyof Point, count: number) => {
      const start = (this.anchor[axis] - corner[axis] + squares[axis] * squareSide) * scale;
      return listEdges(count, start, squareSide * scale, snaps);
    };
    const xs = listEdgesAlong("x", squares.width);
    const ys = listEdgesAlong("y", squares.height);
    this.edges = { xs, ys, slant: 0 };
    this.scale = scale;
    this.ends = {};
    if (world) {
      const { x, y, width, height } = world.box;
      const start = projection.toPixel({ x, y });
      const end = projection.toPixel({ x: x + width, y: y + height });
      if (world.x) this.ends.x = [start.x, end.x];
      if (world.y) this.ends.y = [start.y, end.y];
    }
    this.drawLines(xs, this.ends.x, this.columnLines);
    this.drawLines(ys, this.ends.y, this.rowLines);
    this.crossedLines = [this.columnLines];
  }

  resampleCoverage(squares: Squares, into: Coverage): void {
    into.resample(squares, this.edges);
  }

  resampleHues(squares: Squares, hueOf: HueOfSquare, into: Hues): void {
    into.resample(squares, hueOf, this.edges);
  }

  linesInRow(y: number): Uint8Array {
    const rowLine = this.rowLines[y]!;
    return (this.crossedLines[rowLine] ??= this.columnLines.map((line) => Math.max(line, rowLine)));
  }

  toTileGrid(tiles: Raster | undefined, picture: Raster): TileGrid {
    const { hasLines, scale, ends, size, edges } = this;
    const lineStrength = hasLines ? lineStrengthAt(scale) : 0;
    // The border takes a pixel after the last tile, and one before the first if that has no line.
    const addBorder = ([start, end]: Ends = [-Infinity, Infinity], length: number): Ends => {
      const keepNear = (edge: number) => clamp(edge, -OUT_OF_SIGHT, length + OUT_OF_SIGHT);
      return [
        keepNear(start - (hasLines && lineStrength === 0 ? 1 : 0)),
        keepNear(end + (hasLines ? 1 : 0)),
      ];
    };
    const [left, right] = addBorder(ends.x, size.width);
    const [top, bottom] = addBorder(ends.y, size.height);
    const world = boxBetween(left, top, right, bottom);
    const hasBorder = hasLines && (ends.x ?? ends.y) !== undefined;
    if (!tiles) return { ...pixelsAsTiles(picture), world, hasBorder };
    const corner = { x: edges.xs[0]!, y: edges.ys[0]! };
    return { kind: "tile grid", tiles, corner, side: scale, lineStrength, world, hasBorder };
  }

  /** Fills in the strength of the line on each pixel along one axis. */
  private drawLines(edges: Float64Array, ends: Ends | undefined, lines: Uint8Array): void {
    const strength = this.hasLines ? SOLID_LINE * lineStrengthAt(this.scale) : 0;
    const draw = (pixel: number, line: number) => {
      if (pixel >= 0 && pixel < lines.length) lines[pixel] = line;
    };
    lines.fill(0);
    for (const edge of strength > 0 ? edges : []) {
      // A line is the first pixel's width of a tile, which may lie across two pixels.
      const pixel = Math.floor(edge);
      draw(pixel, Math.round(strength * (pixel + 1 - edge)));
      draw(pixel + 1, Math.round(strength * (edge - pixel)));
    }
    if (!ends) return;
    // The border lies outside every pixel that has part of a cell, unless there is a grid line
    // anyway.
    const first = strength > 0 ? Math.round(ends[0]) : Math.floor(ends[0] + SLIVER) - 1;
    const last = strength > 0 ? Math.round(ends[1]) : Math.ceil(ends[1] - SLIVER);
    lines.fill(OUTSIDE_WORLD, 0, clamp(first, 0, lines.length));
    lines.fill(OUTSIDE_WORLD, clamp(last + 1, 0, lines.length));
    for (const border of [first, last]) draw(border, this.hasLines ? SOLID_LINE : OUTSIDE_WORLD);
  }
}
