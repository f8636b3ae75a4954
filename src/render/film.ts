// What rendering hands to an encoder. Every colour is an index into the film's palette.
import type { Box, Point, Size } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import type { Palette } from "./palette.js";

export interface Film {
  /** In pixels. */
  size: Size;
  palette: Palette;
  count: number;
  plays: number | "forever";
  /** Every frame has the same layers, of the same kinds and in the same boxes. */
  frames: AsyncIterable<Frame>;
  /** The view moves, so most pixels change from frame to frame. */
  scrolls: boolean;
  /** A pixel that has been drawn on can be transparent in a later frame. */
  canTurnClear: boolean;
}

/** Its layers' bytes are reused for the next frame. */
export interface Frame {
  /**
   * They lie on the palette's background and do not overlap. Layers that share rows go from left to
   * right, because `Changes` builds each row in that order.
   */
  layers: Layer[];
  /** Seconds from the film's start. */
  endsAt: number;
}

export type Layer = TileLayer | PixelLayer;

/**
 * A square of one colour for each cell. An encoder can then work by the cell and not by the pixel.
 */
export interface TileLayer {
  kind: "tiles";
  /** In pixels, with the line that closes it at the right and the bottom. */
  box: Box;
  tiles: Raster;
  /** In pixels, with its line. */
  tileSide: number;
  /** 1 with lines and 0 without. A line takes the first row and column of each tile. */
  line: number;
  /** Pixels by which the tiles have slid left and up. */
  scroll: Point;
}

export interface PixelLayer {
  kind: "pixels";
  box: Box;
  /** Row by row, as wide as `box`. */
  pixels: Uint8Array;
  /**
   * From the layer's top left. Outside it, or without it, the pixels are as in the frame before.
   */
  mayDiffer: Box | undefined;
}
