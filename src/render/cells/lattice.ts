// A lattice lays the cells over the pixels, as squares or as hexagons, and draws the grid lines
// between them and the border around a world that ends.
import { clamp } from "../../core/arithmetic.js";
import type { Box } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { Plan } from "../../plan/model/plan.js";
import { LINE_STRENGTHS } from "../colours/blend-table.js";
import type { TileGrid } from "../film/shapes.js";
import type { Coverage, HueOfSquare, Hues, Squares } from "./coverage.js";
import type { Viewport } from "./viewport.js";

export interface Lattice {
  /** Prepares for a frame. The other methods are about the viewport that was last placed. */
  place(viewport: Viewport, ends: WorldEnds | undefined): void;
  resampleCoverage(squares: Squares, into: Coverage): void;
  resampleHues(squares: Squares, hueOf: HueOfSquare, into: Hues): void;
  /**
   * Gives the strength of the line on each pixel of a row, from 0 to `SOLID_LINE`, or else
   * `OUTSIDE_WORLD`. The row is valid until the next call.
   */
  linesInRow(y: number): Uint8Array;
  /** `tiles` has a colour for each cell. Without it, the picture's own pixels are the tiles. */
  toTileGrid(tiles: Raster | undefined, picture: Raster): TileGrid;
}

/**
 * A world's box in cells, and whether it ends there along each axis. A tube ends along only one.
 */
export interface WorldEnds {
  box: Box;
  x: boolean;
  y: boolean;
}

/**
 * Finds where to draw the border. A board's camera shows the board and nothing else, so its border
 * goes around the view. Under a free camera it goes where the world itself ends, if it does.
 */
export function findWorldEnds({ camera, topology }: Plan, view: Box): WorldEnds | undefined {
  if (camera.kind !== "free") return { box: view, x: true, y: true };
  if (topology.kind === "plane") return undefined;
  return { box: topology.box, x: topology.grid.width > 0, y: topology.grid.height > 0 };
}

export const SOLID_LINE = LINE_STRENGTHS - 1;
export const OUTSIDE_WORLD = LINE_STRENGTHS;

/** Grid lines begin to show at this many pixels per cell. */
const FAINT_LINES_SCALE = 3;
/** They are solid from this many. */
const SOLID_LINES_SCALE = 9;

/** Gives the opacity of the grid lines, from 0 to 1, at a scale in pixels per cell. */
export function lineStrengthAt(scale: number): number {
  return clamp((scale - FAINT_LINES_SCALE) / (SOLID_LINES_SCALE - FAINT_LINES_SCALE), 0, 1);
}

/**
 * Lists the edges of `count` squares in a row. `snaps` moves each to the nearest edge of a pixel.
 */
export function listEdges(
  count: number,
  start: number,
  step: number,
  snaps: boolean,
): Float64Array {
  const edges = new Float64Array(count + 1);
  // The tiny amount that is added moves edges that all lie midway in the same direction.
  for (let index = 0; index <= count; index++)
    edges[index] = snaps ? Math.round(start + index * step + 1e-6) : start + index * step;
  return edges;
}
