// The times, blends and flights that --smooth plans.
import fc from "fast-check";
import { expect, test } from "vitest";
import { flyBetween } from "../../src/plan/camera/flight.ts";
import { frameCount, generationAt, timeAt } from "../../src/plan/model/span.ts";
import { blendAt, MAX_BLENDED } from "../../src/plan/time/shutter.ts";
import { makeFilm } from "../support/films.js";
import { stepsOf } from "../support/numbers.js";

async function planOf(options, pattern = "blinker") {
  const [plan] = (await makeFilm(pattern, { smooth: true, size: "32x32", ...options })).plans;
  const frames = Array.from({ length: frameCount(plan.span) }, (_, frame) => frame);
  return { plan, frames, times: frames.map((frame) => timeAt(plan.span, frame)) };
}

test("time runs forwards over the ticks, and each frame blends generations near its own", async () => {
  const property = fc.asyncProperty(
    fc.oneof(fc.integer({ min: 2, max: 400 }), fc.integer({ min: 2, max: 1e9 })),
    fc.integer({ min: 1, max: 1000 }),
    fc.integer({ min: 2, max: 90 }),
    fc.constantFrom("whole", "follow", "zoom-out"),
    async (ticks, from, count, camera) => {
      const { plan, frames, times } = await planOf({ ticks, from, duration: count / 25, camera });
      const [first, last] = [from - 1, from + ticks - 2];
      expect([times.length, times[0], times.at(-1)]).toEqual([count, first, last]);
      expect(Math.min(...stepsOf(times))).toBeGreaterThan(0);
      let earliest = first;
      for (const frame of frames) {
        const { parts } = blendAt(plan, frame);
        const generations = parts.map(({ generation }) => generation);
        const meanOf = (valueOf) =>
          parts.reduce((sum, part) => sum + part.weight * valueOf(part), 0);
        expect(parts.length).toBeLessThanOrEqual(MAX_BLENDED);
        expect(meanOf(() => 1)).toBeCloseTo(1, 6);
        expect(generations).toContain(generationAt(plan.span, frame));
        expect(Math.abs(meanOf(({ generation }) => generation - times[frame]))).toBeLessThan(0.51);
        // A world need never go back by more than the one generation that it keeps a copy for.
        expect(generations[0]).toBeGreaterThanOrEqual(earliest);
        expect(generations.at(-1)).toBeLessThanOrEqual(last);
        earliest = Math.max(first, generations.at(-1) - 1);
      }
    },
  );
  await fc.assert(property, { numRuns: 120 });
});

test("the speed eases from shot to shot, meets each on time, and rests in a pause", async () => {
  const shots = [
    [1, 0],
    [11, 2],
    [511, 4],
    [511, 5],
    [611, 7],
  ].map(([tick, time]) => ({ at: [0, 0], width: 10, tick, time }));
  const { times } = await planOf({ shots });
  expect([50, 100, 124].map((frame) => Math.round(times[frame]))).toEqual([10, 510, 510]);
  const speeds = stepsOf(times);
  expect(Math.min(...speeds)).toBeGreaterThanOrEqual(0);
  // With no easing the speed would jump by 10 generations a frame.
  expect(Math.max(...stepsOf(speeds).map(Math.abs))).toBeLessThan(1.3);
});

test("a zoom-out starts slowly, and never slows down", async () => {
  const speeds = stepsOf((await planOf({ camera: "zoom-out", ticks: 9000, duration: 4 })).times);
  expect(speeds[0]).toBeLessThan(1);
  expect(Math.min(...stepsOf(speeds))).toBeGreaterThan(-1e-6);
});

test("a ship that is followed at speed is not smeared", async () => {
  const options = { ticks: 5000, duration: 1, shots: ["at=0,0 width=20 move=-1,1/4"] };
  const { plan } = await planOf(options, "glider");
  const { parts } = blendAt(plan, 12);
  expect(parts.at(-1).generation - parts[0].generation).toBeLessThanOrEqual(5);
});

const views = fc
  .tuple(...Array(2).fill(fc.integer({ min: -1e6, max: 1e6 })), fc.integer({ min: 2, max: 1e5 }))
  .map(([x, y, width]) => ({ x, y, width, height: (width * 9) / 16 }));
const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const holds = (view, [x, y]) =>
  x >= view.x && x <= view.x + view.width && y >= view.y && y <= view.y + view.height;

test("a flight joins its ends with no jump, and one end or the other is always in view", () => {
  const property = fc.property(views, views, (from, to) => {
    const path = Array.from({ length: 401 }, (_, at) => flyBetween(from, to, at / 400));
    for (const [view, end] of [
      [path[0], from],
      [path[400], to],
    ])
      for (const key in end) expect(view[key]).toBeCloseTo(end[key], 4);
    for (const [at, view] of path.slice(1).entries()) {
      const [[x, y], [lastX, lastY]] = [view, path[at]].map(centreOf);
      expect(Math.hypot(x - lastX, y - lastY) / view.width).toBeLessThan(0.1);
      expect(Math.abs(Math.log(view.width / path[at].width))).toBeLessThan(0.1);
      expect(holds(view, centreOf(from)) || holds(view, centreOf(to))).toBe(true);
    }
    expect(path.some((view) => holds(view, centreOf(from)) && holds(view, centreOf(to)))).toBe(
      true,
    );
  });
  fc.assert(property, { numRuns: 60 });
});
