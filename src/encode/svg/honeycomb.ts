// A mosaic of hexagons. Its paths count in halves of a cell across and in thirds of a row down, so that
// every corner is a whole number.
import type { Box } from "../../core/geometry.js";
import { ROW_HEIGHT } from "../../core/hexagons.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD, type Palette } from "../../render/colours/palette.js";
import type { TileGrid } from "../../render/film/shapes.js";
import { element, opening, outlineOf, type Parts, rounded } from "./markup.js";
import { tilePaths } from "./tiles.js";

const HEXAGON_LINES = "M0 1V-1l1-1 1 1V1L1 2zM1 2V4M1-2V-4";

export function* honeycombMarkup(
  mosaic: TileGrid,
  layer: Box,
  palette: Palette,
  parts: Parts,
): Generator<string> {
  const { colours, transparent: clear, background } = palette;
  const { tiles, side, corner, lineStrength, hasBorder } = mosaic;
  const ends = mosaic.hexagons?.ends;
  const [across, down] = [side / 2, (side * ROW_HEIGHT) / 3];
  // The origin is the middle of the first cell's left edge.
  const [x, y] = [corner.x - side / 4, corner.y + 1.5 * down];
  const transform = `translate(${rounded(x)} ${rounded(y)})scale(${rounded(across, 5)} ${rounded(down, 5)})`;
  const all = outlineOf({
    x: -x / across - 1,
    y: -y / down - 1,
    width: layer.width / across + 2,
    height: layer.height / down + 2,
  });
  const world = ends ? outlineOfCells(ends) : all;
  const stroke = hexOf(colours[palette.lines]!);
  const lines = { stroke, "stroke-width": rounded(1 / Math.sqrt(across * down), 4).toString() };

  yield opening("svg", { ...layer }) + opening("g", { transform });
  if (clear !== DEAD && background !== DEAD)
    yield parts.use(element("path", { d: world, fill: hexOf(colours[DEAD]!) }));
  else if (background !== DEAD && ends)
    yield parts.use(
      element("path", {
        d: all + world,
        fill: hexOf(colours[background]!),
        "fill-rule": "evenodd",
      }),
    );
  yield* tilePaths(tiles, palette, "fill", (column, row, width) =>
    outlineOfCells({ x: column, y: row, width, height: 1 }),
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
    yield parts.use(
      element("pattern", tile, element("path", { d: HEXAGON_LINES, fill: "none", ...lines })),
    );
    yield parts.use(element("path", { d: world, fill: `url(#${id})`, opacity: lineStrength }));
  }
  if (ends && hasBorder) yield parts.use(element("path", { d: world, ...lines }));
  yield "</g></svg>";
}

/** Clockwise from the top left. */
function outlineOfCells({ x, y, width, height }: Box): string {
  if (width <= 0 || height <= 0) return "";
  const [top, right] = [" 1-1 1 1".repeat(width), " 0 2-1 1".repeat(height - 1)];
  const [bottom, left] = ["-1 1-1-1".repeat(width), " 0-2 1-1".repeat(height - 1)];
  return `M${2 * x - y} ${3 * y - 1}l${top.trim()}${right} 0 2${bottom}${left}z`;
}
