// Turns a film in true colour back into one with a palette, for a GIF.
//
// There is one palette for the whole film, and a colour always gets the same index. So a pixel that
// does not change is never written again, and cannot shimmer as it would with dithering.
//
// gifenc has a quantiser, but it first rounds colours to 16 bits, which leaves bands in a dark
// glow.
import { areaOf } from "../../core/geometry.js";
import { mix, type Rgb } from "../colours/colour.js";
import { ALIVE, DEAD, MAX_COLOURS, type Palette } from "../colours/palette.js";
import {
  type Film,
  type Frame,
  type RgbaFrame,
  toWholeLayer,
  type TrueColourFilm,
} from "../film/film.js";
import { type CountedColour, cutColours } from "./median-cut.js";

/** The palette is chosen from frames with about this many pixels in all, within the next bounds. */
const SAMPLED_PIXELS = 30_000_000;
const MIN_SAMPLED_FRAMES = 16;
const MAX_SAMPLED_FRAMES = 100;
/** The fractional parts of its multiples are evenly spread, and fall in step with no oscillator. */
const GOLDEN_RATIO = 0.618_033_988_749_895;
/** The transparent index. No colour has it, so among the known colours it stands for "not yet". */
const TRANSPARENT = 0;
/** As a key, a colour is 0xBBGGRR. This one stands for every pixel that is mostly transparent. */
const TRANSPARENT_KEY = 1 << 24;

export async function quantise(film: TrueColourFilm): Promise<Film> {
  const { size, palette: old } = film;
  // These few are kept exactly, since they fill the largest areas.
  const kept = [...new Set([DEAD, ALIVE, old.background, old.lines])].map((at) => old.colours[at]!);
  const matte = old.colours[old.transparent]!;
  const chosen = cutColours(await countColours(film, matte), MAX_COLOURS - 1 - kept.length);
  const colours = [matte, ...kept, ...chosen];
  const palette: Palette = { ...old, colours, transparent: TRANSPARENT };

  const known = new Uint8Array(TRANSPARENT_KEY + 1);
  function toIndices({ rgba, panels, endsAt }: RgbaFrame, pixels: Uint8Array): Frame {
    forEachRun(rgba, matte, (key, start, end) => {
      if (key !== TRANSPARENT_KEY) known[key] ||= findNearest(colours, key);
      for (let at = start; at < end; at++) pixels[at] = known[key]!;
    });
    return { layers: [toWholeLayer({ ...size, bytes: pixels })], panels, endsAt };
  }
  return {
    ...film,
    isTrueColour: false,
    palette,
    hasStationaryTiles: false,
    canTurnTransparent: old.hasTransparency,
    frames: {
      async *[Symbol.asyncIterator]() {
        const pixels = new Uint8Array(areaOf(size));
        for await (const frame of film.frames) yield toIndices(frame, pixels);
      },
    },
    frameAt: async (index) => toIndices(await film.frameAt(index), new Uint8Array(areaOf(size))),
  };
}

async function countColours(film: TrueColourFilm, matte: Rgb): Promise<CountedColour[]> {
  const counts = new Uint32Array(TRANSPARENT_KEY + 1);
  const keys: number[] = [];
  for (const index of listSampledFrames(film)) {
    forEachRun((await film.frameAt(index)).rgba, matte, (key, start, end) => {
      if (counts[key] === 0 && key !== TRANSPARENT_KEY) keys.push(key);
      counts[key]! += end - start;
    });
  }
  return keys.map((key) => ({ colour: colourOfKey(key), count: counts[key]! }));
}

/** A dissolve is brief but has colours of its own, so it gets as many frames as all the rest. */
function listSampledFrames({ size, count, dissolveFrames = 0 }: TrueColourFilm): number[] {
  const wanted = Math.max(
    MIN_SAMPLED_FRAMES,
    Math.min(MAX_SAMPLED_FRAMES, Math.floor(SAMPLED_PIXELS / areaOf(size))),
  );
  const sample = (first: number, length: number) =>
    Array.from({ length: Math.min(wanted, length) }, (_, at) =>
      length <= wanted ? first + at : first + Math.floor(((at * GOLDEN_RATIO) % 1) * length),
    );
  const plain = count - dissolveFrames;
  const frames = new Set([...sample(0, plain), ...sample(plain, dissolveFrames), count - 1]);
  return [...frames].sort((a, b) => a - b);
}

/**
 * Visits each run of equal pixels. A GIF has no partial transparency, so a pixel that is mostly
 * opaque is laid on the `matte` colour.
 */
function forEachRun(
  rgba: Uint8Array,
  matte: Rgb,
  visit: (key: number, start: number, end: number) => void,
): void {
  const words = new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  for (let start = 0, end = 1; start < words.length; start = end++) {
    const word = words[start]!;
    while (end < words.length && words[end] === word) end++;
    const alpha = word >>> 24;
    if (alpha === 0xff) visit(word & 0xffffff, start, end);
    else if (alpha < 0x80) visit(TRANSPARENT_KEY, start, end);
    else {
      const [red, green, blue] = mix(matte, colourOfKey(word), alpha / 0xff);
      visit(red | (green << 8) | (blue << 16), start, end);
    }
  }
}

function colourOfKey(key: number): Rgb {
  return [key & 0xff, (key >> 8) & 0xff, (key >> 16) & 0xff];
}

function findNearest(colours: Rgb[], key: number): number {
  const [red, green, blue] = colourOfKey(key);
  let nearest = 0;
  let minError = Infinity;
  for (let index = TRANSPARENT + 1; index < colours.length; index++) {
    const colour = colours[index]!;
    const [r, g, b] = [colour[0] - red, colour[1] - green, colour[2] - blue];
    const error = r * r + g * g + b * b;
    if (error < minError) [nearest, minError] = [index, error];
  }
  return nearest;
}
