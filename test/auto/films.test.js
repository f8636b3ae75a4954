// What --auto makes of each kind of pattern, seen in the GIF.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { decodeGif, inkedBoxOf } from "../support/pictures.js";
import { SHOWCASE } from "../support/showcase.js";

const SIDE = 120;
const FILES = {
  // Two gliders that meet after 150 generations, and leave a still life of seven cells.
  "synthesis.rle": "bo$2bo$3o75$79b2o$79bobo$79bo!",
  "eaten.rle":
    "bo18b2o2b2o2b2o$2bo17b2o2b2o2b2o$3o3$5b2o$5bobo$7bo$7b2o6$22bo4bo$20b2ob4ob2o$22bo4bo!",
  "torus.rle": "x = 3, y = 3, rule = B3/S23:T12,9\nbo$2bo$3o!",
  "wide-torus.rle": "x = 3, y = 3, rule = B3/S23:T300,200\n3o!",
  "huge.rle": "3o20000$20000b2o$20000b2o!",
};

function makeFilm(pattern, ...flags) {
  const space = workspace(FILES);
  const [summary] = space.summaries([
    "run",
    pattern,
    "--auto",
    "--size",
    `${SIDE}x${SIDE}`,
    "--out",
    "a.gif",
    ...flags,
  ]);
  expect(summary).toMatchObject({ status: "written", warnings: [] });
  const gif = decodeGif(space.read("a.gif"));
  expect(gif.delays.reduce((sum, delay) => sum + delay)).toBeLessThanOrEqual(2000);
  return { ...summary, ...gif, space };
}

/** How much of the picture's side the cells span. */
function measureFill(...frames) {
  const { width, height } = inkedBoxOf(frames);
  return Math.max(width, height) / SIDE;
}

function listTicks({ space, options }, pattern) {
  const animations = [{ ...options, pattern, out: "ticks.csv", format: "stats" }];
  space.write("ticks.json", JSON.stringify({ animations }));
  space.ok("batch --manifest ticks.json");
  return space.text("ticks.csv").match(/^\d+/gm).map(Number);
}

test("a still life is one frame, in the middle", () => {
  const { frames, choice } = makeFilm("eater");
  expect(choice).toMatch(/^still life; chose --ticks 1/);
  expect(frames).toHaveLength(1);
  const { x, width } = inkedBoxOf(frames);
  expect(Math.abs(x + width / 2 - SIDE / 2)).toBeLessThan(2);
  expect(measureFill(...frames)).toBeGreaterThan(0.4);
});

test.each([
  ["blinker", 2, 50, 0.35],
  ["pulsar", 3, 30, 0.65],
  ["copperhead", 10, 14, 0.55],
  ["gosper-gun", 30, 10, 0.75],
  ["blinker-puffer", 8, 20, 0.75],
  ["space-rake", 20, 10, 0.75],
])("%s is a loop of %i frames, each of %i centiseconds", (name, period, delay, fill) => {
  const { frames, delays, options } = makeFilm(name);
  expect(options.seamless).toBe(true);
  expect(delays).toEqual(Array(period).fill(delay));
  expect(measureFill(...frames)).toBeGreaterThan(fill);
});

test("a long period is one cycle, with ticks skipped evenly", () => {
  const film = makeFilm("glider", "--grid", "15x14", "--edges", "wrap");
  const ticks = listTicks(film, "glider");
  expect(film.choice).toMatch(/^oscillator, period 840;/);
  expect(ticks).toEqual(Array.from({ length: 280 }, (_, at) => 1 + 3 * at));
});

test("a synthesis goes from its gliders to its result, and pauses on both", () => {
  const { frames, delays } = makeFilm("synthesis.rle", "--no-label");
  expect(Math.min(delays[0], delays.at(-1))).toBeGreaterThanOrEqual(100);
  expect(measureFill(frames[0])).toBeGreaterThan(0.75);
  // The camera has closed in. From where it began, the result would be 5 px wide.
  expect(measureFill(frames.at(-1))).toBeGreaterThan(0.15);
});

test("a glider that is eaten beside an oscillator is shown settling, though little changes", () => {
  const film = makeFilm("eaten.rle");
  expect(film.choice).toMatch(/^settles at generation \d+, period 15; chose --ticks/);
});

test("a methuselah is followed to its end, and one that dies until it is gone", () => {
  const film = makeFilm("r-pentomino", "--no-label");
  expect(listTicks(film, "r-pentomino").at(-1)).toBeGreaterThan(1104);
  expect(measureFill(film.frames[0])).toBeGreaterThan(0.1);
  expect(measureFill(film.frames.at(-1))).toBeGreaterThan(0.7);
  const { frames } = makeFilm("diehard", "--no-label");
  expect(frames.slice(-2).map((frame) => inkedBoxOf([frame]) !== undefined)).toEqual([true, false]);
});

test("growth stays in view, while time speeds up", () => {
  const film = makeFilm("stairs", "--rule", "B3/S012345678", "--limit", "1500", "--no-label");
  const ticks = listTicks(film, "stairs");
  const middle = ticks.length >> 1;
  expect(film.choice).toMatch(/^still growing after 1,500 generations/);
  expect(ticks[middle + 1] - ticks[middle]).toBeGreaterThan(3 * (ticks[1] - ticks[0]));
  expect(measureFill(film.frames.at(-1))).toBeGreaterThan(0.75);
  expect(measureFill(film.frames.at(-1))).toBeLessThan(1);
});

test("a huge pattern is a zoom out to all of it", () => {
  const { frames, options } = makeFilm("huge.rle", "--no-label");
  expect(options.camera).toBe("zoom-out");
  expect(measureFill(frames[0])).toBeGreaterThan(0.05);
  expect(measureFill(frames.at(-1))).toBeGreaterThan(0.85);
});

test("a file's own grid is kept, and is shrunk if it must be", () => {
  expect(makeFilm("torus.rle")).toMatchObject({
    frames: { length: 144 },
    options: { seamless: true },
  });
  const { frames, options } = makeFilm("wide-torus.rle");
  expect(frames).toHaveLength(2);
  expect(options.grid).toBeUndefined();
  expect(options.shots[0].width).toBeGreaterThan(300);
});

test("a pattern that is unknown when the search ends gets its first generations", () => {
  const film = makeFilm("random", "--grid", "40", "--edges", "wrap", "--limit", "100");
  expect(film.choice).toMatch(/^no repeat in 100 generations/);
  expect(film.frames).toHaveLength(101);
});

test.each([
  ["no cells", "x = 0, y = 0\n!"],
  ["B0", "x = 3, y = 3, rule = B0123478/S01234678\nbo$2bo$3o!"],
  ["B0 on a tube", "x = 3, y = 3, rule = B0123478/S01234678:T0,9\nbo$2bo$3o!"],
  ["a grid past the limit of a board", "x = 3, y = 3, rule = B3/S23:T20000,20000\nbo$2bo$3o!"],
  ["ships that fly apart", "3o7bo$o10bo$bo7b3o!"],
  ["a rule that explodes", "x = 1, y = 1, rule = B1/S\no!"],
])("it makes a film of %s", (_, rle) => {
  const space = workspace();
  const { stdout } = space.ok("run - --auto --size 64x64 --out -", rle);
  expect(decodeGif(stdout)).toMatchObject({ width: 64, height: 64 });
});

test.skipIf(!existsSync(SHOWCASE))(
  "its search is long enough for a puffer whose sparks are slow to clear",
  () => {
    expect(makeFilm(join(SHOWCASE, "puffer2.rle"))).toMatchObject({
      frames: { length: 140 },
      options: { seamless: true },
    });
  },
);
