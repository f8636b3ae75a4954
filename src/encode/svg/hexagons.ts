// Writes hexagonal cells as SVG. The paths count in halves of a cell across and in thirds of a row
// down, and a transform stretches them into shape. So every corner is a pair of small whole
// numbers:
//
//            (1, -2)
//   (0, -1) /       \ (2, -1)
//           |       |
//    (0, 1) \       / (2, 1)
//            (1, 2)
import type { Box } from "../../core/geometry.js";
import { ROW_HEIGHT } from "../../core/hexagons.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD, type Palette } from "../../render/colours/palette.js";
import type { TileGrid } from "../../render/film/shapes.js";
import { writeOverlay } from "./marks.js";
import { boxPath, type Definitions, element, openTag, round, writeTilePaths } from "./markup.js";

/** One tile of the pattern of grid lines: a hexagon, and the upright edges above and below it. */
const HEXAGON_LINES = "M0 1V-1l1-1 1 1V1L1 2zM1 2V4M1-2V-4";

export function* writeHexagons(
  grid: TileGrid,
  layer: Box,
  palette: Palette,
  defs: Definitions,
): Generator<string> {
  const { colours, transparent, background } = palette;
  const { tiles, side, corner, lineStrength, hasBorder } = grid;
  const ends = grid.hexagons?.ends;
  const across = side / 2;
  const down = (side * ROW_HEIGHT) / 3;
  // The origin is the middle of the first cell's left edge.
  const x = corner.x - side / 4;
  const y = corner.y + 1.5 * down;
  const transform = `translate(${round(x)} ${round(y)})scale(${round(across, 5)} ${round(down, 5)})`;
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
  const under = writeOverlay(grid.overlay?.under, layer, palette, defs);
  if (under) yield `</g></svg>${under}${openWorld}`;
  yield* writeTilePaths(tiles, palette, "fill", (column, row, width) =>
    hexagonsPath({ x: column, y: row, width, height: 1 }),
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

/** Gives the zigzag outline of a box of hexagons, clockwise from its top left. */
function hexagonsPath({ x, y, width, height }: Box): string {
  if (width <= 0 || height <= 0) return "";
  const top = " 1-1 1 1".repeat(width);
  const right = " 0 2-1 1".repeat(height - 1);
  const bottom = "-1 1-1-1".repeat(width);
  const left = " 0-2 1-1".repeat(height - 1);
  return `M${2 * x - y} ${3 * y - 1}l${top.trim()}${right} 0 2${bottom}${left}z`;
}
