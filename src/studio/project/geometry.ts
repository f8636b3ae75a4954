// Converts between the pixels of a picture and the rows and columns that options take.
import type { View } from "../../app/viewer/types.js";
import { clamp } from "../../core/arithmetic.js";
import {
  added,
  type Box,
  type Corners,
  type Offset,
  type Point,
  scaled,
} from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { Projection } from "../../render/film/projection.js";

const MIN_VIEW_WIDTH = 1;
/** In a wider view, rounding would put a cell's place out by more than a cell. */
const MAX_VIEW_WIDTH = 2 ** 50;

/** A view of the cells. Its pixels count from the top left of the whole picture. */
export class CellMap {
  /** To the projection, the cell in row r and column c is (c, -r). */
  private constructor(private readonly projection: Projection) {}

  /** The view fills `box`. */
  static of({ at: [r, c], width }: View, box: Box, isHexagonal: boolean): CellMap {
    const scale = box.width / width;
    const centred = new Projection({ x: 0, y: 0 }, 1, isHexagonal).toPixel(middleOfCell({ r, c }));
    const corner = added(centred, scaled(centreOf(box), -1 / scale));
    return new CellMap(new Projection(corner, scale, isHexagonal));
  }

  /** In pixels per cell. */
  get scale(): number {
    return this.projection.scale;
  }

  /** The inverse of `of`. */
  viewIn(box: Box): View {
    const { x, y } = this.projection.toWorld(centreOf(box));
    return { at: [0.5 - y, x - 0.5], width: box.width / this.scale };
  }

  cellAt(pixel: Point): Offset {
    const { x, y } = this.projection.cellAt(pixel);
    return { r: 0 - y, c: x + 0 };
  }

  pixelOf(cell: Offset): Point {
    return this.projection.toPixel(middleOfCell(cell));
  }

  /** Gives the four outer corners of a box of cells, which on hexagons is drawn slanted. */
  outlineOf([a, b]: Corners): Point[] {
    const [bottom, top] = [Math.min(a.r, b.r) - 0.5, Math.max(a.r, b.r) + 0.5];
    const [left, right] = [Math.min(a.c, b.c) - 0.5, Math.max(a.c, b.c) + 0.5];
    const corners = [
      { r: top, c: left },
      { r: top, c: right },
      { r: bottom, c: right },
      { r: bottom, c: left },
    ];
    return corners.map((corner) => this.pixelOf(corner));
  }

  /** Takes what is at the pixel `from` to the pixel `to`, and zooms about it, within limits. */
  dragged(from: Point, to: Point, zoom: number, box: Box): CellMap {
    const { corner, scale, isHexagonal } = this.projection;
    const zoomed = clamp(scale * zoom, box.width / MAX_VIEW_WIDTH, box.width / MIN_VIEW_WIDTH);
    const held = added(corner, scaled(from, 1 / scale));
    return new CellMap(new Projection(added(held, scaled(to, -1 / zoomed)), zoomed, isHexagonal));
  }
}

function middleOfCell({ r, c }: Offset): Point {
  return { x: c + 0.5, y: 0.5 - r };
}

export function cellOfPair([r, c]: [r: number, c: number]): Offset {
  return { r, c };
}

export function shifted(cell: Offset, by: Offset): Offset {
  return { r: cell.r + by.r, c: cell.c + by.c };
}

export function stepBetween(from: Offset, to: Offset): Offset {
  return { r: to.r - from.r, c: to.c - from.c };
}
