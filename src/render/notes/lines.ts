// The marks that make an arrow or an outline. Each lies on a rim of the dead colour, which sets it
// off from live cells.
import {
  added,
  type Box,
  boxAround,
  encloses,
  grown,
  type Point,
  scaled,
  vectorBetween,
} from "../../core/geometry.js";
import type { StrokeMark } from "../film/shapes.js";
import { type NoteShape, roundSteadily } from "./placement.js";
import type { NoteStyle } from "./styles.js";

/** These are in ems. */
const THICKNESS = 1 / 8;
const HEAD_LENGTH = 0.62;
const HEAD_HALF_WIDTH = 0.27;
/** How far the rim shows on each side of a line, in pixels. */
const RIM = 1;

type Stroke = Pick<StrokeMark, "points" | "thickness" | "isTriangle">;

export function drawArrow(
  { tail, tip, direction }: NoteShape & { kind: "arrow" },
  em: number,
  picture: Box,
): Stroke[] {
  const neck = added(tip, scaled(direction, -HEAD_LENGTH * em));
  const across = scaled({ x: direction.y, y: -direction.x }, HEAD_HALF_WIDTH * em);
  const head = [tip, added(neck, across), added(neck, scaled(across, -1)), tip];
  const near = grown(picture, 2 * em);
  const shaft = clipSegment(tail, neck, near);
  const strokes = [
    shaft && { points: shaft, thickness: THICKNESS * em },
    encloses(near, boxAround(head)) && { points: head, thickness: 1, isTriangle: true },
  ];
  return strokes.flatMap((stroke) => stroke || []);
}

/** The outline is a whole number of pixels thick and lies on whole pixels, so it is sharp. */
export function drawOutline(corners: Point[], em: number, picture: Box): Stroke[] {
  const thickness = Math.max(1, Math.round(THICKNESS * em));
  const snap = (pixels: number) => roundSteadily(pixels) + (thickness % 2) / 2;
  const points = [...corners, corners[0]!].map(({ x, y }) => ({ x: snap(x), y: snap(y) }));
  const near = grown(picture, em);
  const paths = encloses(near, boxAround(points))
    ? [points]
    : corners.map((_, at) => clipSegment(points[at]!, points[at + 1]!, near));
  return paths.flatMap((path) => (path ? { points: path, thickness } : []));
}

export function withRims(
  strokes: Stroke[],
  { line, rim }: NoteStyle,
  opacity: number,
): { rims: StrokeMark[]; lines: StrokeMark[] } {
  const toMarks = (colour: number, extra: number) =>
    strokes.map(({ points, thickness, isTriangle }): StrokeMark => {
      return { kind: "stroke", points, thickness: thickness + extra, isTriangle, colour, opacity };
    });
  return { rims: toMarks(rim, 2 * RIM), lines: toMarks(line, 0) };
}

/**
 * Gives the part of a segment that is inside a box, if any is. In a close view its ends may be
 * millions of pixels away, which a browser would not draw exactly.
 */
export function clipSegment(from: Point, to: Point, box: Box): [Point, Point] | undefined {
  const vector = vectorBetween(from, to);
  let enters = 0;
  let leaves = 1;
  for (const [axis, length] of [
    ["x", box.width],
    ["y", box.height],
  ] as const) {
    const start = box[axis] - from[axis];
    if (vector[axis] === 0) {
      if (start > 0 || start + length < 0) return undefined;
      continue;
    }
    const crossings = [start / vector[axis], (start + length) / vector[axis]];
    enters = Math.max(enters, Math.min(...crossings));
    leaves = Math.min(leaves, Math.max(...crossings));
  }
  if (enters > leaves) return undefined;
  return [added(from, scaled(vector, enters)), added(from, scaled(vector, leaves))];
}
