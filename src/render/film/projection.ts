// How the cells of one frame map to its pixels, and back.
//
// A point of the world counts in cells, rightward and down: the cell (3, 5) covers the points from
// (3, 5) up to (4, 6). A pixel counts from the top left of the box that the cells are drawn in.
// Square cells are only shifted and scaled. Hexagons are first slanted, as core/hexagons.ts shows.
//
//   world --(slant, for hexagons)--> picture plane --(less `corner`, times `scale`)--> pixels
import { type Point, scaled } from "../../core/geometry.js";
import { hexagonToPicture, ROW_HEIGHT } from "../../core/hexagons.js";

export class Projection {
  constructor(
    /** The point of the picture plane that is at pixel (0, 0). */
    readonly corner: Point,
    /** In pixels per cell. */
    readonly scale: number,
    readonly isHexagonal: boolean,
  ) {}

  /**
   * Gives where a point of the world is drawn. The middle of the cell (x, y) is (x + 0.5, y + 0.5).
   */
  toPixel(point: Point): Point {
    const { x, y } = this.isHexagonal ? hexagonToPicture(point) : point;
    return { x: (x - this.corner.x) * this.scale, y: (y - this.corner.y) * this.scale };
  }

  equals({ corner, scale }: Projection): boolean {
    return corner.x === this.corner.x && corner.y === this.corner.y && scale === this.scale;
  }

  /** Gives the projection that draws everything as if it had been moved by this many cells. */
  movedBy(cells: Point): Projection {
    if (cells.x === 0 && cells.y === 0) return this;
    const { x, y } = this.isHexagonal ? hexagonToPicture(cells) : cells;
    const corner = { x: this.corner.x - x, y: this.corner.y - y };
    return new Projection(corner, this.scale, this.isHexagonal);
  }

  /** Gives the projection whose cells are squares of this many cells a side. */
  magnified(side: number): Projection {
    return new Projection(scaled(this.corner, 1 / side), this.scale * side, this.isHexagonal);
  }

  /** The inverse of `toPixel`. */
  toWorld(pixel: Point): Point {
    const x = this.corner.x + pixel.x / this.scale;
    const y = this.corner.y + pixel.y / this.scale;
    if (!this.isHexagonal) return { x, y };
    const row = y / ROW_HEIGHT;
    return { x: x + row / 2, y: row };
  }

  /**
   * Gives the cell that is drawn at a place. The middle of the pixel (x, y) is (x + 0.5, y + 0.5).
   */
  cellAt(pixel: Point): Point {
    const { x, y } = this.toWorld(pixel);
    if (!this.isHexagonal) return { x: Math.floor(x), y: Math.floor(y) };
    // A hexagon's points reach into the rows above and below it. So the cell is the nearer of two:
    // one in the row whose middle is above the place, and one in the row whose middle is below.
    const [above, below] = [Math.floor(y - 0.5), Math.floor(y + 0.5)].map((row) => {
      const along = x + (row + 0.5 - y) / 2;
      const across = along - Math.floor(along) - 0.5;
      const down = (row + 0.5 - y) * ROW_HEIGHT;
      return { cell: { x: Math.floor(along), y: row }, distance: across * across + down * down };
    });
    return above!.distance <= below!.distance ? above!.cell : below!.cell;
  }
}
