// A layer as shapes, for a picture that is sharp at any size. Places are pixels from its top left.
import type { Box, Point } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";

export type Shapes = Mosaic | Lettering;

/** Squares of one colour each. */
export interface Mosaic {
  kind: "mosaic";
  tiles: Raster;
  /** Of the first tile. */
  corner: Point;
  side: number;
  /** From 0 to 1, for the lines that take the first pixel of each tile. */
  lineStrength: number;
  /** Outside it is the background. A side that has no end lies beyond the layer. */
  world: Box;
  /** A line just inside `world`. */
  hasBorder: boolean;
}

export interface Lettering {
  kind: "lettering";
  /** An outline is an SVG path in the font's units, which `scale` turns into pixels. */
  letters: { outline: string; x: number }[];
  scale: number;
  baseline: number;
  ink: number;
}

/** For pixels that were not drawn from tiles: each is one. */
export function mosaicOfPixels(tiles: Raster): Mosaic {
  const corner = { x: 0, y: 0 };
  const world = { ...corner, width: tiles.width, height: tiles.height };
  return { kind: "mosaic", tiles, corner, side: 1, lineStrength: 0, world, hasBorder: false };
}
