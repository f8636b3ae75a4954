// Frames as yuv420p. From a palette that is a look-up, and no version of ffmpeg can shift a colour.
import { areaOf } from "../../core/geometry.js";
import type { Rgb } from "../../render/colours/colour.js";
import type { Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";

/** It is valid until the next. */
export interface YuvFrame {
  /** A byte of brightness for each pixel, then two planes of colour with one for each 2x2. */
  bytes: Uint8Array;
  endsAt: number;
}

/** The shares of red and blue in brightness, by ITU-R BT.709. */
const [RED, BLUE] = [0.2126, 0.0722];

/** The film's sides must be even. */
export async function* paintYuvFrames(film: Film): AsyncGenerator<YuvFrame> {
  const painter = new Painter(film);
  const colours = film.palette.colours.map(yuvOf);
  const [ys, us, vs] = [0, 1, 2].map((part) => Uint8Array.from(colours, (yuv) => yuv[part]!));
  const area = areaOf(film.size);
  const bytes = new Uint8Array(1.5 * area);
  for await (const frame of film.frames) {
    const pixels = painter.paint(frame);
    lookUp(pixels, ys!, bytes);
    lookUpHalved(pixels, film.size.width, us!, bytes.subarray(area));
    lookUpHalved(pixels, film.size.width, vs!, bytes.subarray(1.25 * area));
    yield { bytes, endsAt: frame.endsAt };
  }
}

/** In video's range, where black is 16 and white 235. */
function yuvOf([red, green, blue]: Rgb): number[] {
  const y = RED * red + (1 - RED - BLUE) * green + BLUE * blue;
  const [u, v] = [(blue - y) / (1 - BLUE), (red - y) / (1 - RED)];
  return [16 + (219 * y) / 255, 128 + (112 * u) / 255, 128 + (112 * v) / 255].map(Math.round);
}

function lookUp(pixels: Uint8Array, values: Uint8Array, plane: Uint8Array): void {
  for (let at = 0; at < pixels.length; at++) plane[at] = values[pixels[at]!]!;
}

function lookUpHalved(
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
