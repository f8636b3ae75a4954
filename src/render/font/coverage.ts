import type { Point, Size } from "../../core/geometry.js";

/** Curves are cut into this many straight pieces. */
const CURVE_PIECES = 8;
/** Each row of pixels is sampled on this many scan lines, and exactly across. */
const SCAN_LINES = 8;

type Edge = [from: Point, to: Point];

/**
 * How much of each pixel an outline covers, from 0 to 1. `path` is SVG's M, L and Q in absolute
 * form. Only exact arithmetic is used, so the result is the same on every machine.
 */
export function coverageOf(path: string, scale: number, origin: Point, size: Size): Float64Array {
  const edges = edgesOf(path, scale, origin);
  const coverage = new Float64Array(size.width * size.height);
  for (let scan = 0; scan < size.height * SCAN_LINES; scan++) {
    const row = Math.floor(scan / SCAN_LINES) * size.width;
    let [winding, from] = [0, 0];
    for (const { x, turn } of crossingsAt(edges, (scan + 0.5) / SCAN_LINES)) {
      const to = Math.max(0, Math.min(size.width, x));
      for (let pixel = Math.floor(from); winding !== 0 && pixel < to; pixel++) {
        coverage[row + pixel]! += (Math.min(to, pixel + 1) - Math.max(from, pixel)) / SCAN_LINES;
      }
      winding += turn;
      from = to;
    }
  }
  return coverage;
}

function crossingsAt(edges: Edge[], y: number): { x: number; turn: number }[] {
  const crossings = [];
  for (let at = 0; at < edges.length; at++) {
    const a = edges[at]![0];
    const b = edges[at]![1];
    if (a.y <= y === b.y <= y) continue;
    crossings.push({ x: a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y), turn: a.y < b.y ? 1 : -1 });
  }
  return crossings.sort((a, b) => a.x - b.x);
}

function edgesOf(path: string, scale: number, origin: Point): Edge[] {
  const contours: Point[][] = [];
  for (const step of path.match(/[MLQ][^MLQ]*/g) ?? []) {
    const numbers = step.slice(1).split(" ").map(Number);
    const point = (at: number) => ({
      x: origin.x + numbers[at]! * scale,
      y: origin.y + numbers[at + 1]! * scale,
    });
    if (step[0] === "M") contours.push([]);
    const contour = contours.at(-1)!;
    contour.push(...(step[0] === "Q" ? curve(contour.at(-1)!, point(0), point(2)) : [point(0)]));
  }
  return contours.flatMap((points) => points.map((to, at): Edge => [points.at(at - 1)!, to]));
}

function curve(from: Point, control: Point, to: Point): Point[] {
  return Array.from({ length: CURVE_PIECES }, (_, piece) => {
    const t = (piece + 1) / CURVE_PIECES;
    const at = (axis: "x" | "y") =>
      (1 - t) * (1 - t) * from[axis] + 2 * t * (1 - t) * control[axis] + t * t * to[axis];
    return { x: at("x"), y: at("y") };
  });
}
