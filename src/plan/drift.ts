import { modulo } from "../core/arithmetic.js";
import type { Point } from "../core/geometry.js";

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
