// What rendering hands to an encoder. A film is a sequence of frames, and a frame is a few layers:
// rectangles that lie side by side on the background. Every colour is an index into the palette.
//
//   +---------------------+
//   | label               |   a layer of pixels
//   | +-----------------+ |
//   | | cells           | |   a layer of tiles if a board has room for them, and else of pixels
//   | +-----------------+ |
//   | captions            |   a layer of pixels
//   | chart               |   a layer of pixels
//   +---------------------+
import { type Box, type Point, scaled, type Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { Timing } from "../../plan/model/plan.js";
import type { Palette } from "../colours/palette.js";
import type { Scheme } from "../colours/scheme.js";
import type { CellSamples, Effects } from "./cell-samples.js";
import type { Projection } from "./projection.js";
import {
  type OverlayMark,
  pixelsAsTiles,
  type Shapes,
  type TileGrid,
  type TileShape,
} from "./shapes.js";

export interface Film<Picture extends FrameInfo = Frame, IsTrueColour extends boolean = false> {
  isTrueColour: IsTrueColour;
  /** In pixels. */
  size: Size;
  palette: Palette;
  /** How many frames there are. */
  count: number;
  timing: Timing;
  /**
   * All the frames in order, which is how a file is written. Each pass over them runs the world
   * again, and keeps nothing. Every frame has layers of the same kinds, in the same boxes.
   */
  frames: AsyncIterable<Picture>;
  /**
   * Gives any one frame, in any order, from checkpoints. It is the frame that `frames` gives, but
   * that the brightness of a distant view is estimated. Await each call before making the next.
   */
  frameAt(index: number): Promise<Picture>;
  /** What the first panel shows in the first frame, and in the last. */
  firstView: ViewSummary;
  lastView: ViewSummary;
  /** The cells are tiles that stay in place. Otherwise any pixel may change from frame to frame. */
  hasStationaryTiles: boolean;
  /** A pixel that has been drawn on can be transparent in a later frame. */
  canTurnTransparent: boolean;
  /** With either of these two, the film is unfinished until render/true-colour/ has painted it. */
  effects?: Effects & { scheme: Scheme };
  dissolveFrames?: number;
  /** The cells' shape, for a format that draws its own. */
  tile?: TileShape;
}

/** A film whose frames are whole pictures, of any colours. */
export type TrueColourFilm = Film<RgbaFrame, true>;
export type AnyFilm = Film | TrueColourFilm;

/** A view as a shot gives it. */
export interface ViewSummary {
  /** The cell in the middle, in the pattern's own coordinates. */
  at: [r: number, c: number];
  /** How many cells it is across. */
  width: number;
}

/** A frame is valid until the next is asked for, which reuses its memory. */
export interface FrameInfo {
  /** Where each pattern's cells are. Only a comparison or a contact sheet has more than one. */
  panels: PanelView[];
  /** When the frame stops being shown, in seconds from the film's start. */
  endsAt: number;
}

export interface Frame extends FrameInfo {
  /**
   * The layers do not overlap. Those that share rows are listed from left to right, because
   * `TileDiffer` builds each row in that order.
   */
  layers: Layer[];
}

export interface RgbaFrame extends FrameInfo {
  /** Four bytes for each pixel, row by row. The colours are not premultiplied by their alpha. */
  rgba: Uint8Array;
}

/** What one panel shows in one frame. */
export interface PanelView {
  generation: number;
  /** The part of the picture that the cells are drawn in. */
  box: Box;
  /** Its pixels count from the top left of `box`. */
  projection: Projection;
  /** Counts the live cells, as a label does. */
  population: () => number | bigint;
  /** Lists the notes that are drawn over the cells. */
  locateNotes: () => NoteLocation[];
}

export interface NoteLocation {
  /** Its place in the user's list, from 1. Objects' names have higher numbers. */
  number: number;
  /** How far it has travelled from its place at tick 1, in cells. */
  travel: Point;
  /** Where its text is, in pixels from the top left of the cells. */
  text: Box | undefined;
}

export type Layer = TileLayer | PixelLayer;

/** A square of one colour for each cell, which lets an encoder work by cells and not by pixels. */
export interface TileLayer {
  kind: "tiles";
  /** In pixels. It includes the grid line that closes it at the right and the bottom. */
  box: Box;
  tiles: Raster;
  /** In pixels. It includes the tile's grid line. */
  tileSide: number;
  /** The width of the grid lines, 1 or 0. A line takes the first row and column of each tile. */
  line: number;
  /** How many pixels the tiles have slid left and up, to keep a spaceship in place. */
  scroll: Point;
  overlay?: OverlayMark[];
}

export interface PixelLayer<Drawn extends Shapes = Shapes> {
  kind: "pixels";
  box: Box;
  /** Row by row, as wide as `box`. */
  pixels: Uint8Array;
  /** Gives the shapes that the pixels were drawn from, for a format that draws its own. */
  shapes: () => Drawn;
  /** Its marks are not in `pixels`. */
  overlay?: OverlayMark[];
  /** In a film with effects, these are the cells, and `pixels` is only what lies behind them. */
  samples?: CellSamples;
}

/** The layer that shows a panel's cells. */
export type CellLayer = TileLayer | PixelLayer<TileGrid>;

export function toShapes<Drawn extends Shapes>(
  layer: TileLayer | PixelLayer<Drawn>,
): Drawn | TileGrid {
  if (layer.kind === "pixels") return layer.shapes();
  const { box, tiles, tileSide, line, scroll } = layer;
  return {
    kind: "tile grid",
    tiles,
    corner: scaled(scroll, -1),
    side: tileSide,
    lineStrength: line,
    world: { ...box, x: 0, y: 0 },
    hasBorder: line > 0,
  };
}

/** Makes a finished picture into a layer that covers all of a frame. */
export function toWholeLayer(picture: Raster): PixelLayer {
  const { width, height, bytes: pixels } = picture;
  const box = { x: 0, y: 0, width, height };
  return { kind: "pixels", box, pixels, shapes: () => pixelsAsTiles(picture) };
}

export function checkFrameIndex(index: number, count: number): void {
  if (!Number.isInteger(index) || index < 0 || index >= count)
    throw new RangeError(`a film of ${count} frames has no frame ${index}`);
}

/** A video's sides must be even, so an odd one gets one more row or column of the background. */
export function withEvenSides(film: Film): Film {
  const { width, height } = film.size;
  return { ...film, size: { width: width + (width % 2), height: height + (height % 2) } };
}

/**
 * Returns a function that gives each frame's delay in turn, in a format's whole units. It rounds
 * the time at which the frame ends, and not the delay, so that the errors do not add up.
 */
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
