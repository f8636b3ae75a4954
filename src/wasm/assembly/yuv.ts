// Converts a picture to yuv420p, for encode/video/yuv.ts, which describes the planes. This is
// AssemblyScript: see .build/wasm.js. A parameter that names an array is its address.

/**
 * `lumas` has a byte for each palette index. `chromas` has 32 bits: U in the low half, and V in the
 * high half, so that one sum adds up both.
 */
export function convertIndices(
  pixels: i32,
  width: i32,
  height: i32,
  lumas: i32,
  chromas: i32,
  planes: i32,
): void {
  const area = width * height;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 16) {
      const at = y * width + x;
      const u = planes + area + (y * width) / 4 + x / 2;
      const count = min(16, width - x);
      // Most of a picture is just as it is two rows higher.
      if (y > 0 && count === 16 && inline.always(isAsAbove(pixels + at, width))) {
        v128.store(planes + at, v128.load(planes + at - 2 * width));
        v128.store(planes + at + width, v128.load(planes + at - width));
        store<u64>(u, load<u64>(u - width / 2));
        store<u64>(u + area / 4, load<u64>(u + area / 4 - width / 2));
        continue;
      }
      for (let pair = 0; pair < count; pair += 2) {
        const above = inline.always(convertPair(pixels, at + pair, lumas, chromas, planes));
        const below = inline.always(convertPair(pixels, at + pair + width, lumas, chromas, planes));
        const mean = (above + below + 0x20002) >> 2;
        store<u8>(u + (pair >> 1), mean);
        store<u8>(u + (pair >> 1) + (area >> 2), mean >> 16);
      }
    }
  }
}

/** Compares 16 pixels of two rows with those of the two rows above. */
function isAsAbove(pixels: i32, width: i32): bool {
  const upper = v128.xor(v128.load(pixels), v128.load(pixels - 2 * width));
  const lower = v128.xor(v128.load(pixels + width), v128.load(pixels - width));
  return !v128.any_true(v128.or(upper, lower));
}

/** Writes the lumas of two pixels side by side, and gives the sum of their chromas. */
function convertPair(pixels: i32, at: i32, lumas: i32, chromas: i32, planes: i32): i32 {
  const left = i32(load<u8>(pixels + at));
  const right = i32(load<u8>(pixels + at, 1));
  store<u8>(planes + at, load<u8>(lumas + left));
  store<u8>(planes + at, load<u8>(lumas + right), 1);
  return load<i32>(chromas + 4 * left) + load<i32>(chromas + 4 * right);
}

/**
 * `weights` has three rows, for Y, U and V, of four 16-bit numbers: what red, blue, green and alpha
 * count for, in 32,768ths.
 */
export function convertRgba(pixels: i32, width: i32, height: i32, weights: i32, planes: i32): void {
  const area = width * height;
  const evenBytes = i32x4.splat(0x00ff00ff);
  for (let y = 0; y < height; y += 2) {
    for (let left = 0; left < width; left += 4) {
      // The last four of a row may overlap the four before them.
      const x = max(0, min(left, width - 4));
      const at = y * width + x;
      const above = v128.load(pixels + 4 * at);
      const below = v128.load(pixels + 4 * (at + width));
      const redBlueAbove = v128.and(above, evenBytes);
      const redBlueBelow = v128.and(below, evenBytes);
      const greenAbove = i16x8.shr_u(above, 8);
      const greenBelow = i16x8.shr_u(below, 8);
      const lumas = inline.always(
        toBytes(
          weigh(redBlueAbove, greenAbove, weights),
          weigh(redBlueBelow, greenBelow, weights),
          16,
          15,
        ),
      );
      const redBlue = i16x8.add(redBlueAbove, redBlueBelow);
      const green = i16x8.add(greenAbove, greenBelow);
      const u = inline.always(weigh(redBlue, green, weights + 8));
      const v = inline.always(weigh(redBlue, green, weights + 16));
      const sums = i32x4.add(
        v128.shuffle<i32>(u, v, 0, 2, 4, 6),
        v128.shuffle<i32>(u, v, 1, 3, 5, 7),
      );
      const chromas = inline.always(toBytes(sums, sums, 128, 17));
      const chromaAt = planes + area + ((y * width) >> 2) + (x >> 1);
      if (width >= 4) {
        v128.store32_lane(planes + at, lumas, 0);
        v128.store32_lane(planes + at + width, lumas, 1);
        v128.store16_lane(chromaAt, chromas, 0);
        v128.store16_lane(chromaAt + (area >> 2), chromas, 1);
      } else {
        v128.store16_lane(planes + at, lumas, 0);
        v128.store16_lane(planes + at + width, lumas, 2);
        v128.store8_lane(chromaAt, chromas, 0);
        v128.store8_lane(chromaAt + (area >> 2), chromas, 2);
      }
    }
  }
}

function weigh(redBlue: v128, green: v128, weights: i32): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(redBlue, v128.load32_splat(weights)),
    i32x4.dot_i16x8_s(green, v128.load32_splat(weights, 4)),
  );
}

/** Rounds eight sums that have this many bits of fraction, and adds `base` to each. */
function toBytes(first: v128, second: v128, base: i32, bits: i32): v128 {
  const bias = i32x4.splat((2 * base + 1) << (bits - 1));
  const halves = i16x8.narrow_i32x4_s(
    i32x4.shr_s(i32x4.add(first, bias), bits),
    i32x4.shr_s(i32x4.add(second, bias), bits),
  );
  return i8x16.narrow_i16x8_u(halves, halves);
}
