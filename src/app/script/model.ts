// A LifeViewer script as plain data. Its places are as LifeViewer has them, with x to the right and
// y down, and a zoom is in pixels per cell.
import type { Point } from "../../core/geometry.js";
import type { Range } from "../../plan/model/note.js";

/**
 * A moment that the film passes through, with its view and its speed. It takes all that it does not
 * set from the one before. The first is the start.
 */
export interface Waypoint {
  generation: number;
  /** The seconds that it takes to reach, if it is reached with no generations going by. */
  pause: number;
  x: number;
  y: number;
  zoom?: number;
  /** Whether the camera fits the whole pattern, whatever `x`, `y` and `zoom` say. */
  fits: boolean;
  stepsPerSecond: number;
  generationsPerStep: number;
  /** It shows on the way to this waypoint. */
  caption?: string;
}

/** What commands such as LABELSIZE have said so far, for the labels or the arrows that follow. */
export interface AnnotationStyle {
  colour?: string;
  alpha?: number;
  size?: number;
  isSizeFixed?: boolean;
  generations?: Range;
  zooms?: Range;
  /** In cells a generation. */
  velocity?: Point;
}

/** A label has a text, and an arrow a `to`. */
export interface Annotation extends AnnotationStyle {
  at: Point;
  to?: Point;
  text?: string;
  /** The zoom that it is meant for. */
  zoom: number;
  /** Unless it is fixed, it goes along with the camera's TRACK. */
  isFixed: boolean;
}

export interface Paste {
  /** As RLE, with no header. */
  cells: string;
  advance: number;
  /** These apply in turn: each turns the cells about (0, 0), and then moves them. */
  placements: { transform: Transform; by: Point }[];
}

// prettier-ignore
export const TRANSFORMS = [
  "IDENTITY", "FLIP", "FLIPX", "FLIPY", "SWAPXY", "SWAPXYFLIP", "RCW", "RCCW",
] as const;
export type Transform = (typeof TRANSFORMS)[number];

export interface Script {
  waypoints: Waypoint[];
  annotations: Annotation[];
  pastes: Paste[];
  /** The camera's velocity, in cells a generation. */
  track?: Point;
  startFrom?: number;
  loop?: number;
  stop?: number;
  width?: number;
  height?: number;
  hasGrid: boolean;
  theme?: string;
  /** By the name of what each is for, such as ALIVE. */
  colours: Map<string, string>;
  /** Each command that was followed. */
  used: Set<string>;
  /** What was not followed. */
  skipped: Set<string>;
}

/** LifeViewer plays at this rate by default, and always if a step is several generations. */
export const FULL_RATE = 60;

export function uses({ used }: Script, commands: string[]): boolean {
  return commands.some((command) => used.has(command));
}
