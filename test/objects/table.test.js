// The objects of a running world, as --format objects lists them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../dist/lib/index.js";
import { workspace } from "../support/command.js";
import { CORPUS } from "../support/corpus.js";
import { allTicks } from "../support/library.js";
import {
  byTick,
  cellsOfCode,
  objectRows,
  phasesOf,
  SQUARE_TURNS,
  turned,
} from "../support/objects.js";
import { atOrigin, CONWAY, next } from "../support/oracle.js";
import { blocksToLevel } from "../support/patterns.js";

const namesOf = (rows) => rows.map(({ name, kind }) => name || kind).sort();
const PLANE = { grid: "none" };

test("the staircase is active, and ends as four blocks", () => {
  const space = workspace();
  space.ok("run stairs --ticks 70 --every 69 --format objects --out a.csv");
  expect(space.text("a.csv")).toBe(
    [
      "tick,code,name,kind,period,population,r_min,r_max,c_min,c_max",
      "1,,,active,,6,39,41,39,42",
      "70,xs4_33,block,still life,1,4,29,30,36,37",
      "70,xs4_33,block,still life,1,4,30,31,40,41",
      "70,xs4_33,block,still life,1,4,49,50,40,41",
      "70,xs4_33,block,still life,1,4,50,51,44,45",
      "",
    ].join("\n"),
  );
});

test("each live cell is in one row, and each object is in its box, across a torus's edges too", async () => {
  const shapesOf = new Map();
  const listShapes = (code) =>
    phasesOf(cellsOfCode(code), (cells) => next(cells, CONWAY)).phases.flatMap((phase) =>
      SQUARE_TURNS.map((turn) =>
        [...atOrigin(turned(phase, turn)).keys()].map((key) => key.split(",")),
      ),
    );
  let astride = 0;
  for (const seed of fc.sample(fc.nat(), 4)) {
    const options = { grid: "45x37", edges: "wrap", seed, ticks: 600, every: 7 };
    const rows = await objectRows("random", options);
    for (const { tick, cells } of await allTicks("random", options)) {
      const own = rows.filter((row) => row.tick === tick);
      expect(own.reduce((sum, { population }) => sum + population, 0)).toBe(cells.length);
      const alive = new Set(cells.map(({ r, c }) => `${r % 37},${c % 45}`));
      for (const { code, population, r_min, r_max, c_min, c_max } of own.filter(
        (row) => row.code,
      )) {
        if (!shapesOf.has(code)) shapesOf.set(code, listShapes(code));
        const isThere = (shape) =>
          shape.length === population &&
          shape.every(([x, y]) =>
            alive.has(`${(r_max - y + 37) % 37},${(c_min + Number(x) + 45) % 45}`),
          );
        expect(shapesOf.get(code).some(isThere), `${code} at tick ${tick}`).toBe(true);
        if (r_min < 1 || c_min < 1 || r_max > 37 || c_max > 45) astride++;
      }
    }
  }
  expect(astride).toBeGreaterThan(20);
});

test("a reaction that fills a torus has the board for its box", async () => {
  const [row] = await objectRows("random", {
    grid: "90x70",
    edges: "wrap",
    ticks: 1,
    density: 0.5,
  });
  expect(row).toMatchObject({ kind: "active", r_min: 1, r_max: 70, c_min: 1, c_max: 90 });
});

test("a tick has the same rows whichever others are shown", async () => {
  const all = await objectRows("r-pentomino", { ...PLANE, ticks: 1200 });
  const some = await objectRows("r-pentomino", { ...PLANE, from: 95, ticks: 1100, every: 43 });
  expect(some).toEqual(
    all.filter(({ tick }) => tick >= 95 && tick < 1195 && (tick - 95) % 43 === 0),
  );
  expect(namesOf(byTick(all).at(-1)).filter((name) => name === "glider")).toHaveLength(6);
});

test.each([
  "pentadecathlon",
  "queen-bee-shuttle",
  "cis-twin-bees-shuttle",
  "xq16_gcbgzvgg826frc",
  "loafer",
])("%s is one object in every phase", async (name) => {
  const { code } = await analyse(name);
  const rows = await objectRows(name, { ...PLANE, from: 1000, ticks: 100 });
  expect(rows.map((row) => row.code)).toEqual(Array(100).fill(code));
});

test("a ship that drops sparks is one object, whichever phase it starts in", async () => {
  for (const [code, period] of [
    ["xq12_fh1i0i1hfzw8sms8zxfjf", 12],
    ["xq16_gcbgzvgg826frc", 16],
  ]) {
    for (let advance = 0; advance < period; advance++) {
      const add = [{ at: [200, 300], advance, pattern: code }];
      const rows = await objectRows("block", { ...PLANE, add, ticks: period });
      expect(byTick(rows).map(namesOf)).toEqual(Array(period).fill(["block", code]));
    }
  }
});

