// Converts a script's places and speeds to rows, columns and moves.
import { type Pattern, toOffset } from "../../cells/pattern.js";
import { added, type Offset, type Point } from "../../core/geometry.js";
import type { Move } from "../../plan/model/camera.js";

/** A speed that no period up to this gives exactly is rounded to this period. */
const MAX_PERIOD = 10_000;

/**
 * Converts the place of a label, an arrow or a paste. It counts from the top-left cell of the
 * file's drawing, or on a bounded grid from the middle one.
 */
export function toCell(pattern: Pattern, { x, y }: Point): Offset {
  const { r, c } = findScriptOrigin(pattern);
  return { r: r - Math.round(y), c: c + Math.round(x) };
}

function findScriptOrigin(pattern: Pattern): Offset {
  const { ownGrid, ownGridAt, topRow, size } = pattern;
  if (ownGrid) {
    const middleAlong = (axis: "x" | "y", side: "width" | "height") =>
      ownGridAt && ownGrid[side]
        ? ownGridAt[axis] + (ownGrid[side] >> 1)
        : Math.floor(size[side] / 2);
    return toOffset(pattern, { x: middleAlong("x", "width"), y: middleAlong("y", "height") });
  }
  return topRow === undefined ? toOffset(pattern, { x: 0, y: 0 }) : { r: topRow, c: 1 };
}

/**
 * Converts the camera's place. It counts from the top-left corner of the middle cell. Of the cells
 * that meet at a corner, a shot has the one at the left in its middle.
 */
export function toShotCell(pattern: Pattern, camera: Point): Offset {
  const { width, height } = pattern.size;
  const { x, y } = added({ x: Math.floor(width / 2), y: Math.floor(height / 2) }, camera);
  return toOffset(pattern, { x: Math.ceil(x) - 1, y: Math.floor(y) });
}

/** Gives undefined for no speed at all. */
export function toMove({ x, y }: Point): Move | undefined {
  if (x === 0 && y === 0) return undefined;
  const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-9;
  let period = 1;
  while (period < MAX_PERIOD && !(isWhole(x * period) && isWhole(y * period))) period++;
  return { by: { r: 0 - Math.round(y * period), c: Math.round(x * period) }, period };
}
