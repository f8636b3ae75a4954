import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse, parsePattern, render } from "../../dist/lib/index.js";
import { formatSpeed } from "../../src/analysis/verdict.ts";
import { readBundledPatterns } from "../../src/io/package-files.ts";
import { soup } from "../support/arbitraries.js";
import { workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { CONWAY, fromTidy, listed, next, pointOf, toCsv } from "../support/oracle.js";
import { SWITCH_ENGINE } from "../support/patterns.js";

test.each([
  ["stairs", "settles", 1, null, 63, 16],
  ["r-pentomino", "settles", 2, null, 1103, 116],
  ["acorn", "settles", 2, null, 5206, 633],
  ["rabbits", "settles", 2, null, 17331, 1744],
  ["diehard", "dies", null, null, 130, 0],
  ["block", "still life", 1, null, 0, 4],
  ["pulsar", "oscillator", 3, null, 0, 48],
  ["glider", "spaceship", 4, [-1, 1], 0, 5],
  ["lwss", "spaceship", 4, [0, 2], 0, 9],
  ["gosper-gun", "gun", 30, null, 0, 36],
])("life info %s: %s", (name, kind, period, displacement, settlesAt, finalPopulation) => {
  const info = JSON.parse(workspace().ok(`info ${name} --json`).text);
  expect(info).toMatchObject({
    format: "rle",
    rule: "B3/S23",
    kind,
    period,
    displacement,
    settlesAt,
    finalPopulation,
  });
  expect(Object.keys(info).join()).toBe(
    "name,format,rule,width,height,population,kind,period,displacement,settlesAt,finalPopulation,code,objects",
  );
});

test("the text names the speed and draws the population", () => {
  expect(workspace().ok("info xq4_153").text).toMatch(
    /spaceship, period 4\nspeed +c\/4 diagonal.*\npopulation +[▁-█]{5}/,
  );
  expect([formatSpeed([0, 2], 5), formatSpeed([2, -1], 6), formatSpeed([3, 0], 3)]).toEqual([
    "2c/5 orthogonal",
    "(2,1)c/6 oblique",
    "c orthogonal",
  ]);
});

test.each([
  ["a row of ten", "10o!", { kind: "settles", period: 15, settlesAt: 2 }],
  [
    "a glider on its own torus",
    "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!",
    { kind: "oscillator", period: 32, rule: "B3/S23:T8,8" },
  ],
  ["two gliders side by side", "bo9bo$2bo9bo$3o7b3o!", { kind: "spaceship", period: 4 }],
  [
    "two gliders flying apart",
    "3o7bo$o10bo$bo7b3o!",
    { kind: "settles", settlesAt: 0, finalPopulation: 10, displacement: null },
  ],
  ["nothing", "x = 0, y = 0\n!", { kind: "dies", settlesAt: 0, width: 0 }],
])("%s", async (_, rle, expected) => {
  expect(await analyse(await parsePattern(rle))).toMatchObject(expected);
});

test("ships that are far apart but will meet have not settled", async () => {
  const headOn = await parsePattern("bo$2bo$3o600$602b3o$602bo$603bo!");
  expect((await analyse(headOn)).settlesAt).toBeGreaterThan(1190);
  expect((await analyse(headOn, { limit: 1000 })).kind).toBe("unknown");
});

test("a gun whose stream has a block far down its lane settles only after they meet", async () => {
  const [{ cells }] = await allTicks("gosper-gun", { ticks: 1, offset: [0, 0] });
  const pattern = fromTidy(cells);
  for (const key of ["223,200", "224,200", "223,201", "224,201"]) pattern.set(key, 1);
  const info = await analyse(await parsePattern(toCsv(pattern)));
  expect(info).toMatchObject({ kind: "gun", period: 30 });
  expect(info.settlesAt).toBeGreaterThan(700);
});

test.each([
  ["9$43b3o$46bo$45bo$43bo2bo", 219],
  ["24$8bobo$8b2o$8bo", 404],
])(
  "a gun with a gap in its stream (%s) settles at %i from any start",
  async (debris, settlesAt) => {
    const gun =
      "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
    const pattern = await parsePattern(`${gun}${debris}!`);
    for (const generation of [0, 100, settlesAt - 1, settlesAt, settlesAt + 40]) {
      const later = await render(pattern, { grid: "fit", ticks: generation + 1, format: "rle" });
      const expected = { kind: "gun", period: 30, settlesAt: Math.max(0, settlesAt - generation) };
      expect(await analyse(await parsePattern(later))).toMatchObject(expected);
    }
  },
);

test("a board or edges that are asked for are the ones analysed", async () => {
  expect(await analyse("glider", { grid: 10 })).toMatchObject({
    kind: "settles",
    rule: "B3/S23:P10,10",
    finalPopulation: 4,
  });
  expect(await analyse("glider", { grid: "fit", edges: "wrap" })).toMatchObject({
    kind: "oscillator",
    period: 32,
    rule: "B3/S23:T8,8",
  });
  expect(await allTicks("glider", { grid: "fit", edges: "wrap", ticks: "auto" })).toHaveLength(33);
});

test("past the limit the answer is unknown, and a puffer is never taken for a gun", async () => {
  expect(await analyse("r-pentomino", { limit: 1000 })).toMatchObject({
    kind: "unknown",
    period: null,
    settlesAt: null,
  });
  expect((await analyse("r-pentomino", { limit: 1300 })).settlesAt).toBe(1103);
  const switchEngine = await parsePattern(SWITCH_ENGINE);
  expect((await analyse(switchEngine, { limit: 4000 })).kind).toBe("unknown");
});

test("a costly search gives up early, unless --limit is given", () => {
  const countSearched = (line) =>
    Number(/found in ([\d,]+) gen/.exec(workspace().ok(line).text)[1].replaceAll(",", ""));
  const chaotic = "info random --grid 512 --edges wrap --rule B34/S34";
  const searched = countSearched(chaotic);
  expect(searched).toBeGreaterThan(1000);
  expect(searched).toBeLessThan(20_000);
  expect(countSearched(`${chaotic} --limit ${searched + 100}`)).toBe(searched + 100);
});

test("on a torus the settling and the period are the oracle's", async () => {
  const board = { width: 7, height: 6, wraps: true };
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const start = soup(seed, board);
    const seen = new Map();
    let cells = start;
    for (; !seen.has(listed(cells).join()); cells = next(cells, CONWAY, board))
      seen.set(listed(cells).join(), seen.size);
    const settlesAt = seen.get(listed(cells).join());
    const info = await analyse(await parsePattern(toCsv(start)), { grid: "7x6", edges: "wrap" });
    expect(info).toMatchObject({
      settlesAt,
      period: cells.size ? seen.size - settlesAt : null,
      finalPopulation: cells.size,
    });
  });
  await fc.assert(property, { numRuns: 60 });
});

