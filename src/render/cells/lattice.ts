import type { Box } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { TileGrid } from "../film/shapes.js";
import type { Exposure } from "./exposure.js";
import type { Hues } from "./hues.js";
import type { Sight } from "./sight.js";

/** A value for each square of a sight's grid: a cell's code, or a count of cells. */
export type Squares = Uint8Array | Float64Array;

/** A world's box, and along which axes it ends there. */
export interface WorldEnds {
  box: Box;
  x: boolean;
  y: boolean;
}

/** How cells lie on a lens's pixels: as squares or as hexagons. */
export interface Lattice {
  /** For the next frame. The other calls are about this sight. */
  lay(sight: Sight, ends: WorldEnds | undefined): void;
  /** As `Exposure.take`. */
  expose(squares: Squares, scale: number | Float64Array, into: Exposure): void;
  /** As `Hues.take`. */
  tint(
    squares: Squares,
    valueOf: (at: number) => number,
    hueOf: (at: number) => number,
    into: Hues,
  ): void;
  /** As `Ruling.marks`, for a row of pixels. It is valid until the next call. */
  marksOf(y: number): Uint8Array;
  /** `tiles` has a colour for each cell. Without it, the picture's pixels are the shapes. */
  mosaicOf(tiles: Raster | undefined, picture: Raster): TileGrid;
}
