// Paints a film's frames as yuv420p, the pixel format of the videos. Doing it here
// means that no version of ffmpeg can shift a colour.
import code from "#wasm/yuv";
import { areaOf } from "../../core/geometry.js";
import type { Rgb } from "../../render/colours/colour.js";
import type { AnyFilm } from "../../render/film/film.js";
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
  convertRgba(pixels: number, width: number, height: number, weights: number, planes: number): void;
}

/** How much red and blue count towards brightness, by ITU-R BT.709. Green makes up the rest. */
const RED_WEIGHT = 0.2126;
const BLUE_WEIGHT = 0.0722;

/** The film's sides must be even. */
export async function* paintYuvFrames(film: AnyFilm): AsyncGenerator<YuvFrame> {
  const { width, height } = film.size;
  const area = areaOf(film.size);
  const layout = new Addresses();
  const lumas = layout.take(256);
  const chromas = layout.take(4 * 256);
  const weights = layout.take(2 * 12);
  const pixels = layout.take(4 * area);
  const planes = layout.take(1.5 * area);
  const kernels = instantiate<Kernels>(code, createMemory(layout.end));
  const memory = new Uint8Array(kernels.memory.buffer);
  const bytes = memory.subarray(planes, planes + 1.5 * area);

  if (film.isTrueColour) {
    new Int16Array(memory.buffer, weights).set(listWeights());
    for await (const { rgba, endsAt } of film.frames) {
      memory.set(rgba, pixels);
      kernels.convertRgba(pixels, width, height, weights, planes);
      yield { bytes, endsAt };
    }
    return;
  }
  for (const [index, colour] of film.palette.colours.entries()) {
    const [y, u, v] = toYuv(colour);
    memory[lumas + index] = Math.round(16 + y);
    memory.set([Math.round(128 + u), 0, Math.round(128 + v), 0], chromas + 4 * index);
  }
  const painter = new Painter(film);
  for await (const frame of film.frames) {
    memory.set(painter.paint(frame), pixels);
    kernels.convertIndices(pixels, width, height, lumas, chromas, planes);
    yield { bytes, endsAt: frame.endsAt };
  }
}

/**
 * Converts to video's limited range, in which white is 219 above black. Black itself is 16, 128 and
 * 128, which are not added here.
 */
function toYuv([red, green, blue]: Rgb): [y: number, u: number, v: number] {
  const y = RED_WEIGHT * red + (1 - RED_WEIGHT - BLUE_WEIGHT) * green + BLUE_WEIGHT * blue;
  const u = (blue - y) / (1 - BLUE_WEIGHT);
  const v = (red - y) / (1 - RED_WEIGHT);
  return [(219 * y) / 255, (112 * u) / 255, (112 * v) / 255];
}

/** Lists the same conversion as the kernel's `convertRgba` takes it. */
function listWeights(): number[] {
  const one = 1 << 15;
  const [red, green, blue] = [toYuv([one, 0, 0]), toYuv([0, one, 0]), toYuv([0, 0, one])];
  return [0, 1, 2].flatMap((at) => [red[at]!, blue[at]!, green[at]!, 0].map(Math.round));
}
