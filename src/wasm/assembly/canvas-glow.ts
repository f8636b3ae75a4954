// Blurs the canvas by halving it again and again, for render/true-colour/glow.ts, which explains
// how. This is AssemblyScript: see .build/wasm.js. A parameter that names an array is its address,
// and every pixel is a colour as in canvas-layout.ts.
import { STRIP_WIDTH } from "./canvas-layout";
import { isDrawn } from "./canvas-pixels";

/**
 * Makes a picture of half the size, rounded up. Each pixel is a mean of 6x6, with binomial weights.
 * `zeros` stands for the rows beyond the picture, and `row` is scratch. Both have room for one row,
 * and `row` for three more pixels on each side.
 * If `from` is the canvas, its empty strips are skipped.
 */
export function shrink(
  from: i32,
  width: i32,
  height: i32,
  isCanvas: bool,
  zeros: i32,
  row: i32,
  to: i32,
): void {
  for (let y = 0; y < height; y += 2) {
    const a = y >= 2 ? from + 16 * (y - 2) * width : zeros;
    const b = y >= 1 ? from + 16 * (y - 1) * width : zeros;
    const c = from + 16 * y * width;
    const d = y + 1 < height ? c + 16 * width : zeros;
    const e = y + 2 < height ? c + 32 * width : zeros;
    const f = y + 3 < height ? c + 48 * width : zeros;
    memory.fill(row, 0, 16 * (width + 5));
    for (let x = 0; x < width; x += STRIP_WIDTH) {
      if (isCanvas && inline.always(isEmpty(x, max(0, y - 2), min(height, y + 4)))) continue;
      for (let at = 16 * x, end = 16 * min(width, x + STRIP_WIDTH); at < end; at += 16) {
        const mean = inline.always(blendSix(a + at, b + at, c + at, d + at, e + at, f + at));
        v128.store(row + at, mean, 32);
      }
    }
    for (let at = row; at < row + 16 * width; at += 32, to += 16)
      v128.store(to, inline.always(blendSix(at, at + 16, at + 32, at + 48, at + 64, at + 80)));
  }
}

/**
 * Writes the row of the next larger picture that lies `y` rows down this one, by linear
 * interpolation. `into` gets twice `width` pixels.
 */
export function enlargeRow(from: i32, width: i32, height: i32, y: f64, into: i32): void {
  const place = max(0, min(f64(height - 1), y - 0.5));
  const upper = from + 16 * width * i32(place);
  const lower = from + 16 * width * min(height - 1, i32(place) + 1);
  const share = f32x4.splat(f32(place - floor(place)));
  let here = inline.always(between(v128.load(upper), v128.load(lower), share));
  v128.store(into, here);
  for (let at = 16; at < 16 * width; at += 16, into += 32) {
    const next = inline.always(between(v128.load(upper + at), v128.load(lower + at), share));
    const rise = f32x4.mul(f32x4.sub(next, here), f32x4.splat(0.25));
    v128.store(into, f32x4.add(here, rise), 16);
    v128.store(into, f32x4.sub(next, rise), 32);
    here = next;
  }
  v128.store(into, here, 16);
}

/**
 * Replaces each pixel of a row with its part of the glow, and adds the row `wider`. That part is
 * `own` times its own colour, and its alpha times the colour that is given.
 */
export function addLevel(
  pixels: i32,
  width: i32,
  wider: i32,
  own: f32,
  red: f32,
  green: f32,
  blue: f32,
  alpha: f32,
): void {
  const colour = f32x4(red, green, blue, alpha);
  for (let at = 0; at < 16 * width; at += 16) {
    const part = f32x4.add(
      f32x4.mul(v128.load(pixels + at), f32x4.splat(own)),
      f32x4.mul(v128.load32_splat(pixels + at, 12), colour),
    );
    v128.store(pixels + at, f32x4.add(part, v128.load(wider + at)));
  }
}

/** Bends each alpha so that it never reaches `most`, and dims the colour with it. */
export function limitGlow(pixels: i32, count: i32, most: f32): void {
  const limit = f32x4.splat(most);
  for (let at = pixels; at < pixels + 16 * count; at += 16) {
    const share = f32x4.div(limit, f32x4.add(limit, v128.load32_splat(at, 12)));
    v128.store(at, f32x4.mul(v128.load(at), share));
  }
}

function isEmpty(x: i32, top: i32, bottom: i32): bool {
  for (let y = top; y < bottom; y++) if (inline.always(isDrawn(x, y))) return false;
  return true;
}

function blendSix(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32): v128 {
  const outer = f32x4.mul(f32x4.add(v128.load(a), v128.load(f)), f32x4.splat(1.0 / 32));
  const middle = f32x4.mul(f32x4.add(v128.load(b), v128.load(e)), f32x4.splat(5.0 / 32));
  const inner = f32x4.mul(f32x4.add(v128.load(c), v128.load(d)), f32x4.splat(10.0 / 32));
  return f32x4.add(f32x4.add(outer, middle), inner);
}

function between(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
}
