// Draws a figure's marks as pixels, on a plain background.
import { clamp } from "../../core/arithmetic.js";
import {
  type Box,
  boxBetween,
  dot,
  overlap,
  type Point,
  type Size,
  vectorBetween,
} from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import type { PixelLayer } from "../film/film.js";
import type { AreaMark, Figure, LineMark, Mark } from "../film/shapes.js";
import { drawGlyph } from "../film/typeface.js";

/** The raster's background must be the first colour of the marks' ramps. */
export function paintMarks(marks: Mark[], raster: Raster): void {
  for (const mark of marks) paintMark(mark, raster);
}

function paintMark(mark: Mark, raster: Raster): void {
  switch (mark.kind) {
    case "box":
      return drawBox(mark.box, mark.colour, raster);
    case "area":
      return drawArea(mark, raster);
    case "line":
      return drawLine(mark, raster);
    case "text":
      for (const letter of mark.letters) drawGlyph(letter, mark.ramp, raster.bytes);
      return;
    default:
      mark satisfies never;
  }
}

export function rasteriseMarks(size: Size, background: number, marks: Mark[]): Raster {
  const raster = emptyRaster(size);
  raster.bytes.fill(background);
  paintMarks(marks, raster);
  return raster;
}

/** Draws a layer that is the same in every frame, such as a legend. */
export function drawFixedLayer(box: Box, background: number, marks: Mark[]): PixelLayer {
  const figure: Figure = { kind: "figure", fixed: [{ marks }], moving: [] };
  const pixels = rasteriseMarks(box, background, marks).bytes;
  return { kind: "pixels", box, pixels, shapes: () => figure };
}

/** A box has sharp edges, so each is moved to the nearest edge of a pixel. */
function drawBox(exact: Box, colour: number, raster: Raster): void {
  const box = boxBetween(
    Math.round(exact.x),
    Math.round(exact.y),
    Math.round(exact.x + exact.width),
    Math.round(exact.y + exact.height),
  );
  const whole = { x: 0, y: 0, width: raster.width, height: raster.height };
  const { x, y: top, width, height } = overlap(box, whole);
  for (let y = top; y < top + height; y++)
    raster.bytes.fill(colour, y * raster.width + x, y * raster.width + x + width);
}

function drawArea({ points, base, colour }: AreaMark, raster: Raster): void {
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1]!;
    const to = points[index]!;
    const right = Math.min(to.x, raster.width);
    for (let x = Math.max(0, Math.ceil(from.x - 0.5)); x + 0.5 <= right; x++) {
      const y = Math.round(from.y + ((to.y - from.y) * (x + 0.5 - from.x)) / (to.x - from.x || 1));
      drawBox({ x, y, width: 1, height: base - y }, colour, raster);
    }
  }
}

/**
 * A pixel's coverage falls from 1 to 0 as its middle crosses the pixel's width at the line's edge.
 */
function drawLine({ points, thickness, ramp }: LineMark, raster: Raster): void {
  const { width, height, bytes } = raster;
  const reach = (thickness + 1) / 2;
  points.forEach((to, index) => {
    const from = points[index - 1] ?? to;
    const left = Math.max(0, Math.floor(Math.min(from.x, to.x) - reach));
    const right = Math.min(width, Math.max(from.x, to.x) + reach);
    const top = Math.max(0, Math.floor(Math.min(from.y, to.y) - reach));
    const bottom = Math.min(height, Math.max(from.y, to.y) + reach);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const distance = distanceToSegment({ x: x + 0.5, y: y + 0.5 }, from, to);
        const step = Math.round(clamp(reach - distance, 0, 1) * (ramp.length - 1));
        const isStronger = ramp[step] !== ramp[0] && step > ramp.indexOf(bytes[y * width + x]!);
        if (isStronger) bytes[y * width + x] = ramp[step]!;
      }
    }
  });
}

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const segment = vectorBetween(from, to);
  const offset = vectorBetween(from, point);
  const along = clamp(dot(offset, segment) / (dot(segment, segment) || 1), 0, 1);
  const gap = { x: offset.x - along * segment.x, y: offset.y - along * segment.y };
  return Math.sqrt(dot(gap, gap));
}
