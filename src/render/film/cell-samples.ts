// The cells of one frame under --smooth, --glow or --tile, as read from the world and not yet
// drawn. render/true-colour/ draws them. Every length is in pixels.
import type { Box, Point, Size } from "../../core/geometry.js";
import type { Blend } from "../../plan/time/shutter.js";
import type { BlendTable } from "../colours/blend-table.js";
import type { TileShape } from "./shapes.js";

export interface Effects {
  glow: boolean;
  tile: TileShape;
}

export interface CellSamples {
  /** How many squares there are, across and down. A square is one cell, or from afar many. */
  size: Size;
  /** The middle of the first square, from the layer's top left. */
  first: Point;
  /** From each square to the next in its row. */
  step: number;
  /** From each row to the next. Only rows of hexagons move sideways. */
  rowStep: Point;
  /** In pixels per cell. */
  scale: number;
  /** Whether the view is the same in every frame. */
  isStationary: boolean;
  /**
   * The opacity of the grid lines, from 0 to 1. A cell leaves that much of a pixel free for them.
   */
  lineStrength: number;
  /** The part of the layer that cells may be drawn on. */
  clip: Box;
  contents: Generations | Counts;
  blends: BlendTable;
  hasHues: boolean;
}

/** Close up: a code for each cell, in each generation that the frame blends. */
export interface Generations extends Omit<Blend, "parts"> {
  parts: { codes: Uint8Array; weight: number }[];
}

/** From afar: the mean count of each square over those generations. */
export interface Counts {
  counts: Float64Array;
  cellsPerSquare: number;
  /** The code of each square's hue, if there are hues. */
  codes: Uint8Array | undefined;
}
