// Paints a film's frames as yuv420p, the pixel format of the videos. With a palette this is only a
// table look-up, and doing it here means that no version of ffmpeg can shift a colour.
import code from "#wasm/yuv";
import { areaOf } from "../../core/geometry.js";
import type { Rgb } from "../../render/colours/colour.js";
import type { Film } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { Addresses, createMemory, instantiate, type Memory } from "../../wasm/instance.js";

/** The bytes are reused, so a frame is valid until the next. */
export interface YuvFrame {
  /** Three planes: Y, with a byte for each pixel, then U and V, with a byte for each 2x2 pixels. */
  bytes: Uint8Array;
  /** In seconds from the start of the film. */
  endsAt: number;
}

/** The exports of wasm/assembly/yuv.ts. */
interface Kernels {
  memory: Memory;
  convertIndices(
    pixels: number,
    width: number,
    height: number,
    lumas: number,
    chromas: number,
    planes: number,
  ): void;
}

/** How much red and blue count towards brightness, by ITU-R BT.709. Green makes up the rest. */
const RED_WEIGHT = 0.2126;
const BLUE_WEIGHT = 0.0722;

/** The film's sides must be even. */
export async function* paintYuvFrames(film: Film): AsyncGenerator<YuvFrame> {
  const { width, height } = film.size;
  const area = areaOf(film.size);
  const layout = new Addresses();
  const lumas = layout.take(256);
  const chromas = layout.take(4 * 256);
  const pixels = layout.take(area);
  const planes = layout.take(1.5 * area);
  const kernels = instantiate<Kernels>(code, createMemory(layout.end));
  const memory = new Uint8Array(kernels.memory.buffer);
  for (const [index, { y, u, v }] of film.palette.colours.map(toYuv).entries()) {
    memory[lumas + index] = y;
    memory.set([u, 0, v, 0], chromas + 4 * index);
  }
  const painter = new Painter(film);
  for await (const frame of film.frames) {
    memory.set(painter.paint(frame), pixels);
    kernels.convertIndices(pixels, width, height, lumas, chromas, planes);
    yield { bytes: memory.subarray(planes, planes + 1.5 * area), endsAt: frame.endsAt };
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
