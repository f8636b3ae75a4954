import type { Point, Size } from "../core/geometry.js";

/** Curves are cut into this many straight pieces. */
const CURVE_PIECES = 4;

/**
 * How much of each pixel an outline covers, from 0 to 1. `path` is SVG's M, L and Q in absolute
 * form, and must lie within the size's width. Only arithmetic that IEEE 754 defines exactly is
 * used, so the result is the same on every machine.
 *
 * Each edge records, in the pixels that it crosses, how it changes the coverage of everything to
 * its right. A running sum along each row then gives the coverage itself.
 */
export function rasteriseOutline(
  path: string,
  scale: number,
  origin: Point,
  size: Size,
): Float64Array {
  const steps = new Float64Array(size.width * size.height + 1);
  let start = origin;
  let pen = origin;
  const lineTo = (to: Point) => {
    addEdge(steps, size, pen, to);
    pen = to;
  };
  for (const command of path.match(/[MLQ][^MLQ]*/g) ?? []) {
    const numbers = command.slice(1).split(" ");
    const point = (at: number) => ({
      x: origin.x + Number(numbers[at]) * scale,
      y: origin.y + Number(numbers[at + 1]) * scale,
    });
    if (command[0] === "L") lineTo(point(0));
    else if (command[0] === "Q") curve(pen, point(0), point(2), lineTo);
    else {
      lineTo(start);
      start = pen = point(0);
    }
  }
  lineTo(start);
  return summed(steps);
}

function summed(steps: Float64Array): Float64Array {
  for (let at = 0, sum = 0; at < steps.length; at++) {
    sum += steps[at]!;
    if (sum > 1 || sum < -1) steps[at] = 1;
    else steps[at] = sum < 0 ? -sum : sum;
  }
  return steps;
}

function curve(from: Point, control: Point, to: Point, lineTo: (to: Point) => void): void {
  for (let piece = 1; piece <= CURVE_PIECES; piece++) {
    const t = piece / CURVE_PIECES;
    const u = 1 - t;
    lineTo({
      x: u * u * from.x + 2 * t * u * control.x + t * t * to.x,
      y: u * u * from.y + 2 * t * u * control.y + t * t * to.y,
    });
  }
}

function addEdge(steps: Float64Array, { width, height }: Size, a: Point, b: Point): void {
  if (a.y === b.y) return;
  const slope = (b.x - a.x) / (b.y - a.y);
  const bottom = Math.min(height, Math.max(a.y, b.y));
  for (let y = Math.max(0, Math.min(a.y, b.y)), next = y; y < bottom; y = next) {
    const row = Math.floor(y);
    next = Math.min(row + 1, bottom);
    const rise = a.y < b.y ? next - y : y - next;
    const entry = a.x + (y - a.y) * slope;
    const exit = a.x + (next - a.y) * slope;
    const left = Math.min(entry, exit);
    const right = Math.max(entry, exit);
    for (let column = Math.floor(left); column <= right; column++) {
      const from = Math.max(left, column);
      const to = Math.min(right, column + 1);
      const share = left === right ? rise : (rise * (to - from)) / (right - left);
      const uncovered = (from + to) / 2 - column;
      steps[row * width + column]! += share * (1 - uncovered);
      steps[row * width + column + 1]! += share * uncovered;
    }
  }
}
