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
      const first = v128.load8_splat(pixels + at);
      const others = v128.or(
        v128.xor(first, v128.load(pixels + at)),
        v128.xor(first, v128.load(pixels + at + width)),
      );
      if (count === 16 && !v128.any_true(others)) {
        const index = i32(load<u8>(pixels + at));
        v128.store(planes + at, v128.load8_splat(lumas + index));
        v128.store(planes + at + width, v128.load8_splat(lumas + index));
        v128.store64_lane(u, v128.load8_splat(chromas + 4 * index), 0);
        v128.store64_lane(u + area / 4, v128.load8_splat(chromas + 4 * index + 2), 0);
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

/** Writes the lumas of two pixels side by side, and gives the sum of their chromas. */
function convertPair(pixels: i32, at: i32, lumas: i32, chromas: i32, planes: i32): i32 {
  const left = i32(load<u8>(pixels + at));
  const right = i32(load<u8>(pixels + at, 1));
  store<u8>(planes + at, load<u8>(lumas + left));
  store<u8>(planes + at, load<u8>(lumas + right), 1);
  return load<i32>(chromas + 4 * left) + load<i32>(chromas + 4 * right);
}
