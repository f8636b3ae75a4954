import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePattern } from "../../dist/lib/index.js";
import { soup } from "../support/arbitraries.js";
import { workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { boxOf, CONWAY, fromTidy, listed, next, pointOf, toCsv } from "../support/oracle.js";

const firstTick = async (pattern, options) =>
  (await allTicks(pattern, { ticks: 1, ...options }))[0];
const formatCells = ({ cells }) => cells.map(({ r, c }) => `${r},${c}`).join(" ");
const formatSize = ({ width, height }) => `${width}x${height}`;

test.each([
  ["r-pentomino.csv", {}, "39,40 40,39 40,40 41,40 41,41"],
  ["r-pentomino.rle", {}, "39,40 40,39 40,40 41,40 41,41"],
  ["stairs.csv", { offset: "40,40" }, "39,39 39,40 40,40 40,41 41,41 41,42"],
  ["stairs.rle", { offset: "0,0" }, "1,1 1,2 2,2 2,3 3,3 3,4"],
  ["stairs.rle", { offset: "10,20" }, "11,21 11,22 12,22 12,23 13,23 13,24"],
  ["block", { grid: 3 }, "1,1 1,2 2,1 2,2"],
  ["glider", { grid: 3, rotate: 90 }, "1,1 1,2 2,1 2,3 3,1"],
  ["glider", { grid: 3, rotate: 180 }, "1,2 2,1 3,1 3,2 3,3"],
  ["glider", { grid: 3, rotate: 270 }, "1,3 2,1 2,3 3,2 3,3"],
  ["glider", { grid: 3, flip: "horizontal" }, "1,1 1,2 1,3 2,1 3,2"],
  ["glider", { grid: 3, flip: "vertical" }, "1,2 2,3 3,1 3,2 3,3"],
])("%s with %j is placed at %s", async (name, options, positions) => {
  expect(formatCells(await firstTick(name, options))).toBe(positions);
});

test.each([
  ["x = 2, y = 1, rule = B3/S23:T6,5\n2o!", {}, "6x5", "3,3 3,4"],
  ["x = 0, y = 0, rule = B3/S23:T6,5\n2o!", {}, "6x5", "5,1 5,2"],
  ["#CXRLE Pos=1,1\nx = 2, y = 1, rule = B3/S23:P6,5\n2o!", {}, "6x5", "2,5 2,6"],
  ["x = 8, y = 1, rule = B3/S23:P6,5\no5b2o!", {}, "6x5", "5,1"],
  ["x = 2, y = 1, rule = B3/S23:T6,5\n2o!", { grid: "fit" }, "6x5", "3,3 3,4"],
  ["x = 2, y = 1, rule = B3/S23:T6,5\n2o!", { grid: 2 }, "2x2", "1,1 1,2"],
])("%j with %j has a %s board", async (rle, options, size, positions) => {
  const tick = await firstTick(await parsePattern(rle), options);
  expect([formatSize(tick), formatCells(tick)]).toEqual([size, positions]);
});

test("a pattern is never clipped", async () => {
  await expect(firstTick("gosper-gun", { grid: 20 })).rejects.toThrow(/needs a 36x9 board/);
  await expect(firstTick("stairs.csv", { offset: "0,0" })).rejects.toThrow(/off the board/);
  expect((await firstTick(await parsePattern("100o!"))).cells).toHaveLength(100);
});

test("a fitted board and open edges both give the unbounded run", async () => {
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const start = soup(seed, { width: 8, height: 8 });
    const pattern = await parsePattern(toCsv(start));
    for (const options of [{ grid: "fit" }, { grid: 12, edges: "open" }]) {
      const ticks = await allTicks(pattern, { ticks: 80, ...options });
      const onBoard = boxOf(fromTidy(ticks[0].cells));
      const inFile = boxOf(start);
      const dx = onBoard.x - inFile.x;
      const dy = onBoard.y - inFile.y;
      let cells = start;
      for (const tick of ticks) {
        const placed = [...cells.keys()]
          .map(pointOf)
          .map(([x, y]) => ({ c: x + dx, r: -y - dy, v: 1 }));
        const seen = placed.filter(
          ({ r, c }) => !options.edges || (r >= 1 && c >= 1 && r <= 12 && c <= 12),
        );
        expect(listed(fromTidy(tick.cells)).join()).toBe(listed(fromTidy(seen)).join());
        cells = next(cells, CONWAY);
      }
    }
  });
  await fc.assert(property, { numRuns: 25 });
});

test("open edges frame the R-pentomino's action and let its gliders go", async () => {
  const ticks = await allTicks("r-pentomino", { ticks: "auto", grid: "fit", edges: "open" });
  expect(ticks).toHaveLength(1106);
  expect(Math.max(ticks[0].width, ticks[0].height)).toBeLessThan(200);
  expect(ticks.at(-1).cells).toHaveLength(116 - 6 * 5);
});

test("a lone spaceship stays in a fitted window", async () => {
  expect(
    (await allTicks("lwss", { ticks: 201, grid: "fit", edges: "open" })).at(-1).cells,
  ).toHaveLength(9);
});

test.each([
  ["stairs", { ticks: "auto" }, 1, 65],
  ["diehard", { ticks: "auto" }, 1, 131],
  ["stairs", { from: 10, ticks: 5 }, 10, 14],
  ["stairs", { from: 3, ticks: 10, every: 4 }, 3, 11],
])("%s with %j shows ticks %i to %i", async (name, options, first, last) => {
  const ticks = await allTicks(name, options);
  expect([ticks[0].tick, ticks.at(-1).tick]).toEqual([first, last]);
});

test("a long way ahead is reached by skipping whole cycles", async () => {
  expect((await firstTick("pulsar", { grid: "fit", from: 99_999_998 })).cells).toHaveLength(56);
  const options = { grid: "7x9", edges: "wrap" };
  const far = await firstTick("glider", { ...options, from: 99_999_999 });
  expect(far.cells).toEqual(
    (await firstTick("glider", { ...options, from: 99_999_999 % 252 })).cells,
  );
});

test("one warning names the first tick that the default edge changes", async () => {
  const space = workspace();
  const [bounded, open] = await Promise.all(
    [{ grid: 10 }, { edges: "open" }].map((options) =>
      allTicks("glider", { ticks: 40, ...options }),
    ),
  );
  const { tick } = bounded.find(({ cells }, at) => cells.length !== open[at].cells.length);
  const warnings = space.ok("run glider --grid 10").stderr.match(/warning.*/g);
  expect(warnings).toEqual([
    expect.stringMatching(new RegExp(`tick ${tick};.*--grid fit.*--edges open`)),
  ]);
  for (const line of [
    "glider --grid 10 --edges dead",
    "glider --grid fit",
    "stairs",
    `glider --grid 10 --ticks ${tick - 1}`,
  ]) {
    expect(space.ok(`run ${line}`).stderr).not.toMatch(/warning/);
  }
});

test("B0 flashes on a board, with a warning", () => {
  const { text, stderr } = workspace().ok(
    "run block --rule B0/S --grid 6 --ticks 2 --format csv --out -",
  );
  expect([text.match(/^2,/gm).length, stderr]).toEqual([36 - 16, expect.stringMatching(/flash/)]);
});
