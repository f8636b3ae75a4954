// The paths of hexagonal cells. They count in halves of a cell across and in thirds of a row down,
// and a transform stretches them into shape. So every corner is a pair of small whole numbers:
//
//            (1, -2)
//   (0, -1) /       \ (2, -1)
//           |       |
//    (0, 1) \       / (2, 1)
//            (1, 2)
import type { Box, Point } from "../../core/geometry.js";
import { ROW_HEIGHT } from "../../core/hexagons.js";
import { round } from "./markup.js";

/** Gives the transform for cells that are `side` wide and start at `corner`, and its parts. */
export function placeHexagons(corner: Point, side: number) {
  const across = side / 2;
  const down = (side * ROW_HEIGHT) / 3;
  // The origin is the middle of the first cell's left edge.
  const x = corner.x - side / 4;
  const y = corner.y + 1.5 * down;
  const transform = `translate(${round(x)} ${round(y)})scale(${round(across, 5)} ${round(down, 5)})`;
  return { transform, x, y, across, down };
}

/** Gives the zigzag outline of a box of hexagons, clockwise from its top left. */
export function hexagonsPath({ x, y, width, height }: Box): string {
  if (width <= 0 || height <= 0) return "";
  const top = " 1-1 1 1".repeat(width);
  const right = " 0 2-1 1".repeat(height - 1);
  const bottom = "-1 1-1-1".repeat(width);
  const left = " 0-2 1-1".repeat(height - 1);
  return `M${2 * x - y} ${3 * y - 1}l${top.trim()}${right} 0 2${bottom}${left}z`;
}

/** Gives a circle in each of a row of hexagons. In these units it is an ellipse, of two arcs. */
export function circlesPath({ x, y }: Point, count: number, share: number): string {
  const radius = round(share);
  const arc = `a${radius} ${round((1.5 * radius) / ROW_HEIGHT)} 0 0 0 `;
  const circle = `${arc}${2 * radius} 0${arc}${-2 * radius} 0`;
  return `M${round(2 * x - y + 1 - radius)} ${3 * y}${Array(count).fill(circle).join("m2 0")}`;
}