test("on the plane a soup settles when every cell first repeats or flies on", async () => {
  const MOVES = [
    [0, 0],
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
    [2, 0],
    [-2, 0],
    [0, 2],
    [0, -2],
  ];
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const run = [soup(seed, { width: 6, height: 6 })];
    const info = await analyse(await parsePattern(toCsv(run[0])), { limit: 400 });
    fc.pre(info.kind !== "unknown");
    // Every period that so small a soup gives divides 420.
    while (run.length <= info.settlesAt + 420) run.push(next(run.at(-1), CONWAY));
    // Whether each cell is found 420 generations later, in place or where a ship would take it.
    const hasSettledBy = (generation) => {
      const now = run[generation];
      const later = run[generation + 420];
      const isFound = ([x, y]) =>
        MOVES.some(([dx, dy]) => later.has(`${x + 105 * dx},${y + 105 * dy}`));
      return now.size === later.size && [...now.keys()].map(pointOf).every(isFound);
    };
    expect(run[info.settlesAt].size).toBe(info.finalPopulation);
    expect(hasSettledBy(info.settlesAt)).toBe(true);
    if (info.settlesAt > 0) expect(hasSettledBy(info.settlesAt - 1)).toBe(false);
  });
  await fc.assert(property, { numRuns: 40 });
});

test.each(readBundledPatterns().filter(({ id }) => id !== "replicator"))(
  "$id is what its description says",
  async ({ id, description }) => {
    const { kind, period, displacement, settlesAt } = await analyse(id);
    const speed = `period ${period}, ${displacement && formatSpeed(displacement, period)}.`;
    const claims = {
      "still life": ["still life"],
      oscillator: ["oscillator", `period ${period}.`],
      spaceship: ["spaceship", speed],
      puffer: ["leaves", speed],
      rake: ["stream", speed],
      gun: ["gun", `period ${period}.`],
      settles: ["settle", `generation ${settlesAt} `],
      dies: [`die at generation ${settlesAt}.`],
    };
    for (const claim of claims[kind]) expect(description).toContain(claim);
  },
);

test("the replicator is two copies of itself after 12 generations", async () => {
  const [start, later] = await allTicks("replicator", { ticks: 13, every: 12 });
  const copies = [-2, 2].flatMap((by) =>
    start.cells.map(({ r, c, v }) => ({ r: r - by, c: c + by, v })),
  );
  expect(listed(fromTidy(later.cells))).toEqual(listed(fromTidy(copies)));
});

test("ships that touch and come away unharmed have settled only afterwards", async () => {
  const pattern = await parsePattern("x = 4, y = 5, rule = B3/S2-i34q\nb3o$obo$b3o$b3o$2bo!");
  for (const generation of [0, 38]) {
    const later = await render(pattern, { grid: "fit", ticks: generation + 1, format: "rle" });
    expect((await analyse(await parsePattern(later))).settlesAt).toBe(45 - generation);
  }
});
