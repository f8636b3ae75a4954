import { modulo } from "../../core/arithmetic.js";
import { type Box, moved, type Point, scaled, union } from "../../core/geometry.js";

/** What a picture shows of the world in one shot. */
export interface View {
  /** In cells. Only a free camera's has edges that lie within a cell. */
  box: Box;
  /** The part of a cell, from 0 up to 1, by which the view lies right of and below `box`. */
  scroll: Point;
}

/** It shows a board's worth of whole cells. A `tracking` one keeps a spaceship in place. */
export type BoardCamera =
  { kind: "fixed"; box: Box } | { kind: "tracking"; box: Box; drift: Drift };

export interface FreeCamera {
  kind: "free";
  /** One for each shot, or one for all. They have the same shape, and are where the cells are drawn. */
  views: Box[];
  /** The views were asked for as they are, so no more and no less may be shown. */
  isExact: boolean;
}

/** It is plain data, so that a plan can come from a worker thread. */
export type Camera = BoardCamera | FreeCamera;

const NO_SCROLL = { x: 0, y: 0 };

export function viewAt(camera: BoardCamera, generation: number): View {
  if (camera.kind === "fixed") return { box: camera.box, scroll: NO_SCROLL };
  const { cells, part } = driftAt(camera.drift, generation);
  return { box: moved(camera.box, cells), scroll: part };
}

export function viewOfFrame(camera: Camera, index: number, generation: number): View {
  if (camera.kind !== "free") return viewAt(camera, generation);
  return { box: camera.views[index] ?? camera.views[0]!, scroll: NO_SCROLL };
}

export function isStationary(camera: Camera): boolean {
  return camera.kind === "free" ? camera.views.length === 1 : camera.kind === "fixed";
}

/** A spaceship's steady motion: `shift` in each `period`, counted from generation `origin`. */
export interface Drift {
  shift: Point;
  period: number;
  origin: number;
}

/** How far it has gone: whole cells, and the part of a cell more. */
export function driftAt({ shift, period, origin }: Drift, generation: number) {
  // Whole periods are counted apart, which keeps a far generation exact.
  const age = modulo(generation - origin, period);
  const laps = (generation - origin - age) / period;
  const [x, y] = [shift.x * age, shift.y * age];
  return {
    cells: {
      x: laps * shift.x + Math.floor(x / period),
      y: laps * shift.y + Math.floor(y / period),
    },
    part: { x: modulo(x, period) / period, y: modulo(y, period) / period },
  };
}

/** Where a box of this generation lies in a view that moves with the drift. */
export function boxSeenFrom(drift: Drift, generation: number, box: Box): Box {
  const { cells, part } = driftAt(drift, generation);
  const seen = moved(box, scaled(cells, -1));
  // The view also scrolls by a part of a cell, which moves the cells up to one further left and up.
  return union(seen, moved(seen, { x: -Math.ceil(part.x), y: -Math.ceil(part.y) }));
}
