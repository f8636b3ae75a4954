// Proves that two things will never touch, without running them.
//
// Each thing is wrapped in a hull: an octagon whose eight sides each move at a steady speed. All
// the sides of a ship's hull move with the ship, and those of a box stand still. Two hulls stay
// apart for ever if one of the eight directions has a gap between them that is too wide for cells
// to interact across, and their two facing sides are not closing it.
//
//       _____                 __
//      /     \               /  \
//     |  core |<--- gap --->|ship| -->
//      \_____/               \__/
//
// The test is safe but not complete. It may say no for two ships that are still approaching, even
// if they will miss each other. The caller can run on, and ask again when they have passed.
import type { Box, Point } from "../../core/geometry.js";
import { INTERACTION_DISTANCE } from "../common/clusters.js";

/** The way that each side of a hull faces. Side `n ^ 4` is opposite side `n`. */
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

/** Speeds are fractions, so a gap must be wider than it needs to be by more than their rounding. */
const ROUNDING_ERROR = 1e-6;

export interface Hull {
  generation: number;
  /** Where each side is at `generation`: no cell has a larger dot product with its direction. */
  extent: number[];
  /** How much each side's extent grows in a generation. */
  speed: number[];
}

export function hullOfBox({ x, y, width, height }: Box): Hull {
  const right = x + width - 1;
  const bottom = y + height - 1;
  const extent = DIRECTIONS.map(
    (to) => to.x * (to.x > 0 ? right : x) + to.y * (to.y > 0 ? bottom : y),
  );
  return { generation: 0, extent, speed: DIRECTIONS.map(() => 0) };
}

/**
 * The hull of a ship and of all the ships that follow it in its lane. The leading sides move with
 * the ship, and the trailing sides stay where they are at `generation`.
 */
export function hullOfStream(ship: Hull, generation: number): Hull {
  const extent = DIRECTIONS.map((_, side) => extentAt(ship, side, generation));
  return { generation, extent, speed: ship.speed.map((speed) => Math.max(0, speed)) };
}

function extentAt(hull: Hull, side: number, generation: number): number {
  return hull.extent[side]! + hull.speed[side]! * (generation - hull.generation);
}

/** Whether it is certain that the two do not interact at `generation` or at any time after it. */
export function staysApart(a: Hull, b: Hull, generation: number): boolean {
  return DIRECTIONS.some((to, side) => {
    const opposite = side ^ 4;
    const gap = -extentAt(a, side, generation) - extentAt(b, opposite, generation);
    const needed = INTERACTION_DISTANCE * (Math.abs(to.x) + Math.abs(to.y));
    return gap > needed + ROUNDING_ERROR && a.speed[side]! + b.speed[opposite]! <= 0;
  });
}
