import type { Box, Point } from "../../core/geometry.js";

/** Eight directions, each opposite the one four places on. */
export const DIRECTIONS: Point[] = [
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: 0 },
  { x: -1, y: -1 },
  { x: 0, y: -1 },
  { x: 1, y: -1 },
];

/**
 * An octagon whose sides each move at a steady speed, so that it holds a ship at every generation.
 */
export interface Hull {
  generation: number;
  /** For each direction, the largest dot product of a cell with it, at that generation. */
  reach: number[];
  speed: number[];
}

/** Cells affect a common neighbour only when they are within two of each other. */
const INFLUENCE = 2;

export function hullOfBox({ x, y, width, height }: Box): Hull {
  const [right, bottom] = [x + width - 1, y + height - 1];
  const reach = DIRECTIONS.map(
    (to) => to.x * (to.x > 0 ? right : x) + to.y * (to.y > 0 ? bottom : y),
  );
  return { generation: 0, reach, speed: DIRECTIONS.map(() => 0) };
}

/** The hull of a ship and all that follow it in its lane, from where it is at `generation`. */
export function hullOfStream(ship: Hull, generation: number): Hull {
  const reach = DIRECTIONS.map((_, side) => reachAt(ship, side, generation));
  return { generation, reach, speed: ship.speed.map((speed) => Math.max(0, speed)) };
}

function reachAt(hull: Hull, side: number, generation: number): number {
  return hull.reach[side]! + hull.speed[side]! * (generation - hull.generation);
}

/** True only when a line parts the two at `generation`, and neither ever closes the gap. */
export function staysApart(a: Hull, b: Hull, generation: number): boolean {
  return DIRECTIONS.some((to, side) => {
    const gap = -reachAt(a, side, generation) - reachAt(b, side ^ 4, generation);
    const needed = INFLUENCE * (Math.abs(to.x) + Math.abs(to.y));
    return gap > needed + 1e-6 && a.speed[side]! + b.speed[side ^ 4]! <= 0;
  });
}
