// A note is some text or a shape that explains the picture. Its places decide which it is:
//
//     none          a caption, under the cells
//     at            a label, centred on that cell
//     at and to     an arrow
//     box           an outline
//     part          a tint under the cells of that box that are ever alive
import { type Pattern, toWorldBox } from "../../cells/pattern.js";
import {
  added,
  type Box,
  type Corners,
  moved,
  type Offset,
  type Point,
} from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { type Topology, turnsBackOf } from "../../rules/topology.js";
import { type Drift, driftAt, type Loop, type Move, toDrift } from "./camera.js";

/** Both ends are included. The second may be Infinity. */
export type Range = [from: number, to: number];

/** Its places are in the pattern's own coordinates, and are where it is at tick 1. */
export interface Note {
  at?: Offset;
  to?: Offset;
  box?: Corners;
  part?: Corners;
  ticks?: Range;
  /** In seconds, as a player counts them, so with the holds. */
  time?: Range;
  /** The views that it shows in, by their width in cells. */
  widths?: Range;
  move?: Move;
  /** As #rrggbb. */
  colour?: string;
  /** The font size, in pixels. */
  size?: number;
  /** It may have the label's slots, and line breaks. */
  text?: string;
}

export interface PlannedNote extends Note {
  /** Its place in the user's list, from 1. */
  number: number;
  /** A part has this once the run has been measured. */
  tint?: Tint;
  /** An object's name has this: which of the places beside its outline the text takes. */
  side?: number;
}

/** The cells that a part tints, as they lie at generation 0. */
export interface Tint {
  /** It has a 1 for each square that is tinted. */
  mask: Raster;
  /** The top-left cell of the first square. */
  corner: Point;
  /** The side of a square in cells. It is 1 unless the part is vast. */
  side: number;
}

export function isCaption({ at, box, part }: Note): boolean {
  return !(at ?? box ?? part);
}

/** Gives the two cells that place a note. A label's are the same, and a caption has none. */
export function cornersOfNote({ at, to, box, part }: Note): Corners | undefined {
  return box ?? part ?? (at && [at, to ?? at]);
}

/** Gives the box of the cells that a note is about, in the world. A caption has none. */
export function cellsOfNote(note: Note, pattern: Pattern): Box | undefined {
  const corners = cornersOfNote(note);
  return corners && toWorldBox(pattern, corners);
}

/** Gives the generations in which a note shows. */
export function generationsOf({ ticks = [1, Infinity] }: Note): Range {
  return [ticks[0] - 1, ticks[1] - 1];
}

/** Whether a note moves across a loop's picture, and so would jump where the loop starts again. */
export function movesWithinLoop({ move }: Note, { drift }: Loop): boolean {
  if (!move) return false;
  const { shift, period } = toDrift(move);
  const { x = 0, y = 0 } = drift?.shift ?? {};
  const loopPeriod = drift?.period ?? 1;
  return shift.x * loopPeriod !== x * period || shift.y * loopPeriod !== y * period;
}

/**
 * Gives how far a note has travelled by a generation. In a loop that follows a spaceship, a note
 * with no move of its own goes along with it, or the loop would not be seamless.
 *
 * A loop shows each note again in every cycle. `lag` is a number of whole cycles, in generations,
 * by which this showing comes later than the note's own ticks.
 */
export function travelOf(
  note: Pick<Note, "move">,
  loopDrift: Drift | undefined,
  generation: number,
  lag = 0,
): { cells: Point; exact: Point } {
  const carried = loopDrift && { ...loopDrift, origin: 0 };
  const drift = note.move ? toDrift(note.move) : carried;
  if (!drift) return NO_TRAVEL;
  const { cells: own, fraction } = driftAt(drift, generation - lag);
  const cells = carried ? added(own, driftAt(carried, lag).cells) : own;
  return { cells, exact: added(cells, fraction) };
}

/** As `travelOf`, but on a torus a note that leaves by one edge comes in by the other. */
export function wrappedTravelOf(
  { pattern, topology, loop }: { pattern: Pattern; topology: Topology; loop?: Loop },
  note: Note,
  generation: number,
  lag: number,
): { cells: Point; exact: Point } {
  const travel = travelOf(note, loop?.drift, generation, lag);
  if (!note.move || topology.kind === "plane") return travel;
  if (topology.grid.shift?.x || topology.grid.shift?.y) return travel;

  const { x, y, width, height } = moved(cellsOfNote(note, pattern)!, travel.cells);
  const back = turnsBackOf(topology, { x: x + width / 2, y: y + height / 2 });
  return { cells: added(travel.cells, back), exact: added(travel.exact, back) };
}

const NO_TRAVEL = { cells: { x: 0, y: 0 }, exact: { x: 0, y: 0 } };
