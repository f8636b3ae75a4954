// The pixel renderer's work on each pixel, for render/cells/coverage.ts, which explains it. This is
// AssemblyScript: see .build/wasm.js. A parameter that names an array is its address. A pixel's
// coverage is stored in 32 bits, and all arithmetic on it is done in 64.

/**
 * Adds one row of squares to the coverage of the pixel rows from `top` to `bottom`. If `values` is
 * 0 the squares are counts, each worth `valuePerCell`. Otherwise they are codes, and `values` lists
 * what each is worth. `row` is scratch with a number for each pixel; it starts and ends as zeros.
 */
export function coverRow(
  squares: i32,
  columns: i32,
  values: i32,
  valuePerCell: f64,
  xs: i32,
  shift: f64,
  top: f64,
  bottom: f64,
  row: i32,
  coverage: i32,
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
          ? load<f64>(squares + 8 * x) * valuePerCell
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
  for (let y = i32(top); y < bottom; y++) {
    const rowShare = f64x2.splat(smaller(bottom, y + 1) - larger(top, y));
    // Pixels go two at a time. If there is an odd one, the next has 0 added to it.
    for (let x = first, at = coverage + 4 * (y * width + first); x < end; x += 2, at += 8) {
      const added = v128.load(row + 8 * x);
      if (!v128.any_true(added)) continue;
      const sum = f64x2.add(loadTwo(at), f64x2.mul(rowShare, added));
      v128.store64_lane(at, f32x4.demote_f64x2_zero(sum), 0);
    }
  }
  memory.fill(row + 8 * first, 0, 8 * (end - first));
}

/** Gives the mean coverage of the pixels that have any. It may read three zeros beyond the last. */
export function meanOfLit(coverage: i32, count: i32): f64 {
  let sum: f64 = 0;
  let lit = 0;
  for (let at = coverage; at < coverage + 4 * count; at += 16) {
    const bits = i32x4.bitmask(f32x4.ne(v128.load(at), f32x4.splat(0)));
    if (bits === 0) continue;
    lit += popcnt(bits);
    sum = sum + load<f32>(at) + load<f32>(at, 4) + load<f32>(at, 8) + load<f32>(at, 12);
  }
  return lit === 0 ? 0 : sum / lit;
}

/**
 * Writes a level of brightness, from 0 to `brightest`, for each pixel of a row.
 * render/cells/tone-map.ts explains the curve.
 */
export function toneRow(
  coverage: i32,
  width: i32,
  minBrightness: f64,
  gain: f64,
  cells: f64,
  brightest: f64,
  levels: i32,
): void {
  for (let x = 0; x < width; x += 4) {
    const at = coverage + 4 * x;
    let found = v128.load(at);
    if (v128.any_true(found)) {
      const first = inline.always(toLevels(loadTwo(at), minBrightness, gain, cells, brightest));
      const second = inline.always(
        toLevels(loadTwo(at + 8), minBrightness, gain, cells, brightest),
      );
      found = v128.shuffle<i8>(first, second, 0, 8, 16, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    v128.store32_lane(levels + x, found, 0);
  }
}

/**
 * Replaces each level of brightness with its palette index: the byte at
 * `blends + hue * bytesPerHue + line * bytesPerLine + level`. `deadBlends` has those of level 0
 * and hue 0 again, side by side.
 */
export function colourRow(
  levels: i32,
  lines: i32,
  hues: i32,
  width: i32,
  blends: i32,
  deadBlends: i32,
  bytesPerLine: i32,
  bytesPerHue: i32,
): void {
  for (let x = 0; x < width; x += 16) {
    // Where 16 pixels differ only in their levels, or only in their lines, one instruction looks
    // them all up.
    if (!v128.any_true(v128.or(v128.load(lines + x), v128.load(hues + x)))) {
      v128.store(levels + x, i8x16.swizzle(v128.load(blends), v128.load(levels + x)));
      continue;
    }
    if (!v128.any_true(v128.or(v128.load(levels + x), v128.load(hues + x)))) {
      v128.store(levels + x, i8x16.swizzle(v128.load(deadBlends), v128.load(lines + x)));
      continue;
    }
    for (let at = x; at < x + 16; at++) {
      const blend =
        i32(load<u8>(hues + at)) * bytesPerHue + i32(load<u8>(lines + at)) * bytesPerLine;
      store<u8>(levels + at, load<u8>(blends + blend + load<u8>(levels + at)));
    }
  }
}

/**
 * Gives two pixels' levels, in the low byte of each half: adding 2^52 to a whole number puts it
 * there.
 */
function toLevels(coverage: v128, minBrightness: f64, gain: f64, cells: f64, brightest: f64): v128 {
  const one = f64x2.splat(1);
  const bent = f64x2.div(
    f64x2.mul(coverage, f64x2.splat(1 + gain)),
    f64x2.add(one, f64x2.mul(coverage, f64x2.splat(gain))),
  );
  const brightness = f64x2.add(
    f64x2.mul(f64x2.splat(minBrightness), f64x2.pmin(one, f64x2.mul(coverage, f64x2.splat(cells)))),
    f64x2.mul(f64x2.splat(1 - minBrightness), f64x2.pmin(one, bent)),
  );
  const found = f64x2.trunc(
    f64x2.add(f64x2.mul(brightness, f64x2.splat(brightest)), f64x2.splat(0.5)),
  );
  return f64x2.add(found, f64x2.splat(4503599627370496));
}

function loadTwo(at: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(at));
}

/** Gives a bit for each of the next 16 codes that is not 0. */
export function litCodes(codes: i32): i32 {
  return i8x16.bitmask(i8x16.ne(v128.load(codes), i8x16.splat(0)));
}

export function litCounts(counts: i32): i32 {
  let lit = 0;
  for (let at = 0; at < 16; at += 2)
    lit |= i64x2.bitmask(f64x2.ne(v128.load(counts + 8 * at), f64x2.splat(0))) << at;
  return lit;
}

// WebAssembly's own min and max are slower, because they must take care of NaN.

function smaller(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function larger(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}
