import fc from "fast-check";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { Scratch } from "../../src/core/bytes.ts";
import { DISPOSE_KEEP, writeFrameBlocks } from "../../src/encode/gif/blocks.ts";
import { LzwCompressor } from "../../src/encode/gif/compressor.ts";

const scratch = new Scratch();
const packer = new LzwCompressor();
const DEPTHS = [2, 3, 4, 5, 6, 7, 8];

/** Encodes `times` rows of runs as a GIF's only frame, and reads the indices back with omggif. */
function expectRoundTrip(depth, runs, times, { width, isPatch } = {}) {
  const row = Buffer.concat(runs.map(([colour, count]) => Buffer.alloc(count, colour)));
  const words = runs.map(([colour, count]) => colour | (count << 9));
  const stripes = [1, times - 1].flatMap((each) => (each ? [4 * runs.length, each, ...words] : []));
  const packing = { pixels: row.length * times, depth, maskWith: isPatch ? 0 : undefined };
  const blocks = packer.compress(new Uint8Array(Int32Array.from(stripes).buffer), packing);

  width ??= row.length;
  const box = { x: 0, y: 0, width, height: (row.length * times) / width };
  const screen = Buffer.from([0, 0, 0, 0, 0xf0 | (depth - 1), 0, 0]);
  screen.writeUInt16LE(box.width, 0);
  screen.writeUInt16LE(box.height, 2);
  // A colour's red is its index, and the transparent index, 0, reads back as 0 too.
  const palette = Buffer.alloc(3 << depth).map((_, at) => at / 3);
  const frame = writeFrameBlocks(
    { box, centiseconds: 10, disposal: DISPOSE_KEEP, clear: 0, depth },
    blocks,
    scratch,
  );
  const rgba = Buffer.alloc(4 * row.length * times);
  new GifReader(
    Buffer.concat([Buffer.from("GIF89a"), screen, palette, frame, Buffer.from(";")]),
  ).decodeAndBlitFrameRGBA(0, rgba);
  expect(rgba.filter((_, at) => at % 4 === 0).equals(Buffer.concat(Array(times).fill(row)))).toBe(
    true,
  );
  return blocks.length;
}

test.each(DEPTHS)("runs survive at %i bits a pixel, frame after frame", (depth) => {
  const length = fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 300 }));
  const runs = fc.array(fc.tuple(fc.nat(2 ** depth - 1), length), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(
      runs,
      fc.integer({ min: 1, max: 9 }),
      (row, times) => void expectRoundTrip(depth, row, times),
    ),
    { numRuns: 60 },
  );
});

test.each(DEPTHS)("a one-pixel frame and a full code table survive at %i bits a pixel", (depth) => {
  const noise = fc.sample(
    fc.noBias(fc.tuple(fc.nat(2 ** depth - 1), fc.integer({ min: 1, max: 2 }))),
    30_000,
  );
  expect(expectRoundTrip(depth, noise, 2)).toBeGreaterThan((4096 * 12) / 8);
  expectRoundTrip(depth, [[2 ** depth - 1, 1]], 1);
});

test.each(DEPTHS)("a table that has gone stale is started again at %i bits a pixel", (depth) => {
  const noiseOf = (first) =>
    fc.sample(
      fc.noBias(fc.tuple(fc.integer({ min: first, max: first + 1 }), fc.constant(1))),
      60_000,
    );
  const runs = [...noiseOf(0), ...noiseOf(2)];
  const rows = (isPatch) => expectRoundTrip(depth, runs, 1, { width: 1000, isPatch });
  expect(rows(true)).toBeLessThan(rows(false) / 2);
});

test("the stream may end at any code width's boundary", () => {
  for (let count = 1; count < 700; count++) expectRoundTrip(2, [[1, count]], 1);
});

test("one run may fill the whole table", () => {
  expectRoundTrip(2, [[1, 3000]], 3000);
});