test("a pentadecathlon counts from the tick at which it has formed", async () => {
  const { settlesAt } = await analyse("rle:10o");
  const ticks = byTick(await objectRows("rle:10o", { ...PLANE, ticks: 70 }));
  const expected = ticks.map((_, at) => [at < settlesAt ? "active" : "pentadecathlon"]);
  expect(ticks.map((rows) => [...new Set(namesOf(rows))])).toEqual(expected);
});

test("an object counts until it is disturbed, and not only while it is clear", async () => {
  const options = { ...PLANE, ticks: 30, add: ["at=-7,8 pattern=block"] };
  const together = await allTicks("glider", options);
  const alone = await allTicks("glider", { ...PLANE, ticks: 30 });
  const keysOf = ({ cells }) => cells.map(({ r, c }) => `${r},${c}`);
  const block = keysOf(together[0]).filter((key) => !keysOf(alone[0]).includes(key));
  const firstDisturbed = together.findIndex(
    (tick, at) => keysOf(tick).sort().join() !== keysOf(alone[at]).concat(block).sort().join(),
  );
  const gapAt = (at) =>
    Math.min(
      ...alone[at].cells.flatMap(({ r, c }) =>
        block
          .map((key) => key.split(","))
          .map(([row, column]) => Math.max(Math.abs(r - row), Math.abs(c - column))),
      ),
    );
  expect(gapAt(firstDisturbed - 1)).toBe(2);
  const ticks = byTick(await objectRows("glider", options)).map(namesOf);
  expect(ticks.slice(0, firstDisturbed)).toEqual(Array(firstDisturbed).fill(["block", "glider"]));
  expect(ticks[firstDisturbed]).toEqual(["active"]);
});

test("an object in several pieces counts until a glider is upon it", async () => {
  const options = { ...PLANE, ticks: 130, add: ["at=32,-22 pattern=glider"] };
  const ticks = byTick(await objectRows("queen-bee-shuttle", options)).map(namesOf);
  const whole = ticks.findIndex((names) => names.join() !== "cis-queen bee shuttle,glider");
  expect(whole).toBeGreaterThan(90);
  expect(ticks[whole]).toContain("active");
});

test("a block in a reaction does not count until it is clear", async () => {
  const ticks = byTick(await objectRows("rle:2o2bo$2obo$4bo", { ...PLANE, ticks: 2 }));
  expect(namesOf(ticks[0])).toEqual(["active"]);
});

test("a gun's gliders count, one more in each period", async () => {
  const ticks = byTick(
    await objectRows("gosper-gun", { ...PLANE, from: 61, ticks: 91, every: 30 }),
  );
  expect(ticks.map((rows) => rows.filter(({ name }) => name === "glider").length)).toEqual([
    2, 3, 4, 5,
  ]);
});

test.each(["T9,0", "T11,9+3", "K10*,12", "C14,12", "S16"])(
  "a ship is one across the edges of :%s",
  async (grid) => {
    const rows = await objectRows("lwss", { rule: `B3/S23:${grid}`, ticks: 80 });
    expect(namesOf(rows)).toEqual(Array(80).fill("lightweight spaceship"));
  },
);

test.each([
  [1024, "still life"],
  [1025, "active"],
])("on a board of side %i, what leans on a dead edge is listed as %s", async (grid, kind) => {
  const board = { grid, edges: "dead", offset: "0,20", ticks: 1 };
  const rows = await objectRows("rle:o2bo9b2o$4o9b2o", board);
  expect(rows.map((row) => row.name || row.kind)).toEqual([kind, "block"]);
});

test("ships are found 250 billion cells away", async () => {
  const rows = await objectRows("acorn", { ...PLANE, from: 1e12, ticks: 1 });
  const gliders = rows.filter(({ name }) => name === "glider");
  expect([rows.length, gliders.length]).toEqual([139, 13]);
  for (const { r_min } of gliders) expect(Math.abs(r_min) / 2.5e11).toBeCloseTo(1, 6);
});

test("a vast pattern is refused, but a close view of it is not", () => {
  const space = workspace({ "vast.mc": blocksToLevel(30) });
  const refused = space.life("run vast.mc --ticks 1 --format objects");
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("limit of 2,097,152"),
  });
  space.ok("run vast.mc --ticks 1 --shot at=0,0,width=40 --names --out a.png");
});

test.skipIf(!existsSync(CORPUS)).each([
  ["13enginecordership.rle", 96],
  ["4inarowcordership.rle", 192],
  ["p60glidershuttle.rle", 60],
])("%s, which is in many pieces, is one object", async (file, period) => {
  const path = join(CORPUS, "lifewiki", file);
  const { code, objects } = await analyse(path);
  expect(objects).toMatchObject([{ code, period, count: 1 }]);
  expect((await analyse(code)).code).toBe(code);
  const rows = await objectRows(path, { ...PLANE, ticks: 50, every: 7 });
  expect(rows.map((row) => row.code)).toEqual(Array(8).fill(code));
});
