// The canvas on which cells are drawn in true colour, for render/true-colour/canvas.ts.
// canvas-layout.ts says what its pixels hold. This is AssemblyScript: see .build/wasm.js. A
// parameter that names an array is its address.
//
// WebAssembly rounds every operation on floats in one way, so the pixels are the same everywhere.
import { gradientAt } from "./canvas-cells";
import { DEAD_COLOUR, PALETTE, STRIP_WIDTH } from "./canvas-layout";
import { addressOf, isDrawn, markEmpty } from "./canvas-pixels";

export { drawCodes, drawCounts, setClip, setScratch, setShape } from "./canvas-cells";
export { addLevel, enlargeRow, limitGlow, shrink } from "./canvas-glow";
export { setCanvas } from "./canvas-pixels";

/**
 * Gives the mean alpha in a box of the canvas. Each pixel counts for as much as its alpha, or the
 * faint rim around every cell would outnumber the cells themselves.
 */
export function measureMean(left: i32, top: i32, right: i32, bottom: i32): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  // Every other row is enough, since a cell from afar is spread over several.
  for (let y = top; y < bottom; y += 2) {
    for (let x = left; x < right; x = inline.always(nextPixel(x, y))) {
      const alpha = f64(inline.always(alphaAt(x, y)));
      sum += alpha;
      squares += alpha * alpha;
    }
  }
  return sum === 0 ? 0 : squares / sum;
}

/**
 * Brightens a row of a distant view, by the curve that render/cells/tone-map.ts explains. Here its
 * minimum is reached by a bend too, since a sharp corner would bring the moire back.
 *
 * Each pixel keeps its own colour, but for `gradientShare` of it, which is the gradient's at its
 * brightness. The brightest then move toward white by up to `whitening`.
 */
export function toneRow(
  left: i32,
  right: i32,
  y: i32,
  floor: f32,
  gain: f32,
  cells: f32,
  gradientShare: f32,
  whitening: f32,
): void {
  const white = f32x4.sub(f32x4(255, 255, 255, 1), v128.load(DEAD_COLOUR));
  for (let x = left; x < right; x = inline.always(nextPixel(x, y))) {
    const alpha = inline.always(alphaAt(x, y));
    if (alpha <= 0) continue;
    const at = addressOf(x, y);
    const brightness = floor * bend(alpha, cells - 1) + (1 - floor) * bend(alpha, gain);
    const own = f32x4.mul(v128.load(at), f32x4.splat(((1 - gradientShare) * brightness) / alpha));
    const graded = f32x4.mul(inline.always(gradientAt(brightness)), f32x4.splat(gradientShare));
    const colour = f32x4.add(own, graded);
    const toWhite = f32x4.sub(f32x4.mul(white, f32x4.splat(brightness)), colour);
    const fourth = brightness * brightness * brightness * brightness;
    v128.store(at, f32x4.add(colour, f32x4.mul(toWhite, f32x4.splat(whitening * fourth * fourth))));
  }
}

function alphaAt(x: i32, y: i32): f32 {
  return inline.always(isDrawn(x, y)) ? load<f32>(addressOf(x, y), 12) : 0;
}

/** Skips the rest of an empty strip. */
function nextPixel(x: i32, y: i32): i32 {
  return (inline.always(isDrawn(x, y)) ? x : x | (STRIP_WIDTH - 1)) + 1;
}

function bend(alpha: f32, gain: f32): f32 {
  return min<f32>(1, (alpha * (1 + gain)) / (1 + alpha * gain));
}

/**
 * Writes a row of RGBA pixels, and clears that row of the canvas. From the bottom up they are made
 * of the palette's colours at `indices`, the glow, and the cells. `glow` is a row of colours, and
 * `row` is scratch for another. Up to three more pixels are written after the row's end.
 */
export function composeRow(
  indices: i32,
  glow: i32,
  y: i32,
  width: i32,
  hasTransparency: bool,
  row: i32,
  rgba: i32,
): void {
  const dead = v128.load(DEAD_COLOUR);
  for (let x = 0; x < width; x++) {
    const behind = v128.load(16 * i32(load<u8>(indices + x)), PALETTE);
    v128.store(row + 16 * x, inline.always(layOver(behind, v128.load(glow + 16 * x), dead)));
  }
  for (let x = 0; x < width; x += STRIP_WIDTH) {
    if (!isDrawn(x, y)) continue;
    moveCells(addressOf(x, y), min(STRIP_WIDTH, width - x), row + 16 * x);
    markEmpty(x, y);
  }
  const end = row + 16 * width;
  if (hasTransparency)
    for (let at = row; at < end; at += 16) v128.store(at, withoutPremultiplying(v128.load(at)));
  for (let at = row; at < end; at += 64, rgba += 16) {
    const first = i16x8.narrow_i32x4_s(inline.always(roundAt(at)), inline.always(roundAt(at + 16)));
    const second = i16x8.narrow_i32x4_s(
      inline.always(roundAt(at + 32)),
      inline.always(roundAt(at + 48)),
    );
    v128.store(rgba, i8x16.narrow_i16x8_u(first, second));
  }
}

/** Lays some of the canvas's pixels over those at `onto`, and clears them. */
function moveCells(cells: i32, count: i32, onto: i32): void {
  const dead = v128.load(DEAD_COLOUR);
  for (let at = 0; at < 16 * count; at += 16) {
    // A cell that grows in lies over its own trail, so the two may add up to more than 1.
    const excess = f32x4.pmax(v128.load32_splat(cells + at, 12), f32x4.splat(1));
    const cell = f32x4.div(v128.load(cells + at), excess);
    v128.store(onto + at, inline.always(layOver(v128.load(onto + at), cell, dead)));
    v128.store(cells + at, f32x4.splat(0));
  }
}

/** Adding this much to a float rounds it, and leaves the whole number in its low bits. */
const ROUNDER: f32 = 1.5 * f32(1 << 23);

function roundAt(pixel: i32): v128 {
  const scaled = f32x4.mul(v128.load(pixel), f32x4(1, 1, 1, 255));
  return i32x4.sub(f32x4.add(scaled, f32x4.splat(ROUNDER)), f32x4.splat(ROUNDER));
}

function layOver(under: v128, colour: v128, dead: v128): v128 {
  const alpha = v128.shuffle<f32>(colour, colour, 3, 3, 3, 3);
  return f32x4.add(f32x4.add(under, colour), f32x4.mul(f32x4.sub(dead, under), alpha));
}

/** A pixel that will round to transparent is all zeros, so that it compresses and compares well. */
function withoutPremultiplying(pixel: v128): v128 {
  const alpha = f32x4.extract_lane(pixel, 3);
  if (alpha * 255 <= 0.5) return f32x4.splat(0);
  return f32x4.replace_lane(f32x4.div(pixel, f32x4.splat(alpha)), 3, alpha);
}
