// Hexagons are kept as squares, and drawn with each row half a cell left of the one above. A picture's
// places are in cells' widths, so for squares they are the cells' own.
import { type Box, boxBetween, type Point } from "./geometry.js";

/** From one row of hexagons to the next. */
export const ROW_HEIGHT = Math.sqrt(3) / 2;
/** By which a hexagon's points reach into the rows above and below. */
const POINT_HEIGHT = ROW_HEIGHT / 6;

/** Where a place among the cells, or a step between two, is drawn. */
export function hexagonToPicture({ x, y }: Point): Point {
  return { x: x - y / 2, y: y * ROW_HEIGHT };
}

/** The part of the picture that holds a box of hexagons. */
export function boxAroundHexagons({ x, y, width, height }: Box): Box {
  const [left, right] = [x - (y + height - 0.5) / 2, x + width - (y + 0.5) / 2];
  return boxBetween(
    left,
    y * ROW_HEIGHT - POINT_HEIGHT,
    right,
    (y + height) * ROW_HEIGHT + POINT_HEIGHT,
  );
}

/** The hexagons that a part of the picture may show, with a rim of their neighbours. */
export function hexagonsUnder({ x, y, width, height }: Box): Box {
  const [top, bottom] = [y / ROW_HEIGHT - 2, (y + height) / ROW_HEIGHT + 2];
  return boxBetween(x + top / 2 - 1, top, x + width + bottom / 2 + 1, bottom);
}
