// The canvas on which cells are drawn in true colour, for render/true-colour/canvas.ts.
// canvas-layout.ts says what its pixels hold. This is AssemblyScript: see .build/wasm.js. A
// parameter that names an array is its address.
//
// WebAssembly rounds every operation on floats in one way, so the pixels are the same everywhere.
import { DEAD_COLOUR, PALETTE } from "./canvas-layout";
import { gradientAt } from "./canvas-cells";

export { drawCodes, drawCounts, setCanvas, setClip, setShape } from "./canvas-cells";
export { addLevel, enlargeRow, limitGlow, shrink } from "./canvas-glow";

/**
 * Gives the mean alpha in a box of the canvas, which is `stride` wide. Each pixel counts for as much
 * as its alpha, or the faint rim around every cell would outnumber the cells themselves.
 */
export function measureMean(pixels: i32, width: i32, height: i32, stride: i32): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  // Every other row is enough, since a cell from afar is spread over several.
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x++) {
      const alpha = f64(load<f32>(pixels + 16 * (y * stride + x), 12));
      if (alpha <= 0) continue;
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
  pixels: i32,
  width: i32,
  floor: f32,
  gain: f32,
  cells: f32,
  gradientShare: f32,
  whitening: f32,
): void {
  const white = f32x4.sub(f32x4(255, 255, 255, 1), v128.load(DEAD_COLOUR));
  for (let at = pixels; at < pixels + 16 * width; at += 16) {
    const alpha = load<f32>(at, 12);
    if (alpha <= 0) continue;
    const brightness = floor * bend(alpha, cells - 1) + (1 - floor) * bend(alpha, gain);
    const own = f32x4.mul(v128.load(at), f32x4.splat(((1 - gradientShare) * brightness) / alpha));
    const graded = f32x4.mul(inline.always(gradientAt(brightness)), f32x4.splat(gradientShare));
    const colour = f32x4.add(own, graded);
    const toWhite = f32x4.sub(f32x4.mul(white, f32x4.splat(brightness)), colour);
    const fourth = brightness * brightness * brightness * brightness;
    v128.store(at, f32x4.add(colour, f32x4.mul(toWhite, f32x4.splat(whitening * fourth * fourth))));
  }
}

function bend(alpha: f32, gain: f32): f32 {
  return min<f32>(1, (alpha * (1 + gain)) / (1 + alpha * gain));
}

/**
 * Writes a row of RGBA pixels, and clears that row of the canvas. From the bottom up they are made
 * of the palette's colours at `indices`, the glow, and the cells. `glow` is a row of colours.
 */
export function composeRow(
  indices: i32,
  glow: i32,
  cells: i32,
  width: i32,
  hasTransparency: bool,
  rgba: i32,
): void {
  const dead = v128.load(DEAD_COLOUR);
  const zero = f32x4.splat(0);
  for (let x = 0; x < width; x++, cells += 16) {
    let pixel = v128.load(16 * i32(load<u8>(indices + x)), PALETTE);
    pixel = inline.always(layOver(pixel, v128.load(glow + 16 * x), dead));
    let cell = v128.load(cells);
    if (v128.any_true(cell)) {
      // A cell that grows in lies over its own trail, so the two may add up to more than 1.
      const alpha = f32x4.extract_lane(cell, 3);
      if (alpha > 1) cell = f32x4.div(cell, f32x4.splat(alpha));
      pixel = inline.always(layOver(pixel, cell, dead));
      v128.store(cells, zero);
    }
    if (hasTransparency) pixel = withoutPremultiplying(pixel);
    // Adding 2^23 to a float rounds it, and leaves the whole number in its low bits.
    const rounded = f32x4.add(
      f32x4.mul(f32x4.pmax(pixel, zero), f32x4(1, 1, 1, 255)),
      f32x4.splat(8388608),
    );
    const whole = i32x4.sub(rounded, f32x4.splat(8388608));
    const halves = i16x8.narrow_i32x4_s(whole, whole);
    v128.store32_lane(rgba + 4 * x, i8x16.narrow_i16x8_u(halves, halves), 0);
  }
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
