// A layer as shapes, for a picture that is sharp at any size. Places are pixels from its top left.
import type { Box, Point } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { AntialiasingRamp } from "../colours/palette.js";
import type { Glyph } from "./typeface.js";

export type Shapes = TileGrid | TextLine | Figure;

/** Squares of one colour each. */
export interface TileGrid {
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
  /** The tiles are hexagons, `side` wide. If the world has `ends`, they count in tiles and have the border. */
  hexagons?: { ends: Box | undefined };
}

export interface TextLine {
  kind: "lettering";
  letters: Glyph[];
  /** From the font's units to pixels. */
  scale: number;
  baseline: number;
  inks: AntialiasingRamp;
}

/** A drawing, such as a chart. Later marks lie over earlier ones. */
export interface Figure {
  kind: "figure";
  /** They are the same in every frame. A group shows only left of its `upTo`. */
  fixed: { marks: Mark[]; upTo?: number }[];
  moving: Mark[];
}

export type Mark =
  | { kind: "box"; box: Box; colour: number }
  /** From points that go left to right, down to `base`. */
  | { kind: "area"; points: Point[]; base: number; colour: number }
  /** It has round ends, so one point is a dot. */
  | { kind: "line"; points: Point[]; thickness: number; inks: AntialiasingRamp }
  | TextLine;

/** For pixels that were not drawn from tiles: each is one. */
export function pixelsAsTiles(tiles: Raster): TileGrid {
  const corner = { x: 0, y: 0 };
  const world = { ...corner, width: tiles.width, height: tiles.height };
  return { kind: "mosaic", tiles, corner, side: 1, lineStrength: 0, world, hasBorder: false };
}
