import { modulo } from "../../core/arithmetic.js";
import { type Box, moved, type Point, scaled, union } from "../../core/geometry.js";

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
