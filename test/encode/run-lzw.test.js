import fc from "fast-check";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { Scratch } from "../../src/core/bytes.ts";
import { frameBytes, KEEP } from "../../src/encode/gif/frame.ts";
import { RunLzw } from "../../src/encode/gif/run-lzw.ts";

const scratch = new Scratch();
const DEPTHS = [2, 3, 4, 5, 6, 7, 8];

/** Encodes `times` rows of runs as a GIF's only frame, and reads the indices back with omggif. */
function expectRoundTrip(lzw, runs, times, mayRestart, width) {
  const row = Buffer.concat(runs.map(([colour, count]) => Buffer.alloc(count, colour)));
  lzw.begin(mayRestart);
  lzw.add(Int32Array.from(runs.flat()), 2 * runs.length, 1);
  if (times > 1) lzw.add(Int32Array.from(runs.flat()), 2 * runs.length, times - 1);
  const codes = lzw.end();

  width ??= row.length;
  const box = { x: 0, y: 0, width, height: (row.length * times) / width };
  const screen = Buffer.from([0, 0, 0, 0, 0xf0 | (lzw.depth - 1), 0, 0]);
  screen.writeUInt16LE(box.width, 0);
  screen.writeUInt16LE(box.height, 2);
  // A colour's red is its index, and the transparent index, 0, reads back as 0 too.
  const palette = Buffer.alloc(3 << lzw.depth).map((_, at) => at / 3);
  const frame = frameBytes(
    { box, centiseconds: 10, disposal: KEEP, clear: 0, depth: lzw.depth, codes },
    scratch,
  );
  const rgba = Buffer.alloc(4 * row.length * times);
  new GifReader(
    Buffer.concat([Buffer.from("GIF89a"), screen, palette, frame, Buffer.from(";")]),
  ).decodeAndBlitFrameRGBA(0, rgba);
  expect(rgba.filter((_, at) => at % 4 === 0).equals(Buffer.concat(Array(times).fill(row)))).toBe(
    true,
  );
  return codes.length;
}

test.each(DEPTHS)("runs survive at %i bits a pixel, frame after frame", (depth) => {
  const lzw = new RunLzw(depth);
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
      (row, times) => void expectRoundTrip(lzw, row, times),
    ),
    { numRuns: 60 },
  );
});

test.each(DEPTHS)("a one-pixel frame and a full code table survive at %i bits a pixel", (depth) => {
  const lzw = new RunLzw(depth);
  const noise = fc.sample(
    fc.noBias(fc.tuple(fc.nat(2 ** depth - 1), fc.integer({ min: 1, max: 2 }))),
    30_000,
  );
  expect(expectRoundTrip(lzw, noise, 2)).toBeGreaterThan((4096 * 12) / 8);
  expectRoundTrip(lzw, [[2 ** depth - 1, 1]], 1);
});

test.each(DEPTHS)("a table that has gone stale is started again at %i bits a pixel", (depth) => {
  const lzw = new RunLzw(depth);
  const noiseOf = (first) =>
    fc.sample(
      fc.noBias(fc.tuple(fc.integer({ min: first, max: first + 1 }), fc.constant(1))),
      60_000,
    );
  const runs = [...noiseOf(0), ...noiseOf(2)];
  const rows = (mayRestart) => expectRoundTrip(lzw, runs, 1, mayRestart, 1000);
  expect(rows(true)).toBeLessThan(rows(false) / 2);
});

test("the stream may end at any code width's boundary", () => {
  const lzw = new RunLzw(2);
  for (let count = 1; count < 700; count++) expectRoundTrip(lzw, [[1, count]], 1);
});

test("one run may fill the whole table", () => {
  expectRoundTrip(new RunLzw(2), [[1, 3000]], 3000);
});
