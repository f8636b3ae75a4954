// Converts between where hexagonal cells are stored and where they are drawn. As in Golly, they are
// stored as squares, and each row is drawn half a cell to the left of the one above:
//
//     stored        drawn
//
//     A B .          A B .
//     C x D         C x D       The neighbours of x are A to F.
//     . E F        . E F
//
// Positions in the picture are measured in cell widths, so square cells need no conversion.
import { type Box, boxBetween, type Point } from "./geometry.js";

/** The distance from one row of hexagons to the next, in cell widths. */
export const ROW_HEIGHT = Math.sqrt(3) / 2;
/** How far a hexagon's top and bottom points reach into the rows above and below. */
const POINT_HEIGHT = ROW_HEIGHT / 6;

/** Converts a position or a vector from the stored cells to the picture. */
export function hexagonToPicture({ x, y }: Point): Point {
  return { x: x - y / 2, y: y * ROW_HEIGHT };
}

/** Returns the part of the picture that encloses a box of cells, which is drawn slanted. */
export function boxAroundHexagons({ x, y, width, height }: Box): Box {
  const left = x - (y + height - 0.5) / 2;
  const right = x + width - (y + 0.5) / 2;
  const top = y * ROW_HEIGHT - POINT_HEIGHT;
  const bottom = (y + height) * ROW_HEIGHT + POINT_HEIGHT;
  return boxBetween(left, top, right, bottom);
}

/** Returns a box of all the cells that a part of the picture may show, and their neighbours. */
export function hexagonsUnder({ x, y, width, height }: Box): Box {
  const top = y / ROW_HEIGHT - 2;
  const bottom = (y + height) / ROW_HEIGHT + 2;
  return boxBetween(x + top / 2 - 1, top, x + width + bottom / 2 + 1, bottom);
}
