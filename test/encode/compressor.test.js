import fc from "fast-check";
import { GifReader } from "omggif";
import { expect, onTestFinished, test, vi } from "vitest";
import { Scratch } from "../../src/core/bytes.ts";
import { DISPOSE_KEEP, writeFrameBlocks } from "../../src/encode/gif/blocks.ts";
import { LzwCompressor } from "../../src/encode/gif/compressor.ts";

const scratch = new Scratch();
const compressor = new LzwCompressor();
const CODE_SIZES = [2, 3, 4, 5, 6, 7, 8];

/** Encodes `times` rows of runs as a GIF's only frame, and reads the indices back with omggif. */
function expectRoundTrip(minCodeSize, runs, times, { width, isPatch } = {}) {
  const row = Buffer.concat(runs.map(([colour, count]) => Buffer.alloc(count, colour)));
  const words = runs.map(([colour, count]) => colour | (count << 9));
  const stripes = [1, times - 1].flatMap((each) => (each ? [4 * runs.length, each, ...words] : []));
  const options = { pixels: row.length * times, minCodeSize, maskWith: isPatch ? 0 : undefined };
  const imageData = compressor.compress(new Uint8Array(Int32Array.from(stripes).buffer), options);

  width ??= row.length;
  const box = { x: 0, y: 0, width, height: (row.length * times) / width };
  const screen = Buffer.from([0, 0, 0, 0, 0xf0 | (minCodeSize - 1), 0, 0]);
  screen.writeUInt16LE(box.width, 0);
  screen.writeUInt16LE(box.height, 2);
  // A colour's red is its index, and the transparent index, 0, reads back as 0 too.
  const palette = Buffer.alloc(3 << minCodeSize).map((_, at) => at / 3);
  const frame = writeFrameBlocks(
    { box, centiseconds: 10, disposal: DISPOSE_KEEP, transparent: 0, minCodeSize },
    imageData,
    scratch,
  );
  const rgba = Buffer.alloc(4 * row.length * times);
  new GifReader(
    Buffer.concat([Buffer.from("GIF89a"), screen, palette, frame, Buffer.from(";")]),
  ).decodeAndBlitFrameRGBA(0, rgba);
  expect(rgba.filter((_, at) => at % 4 === 0).equals(Buffer.concat(Array(times).fill(row)))).toBe(
    true,
  );
  return imageData.length;
}

test.each(CODE_SIZES)("runs survive at %i bits a pixel, frame after frame", (minCodeSize) => {
  const length = fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 300 }));
  const runs = fc.array(fc.tuple(fc.nat(2 ** minCodeSize - 1), length), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(
      runs,
      fc.integer({ min: 1, max: 9 }),
      (row, times) => void expectRoundTrip(minCodeSize, row, times),
    ),
    { numRuns: 60 },
  );
});

test.each(CODE_SIZES)(
  "a one-pixel frame and a full code table survive at %i bits a pixel",
  (minCodeSize) => {
    const noise = fc.sample(
      fc.noBias(fc.tuple(fc.nat(2 ** minCodeSize - 1), fc.integer({ min: 1, max: 2 }))),
      30_000,
    );
    expect(expectRoundTrip(minCodeSize, noise, 2)).toBeGreaterThan((4096 * 12) / 8);
    expectRoundTrip(minCodeSize, [[2 ** minCodeSize - 1, 1]], 1);
  },
);

test.each(CODE_SIZES)(
  "a table that has gone stale is started again at %i bits a pixel",
  (minCodeSize) => {
    const makeNoise = (first) =>
      fc.sample(
        fc.noBias(fc.tuple(fc.integer({ min: first, max: first + 1 }), fc.constant(1))),
        60_000,
      );
    const runs = [...makeNoise(0), ...makeNoise(2)];
    const rows = (isPatch) => expectRoundTrip(minCodeSize, runs, 1, { width: 1000, isPatch });
    expect(rows(true)).toBeLessThan(rows(false) / 2);
  },
);

test("the stream may end at any code width's boundary", () => {
  for (let count = 1; count < 700; count++) expectRoundTrip(2, [[1, count]], 1);
});

test("one run may fill the whole table", () => {
  expectRoundTrip(2, [[1, 3000]], 3000);
});

test("small GIFs pass one memory on, as a new one for each would slow a batch", () => {
  const compressOnePixel = () => {
    const each = new LzwCompressor();
    const stripes = new Uint8Array(Int32Array.of(4, 1, 1 << 9).buffer);
    each.compress(stripes, { pixels: 1, minCodeSize: 2 });
    each.close();
  };
  compressOnePixel();
  const { Memory } = WebAssembly;
  const spy = vi.spyOn(WebAssembly, "Memory").mockImplementation(function (pages) {
    return new Memory(pages);
  });
  onTestFinished(() => spy.mockRestore());
  compressOnePixel();
  expect(spy).not.toHaveBeenCalled();
});
