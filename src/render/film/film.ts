// What rendering hands to an encoder. Every colour is an index into the film's palette.
import { type Box, type Point, scaled, type Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { Timing } from "../../plan/model/plan.js";
import type { Palette } from "../colours/palette.js";
import type { Shapes } from "./shapes.js";

export interface Film {
  /** In pixels. */
  size: Size;
  palette: Palette;
  count: number;
  timing: Timing;
  /**
   * Every frame has the same layers, of the same kinds and in the same boxes. Each pass over them runs
   * the world again.
   */
  frames: AsyncIterable<Frame>;
  /** The cells are tiles that stay in place. Otherwise any pixel may change from frame to frame. */
  hasStationaryTiles: boolean;
  /** A pixel that has been drawn on can be transparent in a later frame. */
  canTurnTransparent: boolean;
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

/** An odd side gets one more row or column, of the background. */
export function withEvenSides(film: Film): Film {
  const { width, height } = film.size;
  return { ...film, size: { width: width + (width % 2), height: height + (height % 2) } };
}

/** Gives each frame's delay in turn. Its end is rounded and not the delay, so no error adds up. */
export function createDelayRounder(
  unitsPerSecond: number,
): (frame: Pick<Frame, "endsAt">) => number {
  let shownUntil = 0;
  return ({ endsAt }) => {
    const delay = Math.round(endsAt * unitsPerSecond) - shownUntil;
    shownUntil += delay;
    return delay;
  };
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
  /** What the pixels were drawn from. */
  shapes: () => Shapes;
}

export function toShapes(layer: Layer): Shapes {
  if (layer.kind === "pixels") return layer.shapes();
  const { box, tiles, tileSide: side, line, scroll } = layer;
  const [corner, world] = [scaled(scroll, -1), { ...box, x: 0, y: 0 }];
  return { kind: "mosaic", tiles, corner, side, lineStrength: line, world, hasBorder: line > 0 };
}
