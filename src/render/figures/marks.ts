// A figure's marks as pixels.
import { clamp } from "../../core/arithmetic.js";
import {
  type Box,
  dot,
  overlap,
  type Point,
  type Size,
  vectorBetween,
} from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import type { PixelLayer } from "../film/film.js";
import type { Figure, Mark } from "../film/shapes.js";
import { drawGlyph } from "../film/typeface.js";

type MarkOf<Kind> = Extract<Mark, { kind: Kind }>;

export function rasteriseMarks(size: Size, background: number, marks: Mark[]): Raster {
  const raster = emptyRaster(size);
  raster.bytes.fill(background);
  paintMarks(marks, raster);
  return raster;
}

/** A layer that is the same in every frame. */
export function drawFixedLayer(box: Box, background: number, marks: Mark[]): PixelLayer {
  const figure: Figure = { kind: "figure", fixed: [{ marks }], moving: [] };
  const pixels = rasteriseMarks(box, background, marks).bytes;
  return { kind: "pixels", box, pixels, shapes: () => figure };
}

export function paintMarks(marks: Mark[], raster: Raster): void {
  for (const mark of marks) {
    if (mark.kind === "box") paintBox(mark.box, mark.colour, raster);
    else if (mark.kind === "area") paintArea(mark, raster);
    else if (mark.kind === "line") paintLine(mark, raster);
    else for (const letter of mark.letters) drawGlyph(letter, mark.inks, raster.bytes);
  }
}

function paintBox(box: Box, colour: number, raster: Raster): void {
  const { x, y: top, width, height } = overlap(box, { ...raster, x: 0, y: 0 });
  for (let y = top; y < top + height; y++)
    raster.bytes.fill(colour, y * raster.width + x, y * raster.width + x + width);
}

function paintArea({ points, base, colour }: MarkOf<"area">, raster: Raster): void {
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1]!, points[at]!];
    for (let x = Math.ceil(from.x - 0.5); x + 0.5 <= to.x; x++) {
      const y = Math.round(from.y + ((to.y - from.y) * (x + 0.5 - from.x)) / (to.x - from.x || 1));
      paintBox({ x, y, width: 1, height: base - y }, colour, raster);
    }
  }
}

function paintLine({ points, thickness, inks }: MarkOf<"line">, raster: Raster): void {
  const { width, height, bytes } = raster;
  // A pixel whose middle is this far from the line is just left bare.
  const reach = (thickness + 1) / 2;
  const spanOf = (a: number, b: number, length: number): [number, number] => [
    Math.max(0, Math.floor(Math.min(a, b) - reach)),
    Math.min(length, Math.max(a, b) + reach),
  ];
  points.forEach((to, at) => {
    const from = points[at - 1] ?? to;
    const [[left, right], [top, bottom]] = [
      spanOf(from.x, to.x, width),
      spanOf(from.y, to.y, height),
    ];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const covered = clamp(
          reach - distanceToSegment({ x: x + 0.5, y: y + 0.5 }, from, to),
          0,
          1,
        );
        const shade = Math.round(covered * (inks.length - 1));
        const isStronger = inks[shade] !== inks[0] && shade > inks.indexOf(bytes[y * width + x]!);
        if (isStronger) bytes[y * width + x] = inks[shade]!;
      }
    }
  });
}

/** To the nearest point of a straight piece. */
function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [piece, offset] = [vectorBetween(from, to), vectorBetween(from, point)];
  const part = clamp(dot(offset, piece) / (dot(piece, piece) || 1), 0, 1);
  const gap = { x: offset.x - part * piece.x, y: offset.y - part * piece.y };
  return Math.sqrt(dot(gap, gap));
}
