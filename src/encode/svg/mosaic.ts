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
import { element, opening, outlineOf, type Parts, placing, rounded } from "./markup.js";
import { tilePaths } from "./tiles.js";

/** The part of the picture that a mosaic covers. */
export function shownOf({ world }: TileGrid, layer: Box): Box {
  return overlap(moved(world, layer), layer);
}

/** From the bottom: the dead colour, the other tiles, the lines and the border. */
export function* mosaicMarkup(
  mosaic: TileGrid,
  layer: Box,
  { palette, hasStationaryTiles: hasStandingTiles }: Film,
  parts: Parts,
): Generator<string> {
  const { colours, transparent: clear, background } = palette;
  const { tiles, side, lineStrength } = mosaic;
  const shown = shownOf(mosaic, layer);

  // It cuts off what lies outside, and what is inside counts from its corner.
  yield opening("svg", { ...shown });
  const shift = vectorBetween(shown, layer);
  const corner = { x: mosaic.corner.x + shift.x, y: mosaic.corner.y + shift.y };
  if (clear !== DEAD && background !== DEAD)
    yield element("rect", { width: "100%", height: "100%", fill: hexOf(colours[DEAD]!) });

  // A tile's edges lie under the middle of the lines, where smoothing cannot show them.
  const inset = lineStrength / 2;
  const transform = placing(side, corner.x + inset, corner.y + inset + side / 2);
  // With no lines, smoothing would leave seams between colours. Tiles that move or are tiny need it.
  const isCrisp = hasStandingTiles && lineStrength === 0 && side > 2;
  yield opening("g", { transform, "shape-rendering": isCrisp ? "crispEdges" : undefined });
  // A row of tiles is a stroke one tile thick, which is the shortest way to say it.
  yield* tilePaths(
    tiles,
    palette,
    "stroke",
    (x, y, length, pen) => `m${x - pen.x} ${y - pen.y}h${length}`,
  );
  yield "</g>";

  const stroke = hexOf(colours[palette.lines]!);
  const opacity = lineStrength < 1 ? lineStrength : undefined;
  const lines =
    lineStrength > 0 && element("g", { stroke, opacity }, lineMarkup(corner, side, shown));
  const border = grown(moved(mosaic.world, shift), -0.5);
  const frame = mosaic.hasBorder && element("path", { d: outlineOf(border), stroke });
  yield `${parts.use([lines, frame].filter(Boolean).join(""))}</svg>`;
}

/** All the lines of one direction are the dashes of a single stroke, as thick as the picture. */
function lineMarkup(corner: Point, side: number, { width, height }: Size): string {
  const dashes = (d: string, thickness: number) =>
    element("path", {
      d,
      "stroke-width": thickness,
      "stroke-dasharray": `1 ${rounded(side - 1, 5)}`,
    });
  const [left, top] = [corner.x, corner.y].map((edge) => rounded(modulo(edge, side) - side));
  return (
    dashes(`M${left} ${rounded(height / 2)}H${rounded(width)}`, height) +
    dashes(`M${rounded(width / 2)} ${top}V${rounded(height)}`, width)
  );
}
