// Runs with no board, and far generations.
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixture, workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { after, boxOf, cellsAt, CONWAY, fromTidy, listed, toCsv } from "../support/oracle.js";
import { farGenerations, SHOWCASE } from "../support/showcase.js";

const HEADER = "tick,population,r_min,r_max,c_min,c_max";
const PENTOMINO = cellsAt("1,0", "2,0", "0,1", "1,1", "1,2");
const runStats = (space, line) =>
  space.ok(`${line} --format stats --out -`).text.trim().split("\n");

test("with no board, a table holds every cell in the file's own coordinates", () => {
  const { text, stderr } = workspace({ "r.csv": toCsv(PENTOMINO) }).ok(
    "run r.csv --grid none --from 301 --ticks 1 --format csv --out -",
  );
  const rows = text.trim().split("\n").slice(1);
  const cells = rows.map((row) => row.split(",").map(Number)).map(([, r, c, v]) => ({ r, c, v }));
  expect(listed(fromTidy(cells))).toEqual(listed(after(300, PENTOMINO, CONWAY)));
  expect(stderr).not.toContain("warning");
});

test("stats has a row for each shown tick, with no box once the cells have died", () => {
  const space = workspace({ "r.csv": toCsv(PENTOMINO), "pair.csv": "r,c\n5,7\n5,8" });
  const rows = [0, 40, 80].map((generation) => {
    const cells = after(generation, PENTOMINO, CONWAY);
    const { x, y, width, height } = boxOf(cells);
    return [generation + 1, cells.size, 1 - y - height, -y, x, x + width - 1].join();
  });
  expect(runStats(space, "run r.csv --grid none --ticks 100 --every 40")).toEqual([
    HEADER,
    ...rows,
  ]);
  expect(runStats(space, "run pair.csv --grid none --ticks 2 --offset 10,-10")).toEqual([
    HEADER,
    "1,2,15,15,-3,-2",
    "2,0,,,,",
  ]);
});

test("stats counts the cells beyond an open board too", () => {
  const [, row] = runStats(workspace(), "run glider --grid 3 --edges open --from 4001 --ticks 1");
  expect(row).toBe("4001,5,-999,-997,1001,1003");
});

test.each([
  ["--from 1e9 --ticks 1", [1e9]],
  ["--from 2^30+1 --ticks 1", [2 ** 30 + 1]],
  ["--from 2^52 --ticks 1", [2 ** 52]],
  ["--ticks 2.5e9 --every 1e9", [1, 1e9 + 1, 2e9 + 1]],
])("%s is exact", (options, ticks) => {
  const rows = runStats(workspace(), `run glider --grid none ${options}`).slice(1);
  const phases = runStats(workspace(), "run glider --grid none --ticks 4").slice(1);
  const expected = ticks.map((tick) => {
    const [, , ...edges] = phases[(tick - 1) % 4].split(",").map(Number);
    const distance = Math.floor((tick - 1) / 4);
    return [
      tick,
      5,
      ...edges.map((edge, at) => (at < 2 ? edge - distance : edge + distance)),
    ].join();
  });
  expect(rows).toEqual(expected);
});

test("a gun's population is exact at a far tick", () => {
  const populationAt = (tick) =>
    runStats(workspace(), `run gosper-gun --grid none --from ${tick} --ticks 1`)[1].split(",")[1];
  expect(Number(populationAt(3e13 + 1))).toBe(36 + 5e12);
});

test("a board that repeats skips to a far tick", async () => {
  const [near, far] = await Promise.all(
    [3, 32e12 + 3].map((from) => allTicks("glider", { grid: 8, edges: "wrap", from, ticks: 1 })),
  );
  expect(far[0].cells).toEqual(near[0].cells);
});

test("a pattern that is too large for a board needs none, in any format", () => {
  const space = workspace({
    "far.rle": "x = 1, y = 1\n2o$2o9999999999$5000000000b2o$5000000000b2o!",
    "wide.cells": `OO${".".repeat(20_000)}OO\n`.repeat(2),
  });
  expect(runStats(space, "run far.rle --ticks 2")[2]).toBe("2,8,1,10000000002,1,5000000002");
  expect(runStats(space, "run wide.cells --ticks 2")[2]).toBe("2,8,1,2,1,20004");
  space.ok("run far.rle --out again.rle");
  expect(space.text("again.rle")).toContain("2o$2o9999999999$5000000000b2o$5000000000b2o!");
  expect(space.summaries(["run", fixture("other/far-apart.csv")])[0].status).toBe("written");
});

test.each([
  ["glider --grid none --from 2^52+1", /2\^52/],
  ["glider --grid none --ticks 1e16", /2\^52/],
  ["glider --grid none --ticks 1e9", /100,000 frames[^]*--duration/],
  ["glider --grid none --from 1.5e0", /--from/],
  ["glider --grid none --edges wrap", /--grid none/],
  ["glider --grid none --camera board", /--grid none/],
  ["glider --grid none --rule B0/S8/C3", /B0/],
  ["stairs --rule Seeds --grid none --from 1e9 --ticks 1", /on course to outgrow/],
  ["random --rule B35/S236 --grid 200 --edges wrap --from 1e12", /100,000,000/],
])("%s is refused", (line, message) => {
  const space = workspace();
  const { status, stderr } = space.life(`run ${line}`);
  expect([status > 0, stderr, space.list()]).toEqual([true, expect.stringMatching(message), []]);
});

describe.skipIf(!existsSync(SHOWCASE))("the showcase of large public patterns", () => {
  test("has bgolly's populations at far generations", () => {
    const rows = farGenerations();
    expect(rows.length).toBeGreaterThan(0);
    for (const { file, path, options, generation, population } of rows) {
      const { text } = workspace().ok(["run", path, ...options.split(" ")]);
      expect(text, file).toContain(`\n${Number(generation) + 1},${population},`);
    }
  });
});
