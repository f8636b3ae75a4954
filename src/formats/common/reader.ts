import type { BlockVisitor } from "../../cells/cells.js";
import type { TreeCells } from "../../cells/tree-cells.js";
import type { LifeError, Place } from "../../core/errors.js";
import type { Point, Size } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";

/** What an input format provides. */
export interface Reader {
  /** Whether the text is meant to be in this format, even if it turns out to be broken. */
  recognises(sample: FileHead): boolean;
  read(text: string, context: ReadContext): ParsedPattern | Promise<ParsedPattern>;
}

/** The start of a file: trimmed lines, without the empty ones. */
export interface FileHead {
  comments: string[];
  body: string[];
}

export interface ReadContext {
  /** The user chose this format, so there is nothing left to guess. */
  isFormatGiven: boolean;
  /** Which of a drawing's two marks is alive. */
  liveMark: string | undefined;
  scheduler: Scheduler;
}

/** What a reader has found out about a file. Its cells are read last, once the rule is known. */
export type ParsedPattern = Metadata &
  (ListedCells | { tree(states: number, stateOf: StateMap): TreeCells });

export interface PastedRule {
  name: string;
  text: string;
  /** Where it starts in the pattern's file. */
  line: number;
}

/** A file's state to ours, or undefined for a cell that is not part of the pattern. */
export type StateMap = (state: number) => number | undefined;

export interface ListedCells {
  /**
   * Reports the cells, and adds its place in the file to any error that the sink throws. A drawing
   * returns its number of rows, because its coordinates count from its bottom left. A format that cannot name a
   * cell twice may give cells in state 1 to `blockSink`, in blocks at multiples of 32.
   */
  scan(sink: RunSink, blockSink?: BlockVisitor): number | undefined;
  /** Of a picture. Its scan gives only live cells, from the top. */
  pixels?: Size;
}

interface Metadata {
  format: string;
  name?: string;
  /** It has a `refusal` if it can be run only under another rule. */
  rule?: { text: string; place: Place; refusal?: LifeError };
  /** The rule files that came in the same text. */
  pastedRules?: PastedRule[];
  /** What Golly goes by when it places the pattern in a bounded grid, and whether its `Gen` is odd. */
  golly?: { position?: Point; header?: Size; isCentred?: boolean; startsOdd?: boolean };
  /** A state that the rule lacks is taken as alive. */
  spareStatesLive?: boolean;
  /** The first line after the pattern, when the file goes on. */
  endLine?: number;
  /** The scan may add to them. */
  warnings?: string[];
}

/**
 * Takes `length` cells of one state, rightward from (x, y). State 0 only widens the pattern's box.
 */
export type RunSink = (x: number, y: number, length: number, state: number) => void;
