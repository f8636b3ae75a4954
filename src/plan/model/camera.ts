// A camera says which part of the world each frame shows. A board camera shows a box of whole
// cells, and a free camera shows any box at any scale. `plan/camera/` works out a free one's views.
import { modulo } from "../../core/arithmetic.js";
import { type Box, moved, type Offset, type Point, scaled, union } from "../../core/geometry.js";

/** The part of the world that one frame shows. */
export interface View {
  /** The box is measured in cells. Only a free camera's box can have fractional edges. */
  box: Box;
  /** The view lies right of and below `box` by this fraction of a cell, from 0 up to 1. */
  scroll: Point;
}

/** A camera that shows a board. A `tracking` one moves with a spaceship, to keep it in place. */
export type BoardCamera =
  { kind: "fixed"; box: Box } | { kind: "tracking"; box: Box; drift: Drift };

export interface FreeCamera {
  kind: "free";
  /**
   * One view for each frame, or a single view for all of them. They all have the same aspect, and
   * are in drawn coordinates, which differ from the world's for hexagons (see `camera/drawn.ts`).
   */
  views: Box[];
  /** Whether the views must be shown exactly. If not, the renderer may adjust the scale. */
  isExact: boolean;
  /**
   * Its single view is replaced between frames, as a user pans and zooms. So nothing may be worked
   * out from the view in advance.
   */
  isInteractive?: boolean;
}

/** A camera is plain data, so that a plan can be sent from a worker thread. */
export type Camera = BoardCamera | FreeCamera;

/** A spaceship's steady motion: `shift` in each `period`, counted from generation `origin`. */
export interface Drift {
  shift: Point;
  period: number;
  origin: number;
}

/** A seamless loop: `length` generations from `first`, in which the view may drift. */
export interface Loop {
  first: number;
  length: number;
  /** The picture repeats after this many generations. It is less than `length` under --cycles. */
  cycle: number;
  drift: Drift | undefined;
}

/** A drift as users give it: so many rows up and columns right in each `period`. */
export interface Move {
  by: Offset;
  period: number;
}

export function toDrift({ by, period }: Move, origin = 0): Drift {
  return { shift: { x: by.c, y: 0 - by.r }, period, origin };
}

const NO_SCROLL = { x: 0, y: 0 };

export function viewAt(camera: BoardCamera, generation: number): View {
  if (camera.kind === "fixed") return { box: camera.box, scroll: NO_SCROLL };
  const { cells, fraction } = driftAt(camera.drift, generation);
  return { box: moved(camera.box, cells), scroll: fraction };
}

export function viewOfFrame(camera: Camera, index: number, generation: number): View {
  if (camera.kind !== "free") return viewAt(camera, generation);
  return { box: camera.views[index] ?? camera.views[0]!, scroll: NO_SCROLL };
}

export function isStationary(camera: Camera): boolean {
  return camera.kind === "free" ? camera.views.length === 1 : camera.kind === "fixed";
}

export function isInteractive(camera: Camera): boolean {
  return camera.kind === "free" && camera.isInteractive === true;
}

/** How far a drift has gone by a generation, as whole cells plus a fraction of a cell. */
export function driftAt(
  { shift, period, origin }: Drift,
  generation: number,
): { cells: Point; fraction: Point } {
  // Whole periods are counted separately, which keeps the result exact at a far generation.
  const phase = modulo(generation - origin, period);
  // The rounding is for a time between two generations.
  const periods = Math.round((generation - origin - phase) / period);
  const x = shift.x * phase;
  const y = shift.y * phase;
  return {
    cells: {
      x: periods * shift.x + Math.floor(x / period),
      y: periods * shift.y + Math.floor(y / period),
    },
    fraction: { x: modulo(x, period) / period, y: modulo(y, period) / period },
  };
}

/** Where a box of cells at this generation appears to a camera that moves with the drift. */
export function subtractDrift(drift: Drift, generation: number, box: Box): Box {
  const { cells, fraction } = driftAt(drift, generation);
  const seen = moved(box, scaled(cells, -1));
  // The view also scrolls by a fraction of a cell, so the box may reach a cell further left or up.
  return union(seen, moved(seen, { x: -Math.ceil(fraction.x), y: -Math.ceil(fraction.y) }));
}
