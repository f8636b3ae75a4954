// The interface that each input format implements.
//
// A file is read in two passes. `Reader.read` finds the name, the rule and other metadata, and
// returns a `ParsedPattern`. The cells are read from that later, because the rule decides how many
// states there are and how the cells are stored.
import type { BlockVisitor } from "../../cells/cells.js";
import type { TreeCells } from "../../cells/tree-cells.js";
import type { LifeError, Place } from "../../core/errors.js";
import type { Point, Size } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";

export interface Reader {
  /** Whether the text is meant to be in this format, even if it turns out to be broken. */
  recognises(head: FileHead): boolean;
  read(text: string, context: ReadContext): ParsedPattern | Promise<ParsedPattern>;
}

/** The first lines of a file, from which its format is told. They are trimmed and not empty. */
export interface FileHead {
  comments: string[];
  body: string[];
}

export interface ReadContext {
  /** Whether the user chose the format with --input-format, so that nothing need be guessed. */
  isFormatGiven: boolean;
  /** The value of --live-mark, which says which of a drawing's two marks is alive. */
  liveMark: string | undefined;
  scheduler: Scheduler;
}

/** A file's metadata, with a way to read its cells once the rule is known. */
export type ParsedPattern = Metadata & (ListedCells | QuadtreeCells);

interface Metadata {
  format: string;
  name?: string;
  rule?: WrittenRule;
  /** The rule files that came in the same text as the pattern. */
  pastedRules?: PastedRule[];
  /** This is present only for the formats that we place in a bounded grid as Golly does. */
  golly?: GollyMetadata;
  /** Whether a state that the rule does not have is read as alive. Otherwise it is an error. */
  treatsExtraStatesAsAlive?: boolean;
  /** The number of the first line after the pattern, if the file goes on. */
  endLine?: number;
  /** Reading the cells may add to this array, so it must be looked at only after that. */
  warnings?: string[];
}

/** A rule as the file writes it. */
export interface WrittenRule {
  text: string;
  place: Place;
  /** If the rule is of a kind that we cannot run, this is thrown unless --rule replaces it. */
  unsupportedError?: LifeError;
}

export interface PastedRule {
  name: string;
  text: string;
  /** The line of the pattern's file on which the rule starts. */
  line: number;
}

/** What Golly goes by when it places a pattern in a bounded grid and starts to run it. */
interface GollyMetadata {
  /** Where the file's cell (0, 0) lies, in Golly's coordinates. */
  position?: Point;
  /** The size that an RLE's header gives. */
  headerSize?: Size;
  /** Whether the box around the cells is centred on the grid, as it is for an MCell file. */
  isCentred?: boolean;
  /** Whether the file was saved at an odd generation, which matters under a B0 rule. */
  startsOdd?: boolean;
}

/** The cells of a format that lists them, singly or in runs. */
export interface ListedCells {
  /**
   * Passes the cells to `sink`. If the sink throws, the place in the file is added to its error.
   * This may be called more than once.
   *
   * A format that cannot list a cell twice may instead pass cells in state 1 to `blockSink`, in
   * 32x32 blocks whose corners are at multiples of 32.
   *
   * A drawing returns its number of rows, because its coordinates count from its bottom left. A
   * format that has coordinates of its own returns undefined.
   */
  scan(sink: RunSink, blockSink?: BlockVisitor): number | undefined;
  /** A picture has a size in pixels. Its `scan` gives only live cells, from the top row down. */
  pictureSize?: Size;
}

/** The cells of a format that stores them as a quadtree. */
interface QuadtreeCells {
  buildTree(states: number, mapState: StateMap): TreeCells;
}

/**
 * Receives `length` cells of one state, from (x, y) to the right. Cells in state 0 only widen the
 * pattern's box.
 */
export type RunSink = (x: number, y: number, length: number, state: number) => void;

/** Converts a file's state to the rule's. It returns undefined for a cell to be left out. */
export type StateMap = (state: number) => number | undefined;
