import type { Place } from "../../core/errors.js";
import type { Point, Size } from "../../core/geometry.js";
import type { Grid } from "../../core/raster.js";
import type { BoundedGrid } from "../../rules/bounded-grid.js";
import type { Rule } from "../../rules/rule.js";

export interface Pattern {
  /** The name that the file gives, or else the file's own. Always one printable line. */
  name: string;
  format: string;
  rule: Rule;
  /** The pattern's box: its live cells, and any dead ones that a table lists. */
  grid: Grid;
  /** The file's coordinates for the box's bottom-left cell, with r growing upward. */
  corner: { r: number; c: number };
  /** The bounded grid in the rule's suffix. */
  ownGrid?: BoundedGrid;
  /** Where the file puts that grid's top-left cell, counted from the box's. */
  ownGridAt?: Point;
  warnings: string[];
}

/** Takes `length` cells of one state, rightward from (x, y). State 0 only widens the box. */
export type RunSink = (x: number, y: number, length: number, state: number) => void;

/** What a reader makes of a file, before any memory is taken for its cells. */
export interface Draft {
  format: string;
  name?: string;
  rule?: { text: string; place: Place };
  /**
   * Reports the cells. It is called twice, to measure and then to fill, and adds its place in the
   * file to any error that the sink throws. A drawing returns its number of rows, because its
   * coordinates count from its bottom left.
   */
  scan(sink: RunSink): number | undefined;
  /** What Golly goes by when it places an RLE in a bounded grid. */
  golly?: { position?: Point; header?: Size };
  /** The first line after the pattern, when the file goes on. */
  endLine?: number;
  /** A scan may add to them. */
  warnings?: string[];
}

export interface Format {
  /** Whether the text is meant to be in this format, even if it turns out to be broken. */
  recognises(sample: Sample): boolean;
  read(text: string, hints: Hints): Draft | Promise<Draft>;
}

export interface Hints {
  /** The user chose this format, so there is nothing left to guess. */
  isNamed: boolean;
  /** Which of a drawing's two marks is alive. */
  liveMark: string | undefined;
}

/** The start of a file: trimmed lines, without the empty ones. */
export interface Sample {
  comments: string[];
  body: string[];
}
