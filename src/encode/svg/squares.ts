// Writes square cells as SVG. From the bottom up, they are: the dead colour, any marks under the
// cells, the other tiles, the grid lines and the border.
import { modulo } from "../../core/arithmetic.js";
import {
  type Box,
  grown,
  moved,
  overlap,
  type Point,
  type Size,
  vectorBetween,
} from "../../core/geometry.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD } from "../../render/colours/palette.js";
import type { Film } from "../../render/film/film.js";
import type { TileGrid } from "../../render/film/shapes.js";
import {
  boxPath,
  circleShareOf,
  type Definitions,
  element,
  openTag,
  round,
  scaleAndMove,
  writeTilePaths,
} from "./markup.js";

/** Gives the part of the picture that the world covers. */
export function worldBoxOf({ world }: TileGrid, layer: Box): Box {
  return overlap(moved(world, layer), layer);
}

/** `under` is the markup of any marks that lie under the live cells. */
export function* writeSquares(
  grid: TileGrid,
  layer: Box,
  under: string,
  film: Film,
  defs: Definitions,
): Generator<string> {
  const { palette } = film;
  const { colours, transparent, background } = palette;
  const { side, lineStrength } = grid;
  const shown = worldBoxOf(grid, layer);

  // A nested <svg> cuts off what lies outside it, and places inside it count from its corner.
  const openWorld = openTag("svg", { ...shown });
  yield openWorld;
  const shift = vectorBetween(shown, layer);
  const corner = { x: grid.corner.x + shift.x, y: grid.corner.y + shift.y };
  if (transparent !== DEAD && background !== DEAD)
    yield element("rect", { width: "100%", height: "100%", fill: hexOf(colours[DEAD]!) });
  // Marks may reach beyond the world's end, so they are written outside it.
  if (under) yield `</svg>${under}${openWorld}`;

  yield* writeTiles(grid, corner, film);

  const stroke = hexOf(colours[palette.lines]!);
  const opacity = lineStrength < 1 ? lineStrength : undefined;
  const lines =
    lineStrength > 0 ? element("g", { stroke, opacity }, writeGridLines(corner, side, shown)) : "";
  const borderBox = grown(moved(grid.world, shift), -0.5);
  const border = grid.hasBorder ? element("path", { d: boxPath(borderBox), stroke }) : "";
  yield `${defs.use(lines + border)}</svg>`;
}

function* writeTiles(grid: TileGrid, corner: Point, film: Film): Generator<string> {
  const { tiles, side, lineStrength } = grid;
  const circle = circleShareOf(film, grid);
  // A tile's edges lie under the middle of the lines, where antialiasing cannot show them.
  const inset = lineStrength / 2;
  const left = corner.x + inset + (circle ? side / 2 : 0);
  const transform = scaleAndMove(side, left, corner.y + inset + side / 2);
  // With no lines, antialiasing would leave seams between colours. Tiles that move or are tiny need
  // it.
  const isCrisp = film.hasStationaryTiles && lineStrength === 0 && side > 2;
  const style = circle
    ? { "stroke-width": circle, "stroke-linecap": "round" }
    : { "shape-rendering": isCrisp ? "crispEdges" : undefined };
  yield openTag("g", { transform, ...style });
  // A run of squares is a stroke one tile thick, and a circle a stroke of no length with round
  // ends. These take the fewest characters.
  yield* writeTilePaths(tiles, film.palette, "stroke", (x, y, length, pen) => {
    const run = circle ? "h0m1 0".repeat(length) : `h${length}`;
    return `m${x - pen.x} ${y - pen.y}${run}`;
  });
  yield "</g>";
}

/**
 * All the lines of one direction are the dashes of a single stroke, which is as thick as the
 * picture.
 */
function writeGridLines(corner: Point, side: number, { width, height }: Size): string {
  const writeDashes = (d: string, thickness: number) =>
    element("path", {
      d,
      "stroke-width": thickness,
      "stroke-dasharray": `1 ${round(side - 1, 5)}`,
    });
  const left = round(modulo(corner.x, side) - side);
  const top = round(modulo(corner.y, side) - side);
  return (
    writeDashes(`M${left} ${round(height / 2)}H${round(width)}`, height) +
    writeDashes(`M${round(width / 2)} ${top}V${round(height)}`, width)
  );
}
