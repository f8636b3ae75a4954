// Draws marks as pixels. Each kind of mark works out which pixels it covers, and hands them to a
// brush. A figure's brush, here, draws on a plain background. The overlay's brush, in overlay.ts,
// blends with the cells.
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
import type { AntialiasingRamp } from "../colours/palette.js";
import type { PixelLayer } from "../film/film.js";
import type { AreaMark, Figure, LineMark, Mark } from "../film/shapes.js";
import { drawGlyph, type Glyph } from "../film/typeface.js";

/** Pixels are given as indices into a raster of this size. */
export interface Brush extends Size {
  /** Covers the pixels from `start` up to `end` wholly. */
  fill(start: number, end: number, colour: number): void;
  /**
   * Covers a pixel as much as a step of the ramp says. One line may cover a pixel several times.
   */
  stroke(pixel: number, step: number, ramp: AntialiasingRamp): void;
  glyph(glyph: Glyph, ramp: AntialiasingRamp): void;
}

export function drawMark(mark: Mark, brush: Brush): void {
  switch (mark.kind) {
    case "box":
      return drawBox(mark.box, mark.colour, brush);
    case "area":
      return drawArea(mark, brush);
    case "line":
      return drawLine(mark, brush);
    case "text":
      for (const letter of mark.letters) brush.glyph(letter, mark.ramp);
      return;
    default:
      mark satisfies never;
  }
}

/** Draws a figure's marks on a raster whose background is the first colour of their ramps. */
export function paintMarks(marks: Mark[], { width, height, bytes }: Raster): void {
  const brush: Brush = {
    width,
    height,
    fill: (start, end, colour) => void bytes.fill(colour, start, end),
    stroke(pixel, step, ramp) {
      const isStronger = ramp[step] !== ramp[0] && step > ramp.indexOf(bytes[pixel]!);
      if (isStronger) bytes[pixel] = ramp[step]!;
    },
    glyph: (glyph, ramp) => drawGlyph(glyph, ramp, bytes),
  };
  for (const mark of marks) drawMark(mark, brush);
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
function drawBox(exact: Box, colour: number, brush: Brush): void {
  const box = boxBetween(
    Math.round(exact.x),
    Math.round(exact.y),
    Math.round(exact.x + exact.width),
    Math.round(exact.y + exact.height),
  );
  const whole = { x: 0, y: 0, width: brush.width, height: brush.height };
  const { x, y: top, width, height } = overlap(box, whole);
  for (let y = top; y < top + height; y++)
    brush.fill(y * brush.width + x, y * brush.width + x + width, colour);
}

function drawArea({ points, base, colour }: AreaMark, brush: Brush): void {
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1]!;
    const to = points[index]!;
    const right = Math.min(to.x, brush.width);
    for (let x = Math.max(0, Math.ceil(from.x - 0.5)); x + 0.5 <= right; x++) {
      const y = Math.round(from.y + ((to.y - from.y) * (x + 0.5 - from.x)) / (to.x - from.x || 1));
      drawBox({ x, y, width: 1, height: base - y }, colour, brush);
    }
  }
}

/**
 * A pixel's coverage falls from 1 to 0 as its middle crosses the pixel's width at the line's edge.
 */
function drawLine({ points, thickness, ramp }: LineMark, brush: Brush): void {
  const { width, height } = brush;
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
        if (step > 0) brush.stroke(y * width + x, step, ramp);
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
