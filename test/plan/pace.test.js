import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { allTicks } from "../support/library.js";
import { sum } from "../support/numbers.js";
import { decodeGif } from "../support/pictures.js";

const SMALL = { size: "16x16", label: false };
const renderDelays = async (pattern, options) =>
  decodeGif(await render(pattern, { ...SMALL, ...options })).delays;

test("a run lasts its duration, at a rate that browsers play", async () => {
  const property = fc.asyncProperty(
    fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 1e9 })),
    fc.integer({ min: 2, max: 400 }),
    fc.constantFrom("whole", "follow", "zoom-out"),
    fc.constantFrom(undefined, 10, 50),
    async (ticks, centiseconds, camera, fps) => {
      const options = { ticks, duration: centiseconds / 100, camera, fps };
      const delays = await renderDelays("glider", options);
      expect(sum(delays)).toBe(centiseconds);
      expect(Math.min(...delays)).toBeGreaterThanOrEqual(2);

      const shown = (await allTicks("glider", options)).map(({ tick }) => tick);
      expect(shown).toEqual(shown.toSorted((a, b) => a - b));
      if (delays.length > 1) expect([shown[0], shown.at(-1)]).toEqual([1, ticks]);
    },
  );
  await fc.assert(property, { numRuns: 60 });
});

test.each([
  ["blinker", 2],
  ["pulsar", 3],
  ["pentadecathlon", 15],
  ["gosper-gun", 30],
])("no step freezes the %s", async (pattern, period) => {
  for (const step of [period, 2 * period, 7 * period, 30 * period]) {
    const shown = await allTicks(pattern, { ticks: 49 * step + 1, duration: 2, edges: "open" });
    const steps = shown.slice(1).map(({ tick }, at) => tick - shown[at].tick);
    expect(steps.filter((each) => each % period === 0).length).toBeLessThanOrEqual(1);
  }
});

test("a step that is asked for is kept, and so is a rate", async () => {
  const shown = await allTicks("blinker", { every: 2, ticks: 21, duration: 1 });
  expect(shown.map(({ tick }) => tick)).toEqual([1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21]);
  expect(await renderDelays("glider", { ticks: 1000, duration: 2, fps: 5 })).toEqual(
    Array(10).fill(20),
  );
});

test("a loop is fitted to the duration", async () => {
  expect(await renderDelays("pulsar", { seamless: true, duration: 1.5 })).toEqual([50, 50, 50]);
});

test("holds are added to the first frame and the last", async () => {
  expect(await renderDelays("glider", { ticks: 3, holdFirst: 1.5 })).toEqual([160, 10, 10]);
  expect(await renderDelays("glider", { ticks: 1, holdFirst: 1, hold: 2 })).toEqual([310]);
  expect(await renderDelays("glider", { ticks: 2, duration: 1, holdFirst: 1, hold: 2 })).toEqual([
    150, 250,
  ]);
});
