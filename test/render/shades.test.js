import { describe, expect, test } from "vitest";
import { ColourTable } from "../../src/render/colours/palette.ts";
import { THEMES } from "../../src/render/colours/themes.ts";
import { chunksOfPng } from "../support/animations.js";
import { workspace } from "../support/command.js";
import { cropOf, gif, png } from "../support/drawn.js";
import { labOf, minDifference } from "../support/eyes.js";
import { allTicks } from "../support/library.js";
import { CONWAY, next, pointOf } from "../support/oracle.js";
import { GREEN, WHITE } from "../support/pictures.js";

const { born: BORN, died: DIED, ages: AGE_STOPS } = THEMES.tidy;
const YOUNG = AGE_STOPS[0];
const OLD = AGE_STOPS.at(-1);
const BARE = "--margin 0 --no-label --no-lines";
const SIDE = 24;
const SOUP = `random --seed 5 --grid ${SIDE} --edges wrap`;

/** Returns a block's colour at the first age of each age group. */
function ageColours(options = "--theme tidy") {
  const { frames } = gif(`block --grid 2 --cell 1 --ticks 32 --shade age ${BARE} ${options}`);
  return [1, 2, 4, 8, 16, 32].map((age) => frames[age - 1].at(0, 0));
}

/** Runs the soup with the oracle, and returns its cells in each generation from the start. */
async function runSoup(length, rule = CONWAY) {
  const [{ cells }] = await allTicks("random", { seed: 5, grid: SIDE, edges: "wrap", ticks: 1 });
  const worlds = [new Map(cells.map(({ r, c }) => [`${c - 1},${SIDE - r}`, 1]))];
  while (worlds.length < length)
    worlds.push(next(worlds.at(-1), rule, { width: SIDE, height: SIDE, wraps: true }));
  return worlds;
}

/** `colourOf` takes a cell's states, from the shown generation back to the start. */
function expectShaded(frames, worlds, first, every, colourOf) {
  const keys = Array.from({ length: SIDE * SIDE }, (_, at) => `${at % SIDE},${(at / SIDE) | 0}`);
  for (const [at, frame] of frames.entries()) {
    const past = worlds.slice(0, first + at * every + 1).reverse();
    const wanted = keys.map((key) => colourOf(past.map((world) => world.get(key) ?? 0)));
    expect(keys.map((key) => frame.at(...pointOf(key)))).toEqual(wanted);
  }
}

describe.each([
  [1, 1],
  [30, 7],
  [3, 40],
])("from tick %i, every %i", (from, every) => {
  const line = `${SOUP} --from ${from} --every ${every} --ticks ${5 * every} --cell 1 ${BARE}`;

  test("--shade change tells born, survived and died", async () => {
    const worlds = await runSoup(from + 5 * every);
    expectShaded(gif(`${line} --shade change`).frames, worlds, from - 1, every, ([is, was = is]) =>
      is ? (was ? GREEN : BORN) : was ? DIED : WHITE,
    );
  });

  test("--shade age goes by the ticks that a cell has been alive in a row", async () => {
    const worlds = await runSoup(from + 5 * every);
    const colours = ageColours();
    expectShaded(gif(`${line} --shade age`).frames, worlds, from - 1, every, (states) => {
      const age = [...states, 0].indexOf(0);
      return age === 0 ? WHITE : colours[Math.min(5, Math.floor(Math.log2(age)))];
    });
  });
});

test("under a Generations rule, the first dying state is the one that just died", async () => {
  const worlds = await runSoup(6, { birth: [2], survival: [3, 4], states: 3 });
  const { frames } = gif(`${SOUP} --rule B2/S34/C3 --ticks 6 --shade change --cell 1 ${BARE}`);
  expectShaded(frames, worlds, 0, 1, ([is, was = is]) => [WHITE, was ? GREEN : BORN, DIED][is]);
});

