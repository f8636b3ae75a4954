// Writes hexagonal cells as SVG, in the units of hexagon-paths.ts.
import type { Box } from "../../core/geometry.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD } from "../../render/colours/palette.js";
import type { Film } from "../../render/film/film.js";
import type { TileGrid } from "../../render/film/shapes.js";
import { circlesPath, hexagonsPath, placeHexagons } from "./hexagon-paths.js";
import {
  boxPath,
  circleShareOf,
  type Definitions,
  element,
  openTag,
  round,
  writeTilePaths,
} from "./markup.js";

/** One tile of the pattern of grid lines: a hexagon, and the upright edges above and below it. */
const HEXAGON_LINES = "M0 1V-1l1-1 1 1V1L1 2zM1 2V4M1-2V-4";

/** `under` is the markup of any marks that lie under the live cells. */
export function* writeHexagons(
  grid: TileGrid,
  layer: Box,
  under: string,
  film: Film,
  defs: Definitions,
): Generator<string> {
  const { palette } = film;
  const { colours, transparent, background } = palette;
  const { tiles, side, corner, lineStrength, hasBorder } = grid;
  const ends = grid.hexagons?.ends;
  const { transform, x, y, across, down } = placeHexagons(corner, side);
  const wholeLayer = boxPath({
    x: -x / across - 1,
    y: -y / down - 1,
    width: layer.width / across + 2,
    height: layer.height / down + 2,
  });
  const world = ends ? hexagonsPath(ends) : wholeLayer;
  const stroke = hexOf(colours[palette.lines]!);
  const lines = { stroke, "stroke-width": round(1 / Math.sqrt(across * down), 4).toString() };

  const openWorld = openTag("svg", { ...layer }) + openTag("g", { transform });
  yield openWorld;
  if (transparent !== DEAD && background !== DEAD)
    yield defs.use(element("path", { d: world, fill: hexOf(colours[DEAD]!) }));
  else if (background !== DEAD && ends)
    yield defs.use(
      element("path", {
        d: wholeLayer + world,
        fill: hexOf(colours[background]!),
        "fill-rule": "evenodd",
      }),
    );
  if (under) yield `</g></svg>${under}${openWorld}`;
  const circle = circleShareOf(film, grid);
  yield* writeTilePaths(tiles, palette, "fill", (column, row, width) =>
    circle
      ? circlesPath({ x: column, y: row }, width, circle)
      : hexagonsPath({ x: column, y: row, width, height: 1 }),
  );

  const id = `hexagons${stroke.slice(1)}-${lines["stroke-width"].replace(".", "_")}`;
  const tile = {
    id,
    y: -3,
    width: 2,
    height: 6,
    viewBox: "0 -3 2 6",
    patternUnits: "userSpaceOnUse",
  };
  if (lineStrength > 0) {
    yield defs.use(
      element("pattern", tile, element("path", { d: HEXAGON_LINES, fill: "none", ...lines })),
    );
    yield defs.use(element("path", { d: world, fill: `url(#${id})`, opacity: lineStrength }));
  }
  if (ends && hasBorder) yield defs.use(element("path", { d: world, ...lines }));
  yield "</g></svg>";
}
