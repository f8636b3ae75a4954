// A layer described as shapes, from which an SVG is made that is sharp at any size. Every place is
// in pixels from the layer's top left.
import type { Box, Point } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { AntialiasingRamp } from "../colours/palette.js";
import type { Projection } from "./projection.js";
import type { Glyph } from "./typeface.js";

export type Shapes = TileGrid | TextLine | Figure;

export const TILE_SHAPES = ["square", "round"] as const;
export type TileShape = (typeof TILE_SHAPES)[number];
/** A circle is this share of a cell across, less any grid line, so that neighbours do not touch. */
export const CIRCLE_SHARE = 0.92;
/** From the first of these scales to the second, in pixels per cell, a cell gains its shape. */
export const SHAPELESS_SCALE = 2;
export const SHAPED_SCALE = 4;

/** The cells, as squares or hexagons of one colour each. */
export interface TileGrid {
  kind: "tile grid";
  tiles: Raster;
  /** The top left of the first tile. */
  corner: Point;
  side: number;
  /** The opacity of the grid lines, from 0 to 1. They take the first pixel of each tile. */
  lineStrength: number;
  /**
   * The background shows outside this box. Where the world has no end, it reaches past the layer.
   */
  world: Box;
  /** Whether a line is drawn just inside `world`. */
  hasBorder: boolean;
  /**
   * Present if the tiles are hexagons, each `side` wide. A world of hexagons that ends has a
   * slanting outline, so `ends` takes the place of `world`. It counts in tiles.
   */
  hexagons?: { ends: Box | undefined };
}

export interface TextLine {
  kind: "text";
  letters: Glyph[];
  /** Pixels per unit of the font's outlines. */
  scale: number;
  baseline: number;
  ramp: AntialiasingRamp;
}

/** A drawing that has a layer to itself, such as a chart. Later marks lie over earlier ones. */
export interface Figure {
  kind: "figure";
  /**
   * Groups of marks that are the same in every frame. A group shows only to the left of its `upTo`.
   */
  fixed: { marks: Mark[]; upTo?: number }[];
  moving: Mark[];
}

/**
 * The marks of a layer's overlay. Masks lie under the live cells, and come first in the list. The
 * others lie over the cells, and over the marks before them. Each has an opacity, in quarters.
 *
 * A mark that has not changed should be the same object as in the frame before, and is then not
 * painted again. A new kind needs a case in overlay.ts and one in encode/svg/marks.ts.
 */
export type OverlayMark = MaskMark | StrokeMark | TagMark;

/** A line with round ends, through two or more points. */
export interface StrokeMark {
  kind: "stroke";
  points: Point[];
  thickness: number;
  /** Whether it goes round three corners and back to the first, and is filled. */
  isTriangle?: boolean;
  colour: number;
  opacity: number;
}

/** Text on a plate with round corners. Its pixels have the whole plate, with square ones. */
export interface Tag extends Raster {
  plate: number;
  radius: number;
  lines: TextLine[];
}

export interface TagMark {
  kind: "tag";
  tag: Tag;
  /** It is a whole pixel. */
  corner: Point;
  opacity: number;
}

/** The cells that have a 1 in the mask, filled with one colour. */
export interface MaskMark {
  kind: "mask";
  mask: Raster;
  /** It takes the mask for the world. */
  projection: Projection;
  colour: number;
  opacity: number;
}

/** A figure's marks. A new kind needs a case in figures/marks.ts and in encode/svg/marks.ts. */
export type Mark = BoxMark | AreaMark | LineMark | TextLine;

/** A filled rectangle, with sharp edges. */
export interface BoxMark {
  kind: "box";
  box: Box;
  colour: number;
}

/** The area between a curve, whose points go from left to right, and the row `base` below it. */
export interface AreaMark {
  kind: "area";
  points: Point[];
  base: number;
  colour: number;
}

/** A line through the points. Its ends are round, so a line of one point is a dot. */
export interface LineMark {
  kind: "line";
  points: Point[];
  thickness: number;
  ramp: AntialiasingRamp;
}

/** Describes pixels that were not drawn from tiles, by making each of them a tile. */
export function pixelsAsTiles(tiles: Raster): TileGrid {
  const corner = { x: 0, y: 0 };
  const world = { ...corner, width: tiles.width, height: tiles.height };
  return { kind: "tile grid", tiles, corner, side: 1, lineStrength: 0, world, hasBorder: false };
}
