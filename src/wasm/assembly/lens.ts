// A lens's work on each pixel, for render/cells/exposure.ts. This is AssemblyScript: see
// .build/wasm.js. Places are addresses. A share is 32 bits, and all arithmetic on it 64.

/**
 * Lays one row of squares over the pixel rows from `top` to `bottom`. They are counts, times `scale`, or codes
 * whose values `values` lists. `row` has a number for each pixel, and is left as zeros.
 */
export function exposeRow(
  squares: i32,
  columns: i32,
  values: i32,
  scale: f64,
  xs: i32,
  shift: f64,
  top: f64,
  bottom: f64,
  row: i32,
  shares: i32,
  width: i32,
): void {
  let first = width;
  let end = 0;
  for (let group = 0; group < columns; group += 16) {
    let lit = values === 0 ? litCounts(squares + 8 * group) : litCodes(squares + group);
    for (lit &= (1 << min(columns - group, 16)) - 1; lit !== 0; lit &= lit - 1) {
      const x = group + ctz(lit);
      const value =
        values === 0
          ? load<f64>(squares + 8 * x) * scale
          : load<f64>(values + 8 * i32(load<u8>(squares + x)));
      const left = larger(0, load<f64>(xs + 8 * x) + shift);
      const right = smaller(width, load<f64>(xs + 8 * x, 8) + shift);
      if (left >= right) continue;
      end = i32(left);
      first = min(first, end);
      for (let edge = f64(end); edge < right; edge += 1, end++) {
        const covered = smaller(right, edge + 1) - larger(left, edge);
        store<f64>(row + 8 * end, load<f64>(row + 8 * end) + value * covered);
      }
    }
  }
  if (first >= end) return;
  for (let line = i32(top); line < bottom; line++) {
    const share = f64x2.splat(smaller(bottom, line + 1) - larger(top, line));
    // The number after an odd last one is 0, and changes nothing.
    for (let x = first, at = shares + 4 * (line * width + first); x < end; x += 2, at += 8) {
      const sum = f64x2.add(twoSharesAt(at), f64x2.mul(share, v128.load(row + 8 * x)));
      v128.store64_lane(at, f32x4.demote_f64x2_zero(sum), 0);
    }
  }
  memory.fill(row + 8 * first, 0, 8 * (end - first));
}

/** The mean of the shares that are not 0. It may read up to three beyond the last, which are 0. */
export function meanOfLit(shares: i32, count: i32): f64 {
  let sum: f64 = 0;
  let lit = 0;
  for (let at = shares; at < shares + 4 * count; at += 16) {
    const bits = i32x4.bitmask(f32x4.ne(v128.load(at), f32x4.splat(0)));
    if (bits === 0) continue;
    lit += popcnt(bits);
    sum = sum + load<f32>(at) + load<f32>(at, 4) + load<f32>(at, 8) + load<f32>(at, 12);
  }
  return lit === 0 ? 0 : sum / lit;
}

/** Writes the step of heat, from 0 to `hottest`, for each of a row's shares. render/cells/tone.ts explains the curve. */
export function heatRow(
  shares: i32,
  width: i32,
  presence: f64,
  gain: f64,
  cells: f64,
  hottest: f64,
  heats: i32,
): void {
  for (let x = 0; x < width; x += 4) {
    const at = shares + 4 * x;
    let steps = v128.load(at);
    if (v128.any_true(steps)) {
      const first = inline.always(stepsOf(twoSharesAt(at), presence, gain, cells, hottest));
      const second = inline.always(stepsOf(twoSharesAt(at + 8), presence, gain, cells, hottest));
      steps = v128.shuffle<i8>(first, second, 0, 8, 16, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    v128.store32_lane(heats + x, steps, 0);
  }
}

/** Replaces each heat with its colour: the byte at `blends + hue * bytesPerHue + mark * bytesPerMark + heat`. */
export function blendRow(
  heats: i32,
  marks: i32,
  hues: i32,
  width: i32,
  blends: i32,
  bytesPerMark: i32,
  bytesPerHue: i32,
): void {
  for (let x = 0; x < width; x += 16) {
    if (!v128.any_true(v128.or(v128.load(marks + x), v128.load(hues + x)))) {
      v128.store(heats + x, i8x16.swizzle(v128.load(blends), v128.load(heats + x)));
      continue;
    }
    for (let at = x; at < x + 16; at++) {
      const blend =
        i32(load<u8>(hues + at)) * bytesPerHue + i32(load<u8>(marks + at)) * bytesPerMark;
      store<u8>(heats + at, load<u8>(blends + blend + load<u8>(heats + at)));
    }
  }
}

/** In the low byte of each half: adding 2^52 to a whole number puts it there. */
function stepsOf(shares: v128, presence: f64, gain: f64, cells: f64, hottest: f64): v128 {
  const one = f64x2.splat(1);
  const bent = f64x2.div(
    f64x2.mul(shares, f64x2.splat(1 + gain)),
    f64x2.add(one, f64x2.mul(shares, f64x2.splat(gain))),
  );
  const heat = f64x2.add(
    f64x2.mul(f64x2.splat(presence), f64x2.pmin(one, f64x2.mul(shares, f64x2.splat(cells)))),
    f64x2.mul(f64x2.splat(1 - presence), f64x2.pmin(one, bent)),
  );
  const steps = f64x2.trunc(f64x2.add(f64x2.mul(heat, f64x2.splat(hottest)), f64x2.splat(0.5)));
  return f64x2.add(steps, f64x2.splat(4503599627370496));
}

function twoSharesAt(at: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(at));
}

/** A bit for each of the next 16 that is not 0. */
function litCodes(codes: i32): i32 {
  return i8x16.bitmask(i8x16.ne(v128.load(codes), i8x16.splat(0)));
}

function litCounts(counts: i32): i32 {
  let lit = 0;
  for (let at = 0; at < 16; at += 2)
    lit |= i64x2.bitmask(f64x2.ne(v128.load(counts + 8 * at), f64x2.splat(0))) << at;
  return lit;
}

// WebAssembly's own are slower, for the sake of NaN.

function smaller(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function larger(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}
