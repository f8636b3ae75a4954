import { expect, test } from "vitest";
import { abbreviate, buildPopulationAxis, buildTickAxis } from "../../src/render/figures/axes.ts";
import { workspace } from "../support/command.js";
import { compared, cropOf, gif, png } from "../support/drawn.js";
import { cellsAt, CONWAY, next } from "../support/oracle.js";
import { GREEN } from "../support/pictures.js";

const AXIS = "#949494";
const R_PENTOMINO = cellsAt("1,0", "2,0", "0,1", "1,1", "1,2");
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

/**
 * Finds the cursor's column, and how high its dot is above the axis. The chart is in the last 110
 * rows.
 */
function findCursor(frame, left = 0, right = frame.width) {
  const xs = range(left, right);
  const ys = range(frame.height - 110, frame.height);
  const maxBy = (places, count) => places.reduce((a, b) => (count(b) > count(a) ? b : a));
  const x = maxBy(xs, (each) => ys.filter((y) => frame.at(each, y) === AXIS).length);
  const base = maxBy(ys, (y) => xs.filter((each) => frame.at(each, y) === AXIS).length);
  // Ahead of the cursor the curve is pale, so what is green there is the dot.
  const dot = ys.filter((y) => frame.at(x + 1, y) === GREEN);
  return { x, height: base - (dot[0] + dot.at(-1)) / 2 };
}

function countPopulations(cells, rule, count) {
  const worlds = [cells];
  while (worlds.length < count) worlds.push(next(worlds.at(-1), rule));
  return worlds.map(({ size }) => size);
}

/** Expects each place to be within 1.5 pixels of the line through those of the extreme values. */
function expectLinear(places, values) {
  const low = Math.min(...values);
  const high = Math.max(...values);
  const [from, to] = [low, high].map((value) => places[values.indexOf(value)]);
  expect(to - from).toBeGreaterThan(20);
  for (const [at, value] of values.entries())
    expect(Math.abs(places[at] - from - ((to - from) * (value - low)) / (high - low))).toBeLessThan(
      1.5,
    );
}

test.each(["--grid 6 --edges open", "--camera follow"])(
  "with %s the cursor moves with the tick, at the height of the whole world's population",
  (view) => {
    const { frames } = gif(`r-pentomino --ticks 70 --every 3 --chart population ${view}`);
    const cursors = frames.map((frame) => findCursor(frame));
    const populations = countPopulations(R_PENTOMINO, CONWAY, 70).filter((_, at) => at % 3 === 0);
    expectLinear(
      cursors.map(({ x }) => x),
      [...frames.keys()],
    );
    expectLinear([0, ...cursors.map(({ height }) => height)], [0, ...populations]);
  },
);

test("growth turns the scale logarithmic", () => {
  const rule = { birth: [3], survival: range(0, 9), states: 2 };
  const line = "r-pentomino --rule B3/S012345678 --grid none --ticks 101 --every 10";
  const heights = gif(`${line} --chart population`).frames.map((frame) => findCursor(frame).height);
  const populations = countPopulations(R_PENTOMINO, rule, 101).filter((_, at) => at % 10 === 0);
  expectLinear(heights, populations.map(Math.log));
});

test("a comparison's charts have one scale", () => {
  const [frame] = compared("block pulsar --ticks 1 --chart population").frames;
  const middle = frame.width >> 1;
  const heights = [findCursor(frame, 0, middle), findCursor(frame, middle)].map(
    ({ height }) => height,
  );
  expectLinear([0, ...heights], [0, 4, 48]);
});

test("the chart is added under the board, unless the size is exact", () => {
  const plain = png("stairs");
  const charted = png("stairs --chart population");
  const board = { width: 480, height: 441 };
  expect(cropOf(charted, board)).toEqual(cropOf(plain, board));
  expect(charted.height).toBeGreaterThan(550);
  const exact = png("stairs --chart population --legend --size 640x360");
  expect(exact).toMatchObject({ width: 640, height: 360 });
});

test("a still of a far generation has the curve that led to it", () => {
  const picture = png("gosper-gun --grid none --ticks 1e9 --chart population");
  expect(findCursor(picture).x).toBeGreaterThan(460);
  expect(picture.coloursIn(200, picture.height - 100, 210)).toContain(GREEN);
});

test("a size with no room for the chart is refused", () => {
  const { status, stderr } = workspace().life("run glider --chart population --size 60x200");
  expect([status, stderr]).toEqual([2, expect.stringContaining("no room left for a chart")]);
});

test.each([
  [[6, 86, 16], "0 50 100"],
  [[0, 0], "0 1"],
  [[2000, 1, 0], "0 500 1,000 1,500 2,000"],
  [[36, 7e4], "10 100 1k 10k 100k"],
  [[5, 1e20], "1 100k 10B 1e15 1e20"],
])("populations %j get the numbers %s", (curve, texts) => {
  expect(
    buildPopulationAxis([curve], 4)
      .notches.map(({ text }) => text)
      .join(" "),
  ).toBe(texts);
});

test("ticks get round numbers that can be told apart", () => {
  const textsOf = (first, last) => buildTickAxis(first, last, 3).notches.map(({ text }) => text);
  expect(textsOf(1, 70)).toEqual(["1", "50"]);
  expect(textsOf(1, 1e9)).toEqual(["1", "500M", "1B"]);
  expect(textsOf(1e6, 1e6 + 10)).toEqual(["1,000,000", "1,000,005", "1,000,010"]);
  expect([999, 1500, 999_999].map(abbreviate)).toEqual(["999", "1.5k", "1M"]);
});

test("the number above the chart is the population at the frame's tick", () => {
  const { frames } = gif("r-pentomino --ticks 12 --no-lines --chart population");
  const populations = countPopulations(R_PENTOMINO, CONWAY, 12);
  const numbers = frames.map((frame) => {
    const xs = range(frame.width - 60, frame.width);
    const ys = range(frame.height - 150, frame.height);
    const isBlank = (y) => xs.every((x) => frame.at(x, y) === frame.at(0, frame.height - 1));
    const top = ys.find((y) => !isBlank(y) && isBlank(y - 1));
    const height = ys.find((y) => y > top && isBlank(y)) - top;
    return cropOf(frame, { x: xs[0], y: top, width: xs.length, height }).join();
  });
  // Two frames have the same digits there exactly when they have the same population.
  const firstOfEach = (values) => values.map((value) => values.indexOf(value));
  expect(firstOfEach(numbers)).toEqual(firstOfEach(populations));
  expect(new Set(populations).size).toBeLessThan(12);
});
