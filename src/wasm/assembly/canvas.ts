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
 * of the palette's colours at `indices`, the glow, and the cells. `glow` is a row of colours. Up to
 * three more pixels are written after the row's end.
 */
export function composeRow(
  indices: i32,
  glow: i32,
  y: i32,
  width: i32,
  hasTransparency: bool,
  rgba: i32,
): void {
  const dead = v128.load(DEAD_COLOUR);
  for (let x = 0; x < width; x += 4, indices += 4, glow += 64, rgba += 16) {
    let a = inline.always(layOver(paletteAt(indices), v128.load(glow), dead));
    let b = inline.always(layOver(paletteAt(indices + 1), v128.load(glow, 16), dead));
    let c = inline.always(layOver(paletteAt(indices + 2), v128.load(glow, 32), dead));
    let d = inline.always(layOver(paletteAt(indices + 3), v128.load(glow, 48), dead));
    if (inline.always(isDrawn(x, y))) {
      const cells = addressOf(x, y);
      a = inline.always(layOver(a, takeCell(cells), dead));
      if (x + 1 < width) b = inline.always(layOver(b, takeCell(cells + 16), dead));
      if (x + 2 < width) c = inline.always(layOver(c, takeCell(cells + 32), dead));
      if (x + 3 < width) d = inline.always(layOver(d, takeCell(cells + 48), dead));
    }
    if (hasTransparency) {
      a = withoutPremultiplying(a);
      b = withoutPremultiplying(b);
      c = withoutPremultiplying(c);
      d = withoutPremultiplying(d);
    }
    v128.store(
      rgba,
      i8x16.narrow_i16x8_u(inline.always(roundTwo(a, b)), inline.always(roundTwo(c, d))),
    );
  }
  markEmpty(y);
}

function paletteAt(index: i32): v128 {
  return v128.load(16 * i32(load<u8>(index)), PALETTE);
}

/** Gives a pixel of the canvas, and clears it. */
function takeCell(at: i32): v128 {
  // A cell that grows in lies over its own trail, so the two may add up to more than 1.
  const cell = f32x4.div(v128.load(at), f32x4.pmax(v128.load32_splat(at, 12), f32x4.splat(1)));
  v128.store(at, f32x4.splat(0));
  return cell;
}

/** Gives two pixels as eight whole numbers of 16 bits, on a scale of 255. */
function roundTwo(first: v128, second: v128): v128 {
  // Adding this much to a float rounds it, and leaves the whole number in its low bits.
  const rounder = f32x4.splat(1.5 * f32(1 << 23));
  const scale = f32x4(1, 1, 1, 255);
  return i16x8.narrow_i32x4_s(
    i32x4.sub(f32x4.add(f32x4.mul(first, scale), rounder), rounder),
    i32x4.sub(f32x4.add(f32x4.mul(second, scale), rounder), rounder),
  );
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
