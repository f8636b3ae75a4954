// Works out how much of each pixel a glyph's outline covers, for antialiased text.
//
// The outline is cut into straight edges. Each edge records, in the pixels that it crosses, how it
// changes the coverage of everything to its right: an edge that goes down adds, and one that goes
// up subtracts. A running sum along each row then gives the coverage itself. Here is one row of a
// stem that reaches from x = 1.25 to x = 3.5:
//
//     pixel        0      1      2      3      4
//     change       0   +0.75  +0.25  -0.50  -0.50
//     coverage     0    0.75      1   0.50      0
//
// Only arithmetic that IEEE 754 defines exactly is used, so every machine gives the same result.
import { clamp } from "../core/arithmetic.js";
import type { Point, Size } from "../core/geometry.js";

/** Curves are cut into this many straight pieces. */
const CURVE_PIECES = 4;

/**
 * Returns the coverage of each pixel, from 0 to 1, row by row. `path` may use only SVG's absolute
 * M, L, Q and C commands. It is scaled and moved to `origin`, and is kept within the size.
 */
export function rasteriseOutline(
  path: string,
  scale: number,
  origin: Point,
  size: Size,
): Float64Array {
  const changes = new Float64Array(size.width * size.height + 1);
  let contourStart = origin;
  let pen = origin;
  const lineTo = (to: Point) => {
    addEdge(changes, size, pen, to);
    pen = to;
  };
  for (const command of path.match(/[MLQC][^MLQC]*/g) ?? []) {
    const numbers = command.slice(1).split(" ");
    const point = (at: number) => ({
      x: clamp(origin.x + Number(numbers[at]) * scale, 0, size.width - 1),
      y: origin.y + Number(numbers[at + 1]) * scale,
    });
    if (command[0] === "L") lineTo(point(0));
    else if (command[0] === "Q") flattenCurve(pen, point(0), point(2), lineTo);
    else if (command[0] === "C") flattenCubic(pen, point(0), point(2), point(4), lineTo);
    else {
      // An M closes the contour before it, and starts another.
      lineTo(contourStart);
      contourStart = point(0);
      pen = contourStart;
    }
  }
  lineTo(contourStart);
  return accumulate(changes);
}

/**
 * Turns the changes into coverage, in place. Each row's changes add up to 0, so one sum can run
 * through all the rows. Its sign depends only on which way a contour winds, and is dropped.
 */
function accumulate(changes: Float64Array): Float64Array {
  for (let at = 0, sum = 0; at < changes.length; at++) {
    sum += changes[at]!;
    if (sum > 1 || sum < -1) changes[at] = 1;
    else changes[at] = sum < 0 ? -sum : sum;
  }
  return changes;
}

function flattenCurve(from: Point, control: Point, to: Point, lineTo: (to: Point) => void): void {
  for (let piece = 1; piece <= CURVE_PIECES; piece++) {
    const t = piece / CURVE_PIECES;
    const u = 1 - t;
    lineTo({
      x: u * u * from.x + 2 * t * u * control.x + t * t * to.x,
      y: u * u * from.y + 2 * t * u * control.y + t * t * to.y,
    });
  }
}

/** A cubic curve is close to two quadratic ones that meet at its middle. */
function flattenCubic(from: Point, a: Point, b: Point, to: Point, lineTo: (to: Point) => void) {
  const toward = (end: Point, control: Point) => ({
    x: end.x + 0.75 * (control.x - end.x),
    y: end.y + 0.75 * (control.y - end.y),
  });
  const first = toward(from, a);
  const second = toward(to, b);
  const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
  flattenCurve(from, first, middle, lineTo);
  flattenCurve(middle, second, to, lineTo);
}

function addEdge(changes: Float64Array, { width, height }: Size, a: Point, b: Point): void {
  if (a.y === b.y) return;
  const slope = (b.x - a.x) / (b.y - a.y);
  const bottom = Math.min(height, Math.max(a.y, b.y));
  // The edge is cut into a piece for each row, and that into a piece for each pixel.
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
      // The part of this pixel that lies left of the piece gets no change. The next pixel gets it.
      const uncovered = (from + to) / 2 - column;
      changes[row * width + column]! += share * (1 - uncovered);
      changes[row * width + column + 1]! += share * uncovered;
    }
  }
}
