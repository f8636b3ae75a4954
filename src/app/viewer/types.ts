// A film that is open to be looked through, as users of the library see it. Every place is a row
// and a column in the pattern's own coordinates, and every box is in pixels of the picture.
import type { ObjectKind } from "../../analysis/objects/object.js";
import type { Box, Size } from "../../core/geometry.js";
import type { Options } from "../options/options.js";

export type RowAndColumn = [r: number, c: number];

/** As a shot, but the numbers need not be whole. A cell's middle is at its own row and column. */
export interface View {
  at: RowAndColumn;
  width: number;
}

/** All that is known of a film before a frame is drawn. It is plain data. */
export interface FilmInfo extends Size {
  /** The options that make this film without `auto` or `script`. */
  options: Options;
  /** With either of those two: what was found, and the flags that were chosen. */
  choice: string | undefined;
  /** The pattern's name. */
  name: string;
  isHexagonal: boolean;
  /** Whether the world has edges, dead or joined. */
  isBounded: boolean;
  /** The part of the picture that a view given to `frameAt` fills. */
  viewBox: Box;
  /** The tick of each frame. */
  ticks: Float64Array;
  /** When each frame starts, in seconds, and then when the film ends. */
  times: Float64Array;
  /** The ticks that the film covers, whether or not it shows them all. */
  covers: { from: number; ticks: number };
  /** The frame at which the camera reaches each shot. */
  shotFrames: number[];
  /** The frames from the first in which each note may show to the last, if there are any. */
  noteFrames: ([first: number, last: number] | undefined)[];
  /** The size of each added pattern, in cells. */
  addedSizes: Size[];
}

export interface Frame {
  /** Four bytes for each pixel, row by row, as `ImageData` takes them. */
  rgba: Uint8ClampedArray<ArrayBuffer>;
  tick: number;
  population: number | bigint;
  /** Where the cells are drawn, and which they are. */
  box: Box;
  view: View;
  /** The shot that comes nearest to that view. */
  shot: View;
  /** How far a loop that follows a spaceship has carried its notes. */
  drift: RowAndColumn;
  /** The notes over the cells, by their index in the option, with how far they have travelled. */
  notes: { index: number; travel: RowAndColumn; text: Box | undefined }[];
}

export interface FoundObject {
  kind: ObjectKind;
  /** Its common name, or else its apgcode. One that leans on a grid's edge has neither. */
  name: string | null;
  period: number;
  /** Two opposite corners of its cells. */
  corners: [RowAndColumn, RowAndColumn];
}

export interface ObjectSearch {
  /** How many cells away the object may be. The default is 0, and the most is 64. */
  reach?: number;
  /** Stops this search alone. */
  signal?: AbortSignal;
}

/** Await each call before making the next. Frames count from 0. */
export interface Film extends FilmInfo {
  /** Gives the file's bytes, as the library's `render` would. */
  render: () => Promise<Uint8Array>;
  /** Draws any frame. With a `view`, it shows that in place of what the film's camera does. */
  frameAt: (index: number, view?: View) => Promise<Frame>;
  /** Gives a cell's state in a frame, which is 0 if it is dead. */
  stateAt: (
    index: number,
    cell: RowAndColumn,
    search?: Pick<ObjectSearch, "signal">,
  ) => Promise<number>;
  /** Finds the still life, oscillator or spaceship at a cell, under a rule that has a census. */
  objectAt: (
    index: number,
    cell: RowAndColumn,
    search?: ObjectSearch,
  ) => Promise<FoundObject | null>;
}