test.each(["age", "change"])("a camera that arrives shows the %s that it missed", (shade) => {
  const line = `random --grid 90 --edges wrap --ticks 60 --size 105x105 --shade ${shade} ${BARE}`;
  const end = ["--shot", "at=70,70 width=21"];
  const moved = gif(line, "--shot", "at=15,15 width=21", ...end);
  const stationary = gif(line, ...end);
  const middles = ({ frames }) =>
    Array.from({ length: 21 * 21 }, (_, at) =>
      frames.at(-1).at(5 * (at % 21) + 2, 5 * ((at / 21) | 0) + 2),
    );
  expect(middles(moved)).toEqual(middles(stationary));
  expect(new Set(middles(stationary)).size).toBeGreaterThan(3);
});

test("from afar, ash is old and action is young", () => {
  const space = workspace({ "far.rle": "2o1001b2o$2o1000b2o$1003bo!" });
  const picture = png(`${space.path("far.rle")} --grid none --ticks 41 --shade age ${BARE}`);
  const tints = (left, right) =>
    [...picture.coloursIn(left, 0, right)].filter((colour) => colour !== WHITE);
  const isBluish = (colour) => labOf(colour)[2] < 0;
  expect(tints(0, 240).map(isBluish)).toContain(true);
  expect(tints(0, 240).map(isBluish)).not.toContain(false);
  expect(tints(240, 480).map(isBluish)).toContain(false);
});

describe.each([
  ...Object.keys(THEMES).map((name) => `--theme ${name}`),
  "--alive crimson",
  "--alive gold --dead navy",
])("to normal and colour-blind eyes, with %s", (options) => {
  const isTheme = options.startsWith("--theme");

  test("born, survived, died and dead differ", () => {
    const line = `blinker --ticks 2 --grid 3 --cell 1 --shade change ${BARE} ${options}`;
    const colours = [...png(line).coloursIn()];
    expect(colours).toHaveLength(4);
    for (const [at, colour] of colours.entries())
      for (const other of colours.slice(0, at))
        expect(minDifference(colour, other)).toBeGreaterThan(isTheme ? 15 : 10);
  });

  test("ages go one way in lightness, and none is like a dead cell", () => {
    const colours = ageColours(options);
    const dead = png(`block --grid 4 --cell 1 ${BARE} ${options}`).at(0, 0);
    const steps = colours.slice(1).map((colour, at) => labOf(colour)[0] - labOf(colours[at])[0]);
    expect(new Set(steps.map(Math.sign)).size).toBe(1);
    for (const [at, colour] of colours.entries()) {
      expect(minDifference(colour, dead)).toBeGreaterThan(20);
      if (at > 0) expect(minDifference(colour, colours[at - 1])).toBeGreaterThan(isTheme ? 9 : 4);
    }
  });
});

test.each([
  ["--no-shade", [GREEN]],
  ["--shade change", [BORN, GREEN, DIED]],
  ["--shade age", [YOUNG, OLD]],
])("--legend with %s has the colours in order, under an unchanged board", (shade, colours) => {
  const line = `glider --grid 20 --ticks 3 --cell 20 --margin 0 --no-label ${shade}`;
  const plain = png(line);
  const named = png(`${line} --legend`);
  expect(cropOf(named, plain)).toEqual(cropOf(plain, plain));
  const row = cropOf(named, { y: plain.height + 14, width: named.width, height: 1 })[0].split(",");
  expect([...new Set(row)].filter((colour) => colours.includes(colour))).toEqual(colours);
});

test.each(["board", "follow"])("the fullest palette fits, with the camera %s", (camera) => {
  const line = `random --rule B2/S34/C256 --grid 30 --ticks 9 --trail 1000 --camera ${camera}`;
  const more = "--shade age --legend --chart population --theme ember --format png --out -";
  const { PLTE } = Object.fromEntries(chunksOfPng(workspace().ok(`run ${line} ${more}`).stdout));
  expect(PLTE.length / 3).toBeGreaterThan(30);
  expect(PLTE.length / 3).toBeLessThanOrEqual(256);
});

test("a full palette gives the nearest colour, but never the transparent one", () => {
  const greys = Array.from({ length: 256 }, (_, level) => [level, level, level]);
  const table = new ColourTable(greys, 0);
  expect([table.add([90, 100, 110]), table.add([0, 0, 0])]).toEqual([100, 1]);
  expect(table.colours).toHaveLength(256);
});
