// Paints a film's frames as yuv420p, the pixel format of the videos. With a palette this is only a
// table look-up, and doing it here means that no version of ffmpeg can shift a colour.
import { areaOf } from "../../core/geometry.js";
import type { Rgb } from "../../render/colours/colour.js";
import type { Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";

/** The bytes are reused, so a frame is valid until the next. */
export interface YuvFrame {
  /** Three planes: Y, with a byte for each pixel, then U and V, with a byte for each 2x2 pixels. */
  bytes: Uint8Array;
  /** In seconds from the start of the film. */
  endsAt: number;
}

/** How much red and blue count towards brightness, by ITU-R BT.709. Green makes up the rest. */
const RED_WEIGHT = 0.2126;
const BLUE_WEIGHT = 0.0722;

/** The film's sides must be even. */
export async function* paintYuvFrames(film: Film): AsyncGenerator<YuvFrame> {
  const painter = new Painter(film);
  const colours = film.palette.colours.map(toYuv);
  const yTable = Uint8Array.from(colours, ({ y }) => y);
  const uTable = Uint8Array.from(colours, ({ u }) => u);
  const vTable = Uint8Array.from(colours, ({ v }) => v);
  const area = areaOf(film.size);
  const bytes = new Uint8Array(1.5 * area);
  for await (const frame of film.frames) {
    const pixels = painter.paint(frame);
    fillPlane(pixels, yTable, bytes);
    fillHalvedPlane(pixels, film.size.width, uTable, bytes.subarray(area));
    fillHalvedPlane(pixels, film.size.width, vTable, bytes.subarray(1.25 * area));
    yield { bytes, endsAt: frame.endsAt };
  }
}

/** Converts to video's limited range, in which black is 16 and white is 235. */
function toYuv([red, green, blue]: Rgb): { y: number; u: number; v: number } {
  const y = RED_WEIGHT * red + (1 - RED_WEIGHT - BLUE_WEIGHT) * green + BLUE_WEIGHT * blue;
  const u = (blue - y) / (1 - BLUE_WEIGHT);
  const v = (red - y) / (1 - RED_WEIGHT);
  return {
    y: Math.round(16 + (219 * y) / 255),
    u: Math.round(128 + (112 * u) / 255),
    v: Math.round(128 + (112 * v) / 255),
  };
}

function fillPlane(pixels: Uint8Array, values: Uint8Array, plane: Uint8Array): void {
  for (let at = 0; at < pixels.length; at++) plane[at] = values[pixels[at]!]!;
}

/** Each byte of the plane is the rounded mean of the values of 2x2 pixels. */
function fillHalvedPlane(
  pixels: Uint8Array,
  width: number,
  values: Uint8Array,
  plane: Uint8Array,
): void {
  for (let start = 0, to = 0; start < pixels.length; start += 2 * width) {
    for (let at = start; at < start + width; at += 2) {
      const above = values[pixels[at]!]! + values[pixels[at + 1]!]!;
      const below = values[pixels[at + width]!]! + values[pixels[at + width + 1]!]!;
      plane[to++] = (above + below + 2) >> 2;
    }
  }
}
