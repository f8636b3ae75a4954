// What `life info` says that a pattern is called and leaves, against published censuses and an
// oracle.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse, parsePattern } from "../../dist/lib/index.js";
import { soup } from "../support/arbitraries.js";
import { workspace } from "../support/command.js";
import {
  cellsOfCode,
  codeOf,
  countMostParts,
  islandsOf,
  phasesOf,
  published,
  SQUARE_TURNS,
  turned,
} from "../support/objects.js";
import { after, AROUND, CONWAY, counting, next, nextBy, toCsv } from "../support/oracle.js";

const SHUTTLE = "xp60_vtvz757zac4zzzy0vtvzy0757";
const conway = (cells) => next(cells, CONWAY);
const analyseCells = async (cells, rule, options) =>
  analyse(await parsePattern(toCsv(cells), { rule }), options);
const tally = ({ objects }) => objects.map(({ count, name }) => `${count} ${name}`);
const countAll = ({ objects }) => objects.reduce((sum, { count }) => sum + count, 0);
const idOf = (name) => name.toLowerCase().replace(/\W+/g, "");

const mapOf = (stateAfter) => {
  const bytes = Buffer.alloc(64);
  for (let square = 0; square < 512; square++) {
    const at = (dx, dy) => (square >> (4 - 3 * dy - dx)) & 1;
    bytes[square >> 3] |= stateAfter(at) << (7 - (square & 7));
  }
  return `MAP${bytes.toString("base64").slice(0, 86)}`;
};

test.each(published("censuses"))("$pattern leaves what is published", async (row) => {
  const info = await analyse(row.pattern);
  expect(tally(info).sort()).toEqual(row.objects.split("; ").sort());
  const counts = info.objects.map(({ count }) => count);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
});

test("the command says what is left, in words and as JSON", () => {
  const space = workspace();
  expect(space.ok("info stairs").text).toMatch(/^name +Staircase\nformat[^]*^leaves +4 blocks$/m);
  expect(space.ok("info acorn").text.replace(/\s+/g, " ")).toContain(
    "leaves 41 blinkers, 34 blocks, 30 beehives, 13 gliders, 8 boats, 5 loaves, 3 ships, 2 ponds, 2 barges, 1 mango ",
  );
  expect(space.summaries("info stairs")[0]).toMatchObject({
    code: null,
    objects: [{ code: "xs4_33", name: "block", kind: "still life", period: 1, count: 4 }],
  });
  const mango = space.ok("info xs8_69ic").text;
  expect(mango).toMatch(/^called +mango\ncode +xs8_69ic$/m);
  expect(mango).not.toContain("leaves");
});

test.each([
  ["diehard", []],
  ["gosper-gun", null],
  ["space-rake", null],
  ["replicator", null],
])("%s leaves %j", async (name, objects) => {
  expect(await analyse(name, { limit: 300 })).toMatchObject({ code: null, objects });
});

test("every published name has its code, in any phase and orientation, and is a pattern", async () => {
  for (const [at, { code, name }] of published("names").entries()) {
    const cells = turned(after(at % 7, cellsOfCode(code), CONWAY), SQUARE_TURNS[at % 8]);
    const info = await analyseCells(cells);
    expect(info, name).toMatchObject({ code, objects: [{ code, count: 1 }] });
    expect(idOf(info.objects[0].name)).toContain(idOf(name).replace("figure8", "figureeight"));
    expect((await analyse(name)).code, name).toBe(code);
  }
});

test("life list objects gives names that run takes, after files and bundled names", () => {
  const space = workspace({ mango: "x = 2, y = 2\n2o$2o!" });
  const lines = space.ok("list objects").text.trim().split("\n");
  expect(lines.length).toBeGreaterThan(published("names").length);
  expect(lines).toContainEqual(
    expect.stringMatching(/^long-boat +Long boat: still life of 7 cells, xs7_25ac$/),
  );
  expect(space.summaries("run long-boat --auto")[0]).toMatchObject({ output: "long-boat.gif" });
  expect(space.summaries("info long-boat")[0]).toMatchObject({
    name: "Long boat",
    code: "xs7_25ac",
  });
  expect(space.summaries("info mango")[0].code).toBe("xs4_33");
  expect(space.summaries("info eater")[0].name).toBe("Eater 1");
  expect(space.life("run shillelag").stderr).toContain("Did you mean shillelagh?");
});

test("every bundled pattern of Conway's Life is known by its cells, however it lies", () => {
  const space = workspace();
  const ids = space.ok("list patterns").text.match(/^\S+/gm);
  const tables = space.shell(
    `for id in ${ids.join(" ")}; do life run $id --rotate 90 --grid none --ticks 1 --format rle --out - -q | grep -v "^#N" | life info - --limit 50; done`,
  ).text;
  const inLife = tables.split(/^(?=name)/m).filter((table) => /^rule +B3\/S23$/m.test(table));
  expect(inLife.length).toBeGreaterThan(25);
  for (const table of inLife) expect(table).toMatch(/^called +[^_]+$/m);
  // The file's own name is not said again.
  expect(space.ok("info galaxy").text).not.toMatch(/^called/m);
});

describe("separation", () => {
  test.each([
    ["a traffic light", "rle:2b3o2$o5bo$o5bo$o5bo2$2b3o", ["4 blinker"]],
    ["a bi-block", "rle:2ob2o$2ob2o", ["2 block"]],
    ["a block beside a pulsar's spark", "rle:2o3b3o$2o", ["1 block", "1 blinker"]],
    ["a pulsar", "pulsar", ["1 pulsar"]],
    ["a ship-tie", "rle:2o$obo$b2o$3b2o$3bobo$4b2o", ["1 ship-tie"]],
    ["an aircraft carrier", "rle:2o$o2bo$2b2o", ["1 aircraft carrier"]],
    ["two gliders in a line", "rle:bo$2bo$3o2$5bo$6bo$4b3o", ["2 glider"]],
    [
      "two ships nose to tail",
      "rle:o2bo3bo2bo$4bo6bo$o3bo2bo3bo$b4o3b4o",
      ["2 lightweight spaceship"],
    ],
    ["a Schick engine", "xq12_fh1i0i1hfzw8sms8zxfjf", ["1 xq12_fh1i0i1hfzw8sms8zxfjf"]],
    ["a Coe ship", "xq16_gcbgzvgg826frc", ["1 xq16_gcbgzvgg826frc"]],
  ])("of %s", async (_, source, objects) => {
    expect(tally(await analyse(source))).toEqual(objects);
  });

  test("a pattern of several objects has a code of its own", async () => {
    expect(await analyse("rle:2ob2o$2ob2o")).toMatchObject({ code: "xs8_rr" });
  });

  test("a still life is split into as many parts as trying every way finds", async () => {
    const squareOf = (at) => AROUND.reduce((square, step) => 2 * square + at(...step), 0);
    const merges = [];
    for (let seed = 1; merges.length < 400; seed++) {
      const cells = soup(seed, { width: 7, height: 5 }, 2, 0.3);
      const islands = islandsOf(cells).length;
      if (islands < 4 || islands > 7) continue;
      // The rule is made for the soup: nothing dies, and births are random, but for those it would
      // have.
      const births = soup(seed, { width: 256, height: 1 }, 2, 0.25);
      nextBy(cells, 1, (at) => at(0, 0) || births.delete(`${squareOf(at)},0`));
      const stateAfter = (at) =>
        at(0, 0) || Number(births.has(`${squareOf(at)},0`) && squareOf(at) > 0);
      const most = countMostParts(cells, (part) => nextBy(part, 1, stateAfter));
      expect(countAll(await analyseCells(cells, mapOf(stateAfter))), `seed ${seed}`).toBe(most);
      merges.push(islands - most);
    }
    expect(new Set(merges).size).toBeGreaterThan(4);
  });
});

describe("under other rules", () => {
  const HEXAGON = AROUND.filter(([dx, dy]) => dx * dy >= 0);
  const sixth = ([a, b, c, d]) => [a - c, b - d, a, b];
  const HEXAGON_TURNS = [
    [1, 0, 0, 1],
    [0, 1, 1, 0],
  ].flatMap((turn) => Array.from({ length: 6 }, () => (turn = sixth(turn))));
  const rule = (birth, survival) => ({ birth, survival, states: 2 });
  const CROSS = AROUND.filter(([dx, dy]) => dx * dy === 0);
  /** Life, but a cell dies if those above it and above to its right are both alive. */
  const lopsided = (at) =>
    counting(AROUND, CONWAY)(at) & Number(!(at(0, 0) && at(1, -1) && at(0, -1)));

  test.each([
    ["B3/S23", counting(AROUND, CONWAY), SQUARE_TURNS],
    ["B36/S125", counting(AROUND, rule([3, 6], [1, 2, 5])), SQUARE_TURNS],
    ["B2/S34H", counting(HEXAGON, rule([2], [3, 4])), HEXAGON_TURNS],
    ["B3/S123V", counting(CROSS, rule([3], [1, 2, 3])), SQUARE_TURNS],
    ["R1,C2,S1-2,B3", counting(AROUND, rule([3], [1, 2])), SQUARE_TURNS],
    [mapOf(lopsided), lopsided, [[1, 0, 0, 1]]],
  ])(
    "in %s each code is canonical, and is the object that it is said to be",
    async (name, stateAfter, turns) => {
      const step = (cells) => nextBy(cells, 1, stateAfter);
      const seen = new Map();
      for (const seed of fc.sample(fc.nat(), 25)) {
        const info = await analyseCells(soup(seed, { width: 14, height: 14 }), name, {
          limit: 3000,
        });
        for (const object of info.objects ?? []) seen.set(object.code, object);
      }
      expect(seen.size).toBeGreaterThan(2);
      for (const { code, name: called, period } of seen.values()) {
        expect(codeOf(cellsOfCode(code), step, turns)).toBe(code);
        expect(phasesOf(cellsOfCode(code), step).phases).toHaveLength(period);
        if (name !== "B3/S23") expect(called).toBe(code);
      }
    },
  );

  test.each(["B01356/S012345", "B017/S01", "B012/S0146"])(
    "under %s a code is of an even generation, and so can be run",
    async (name) => {
      const codes = new Set();
      for (let seed = 1; seed <= 20; seed++) {
        const info = await analyse("random", { rule: name, grid: 8, seed, limit: 300 });
        for (const { code } of info.objects ?? []) codes.add(code);
      }
      expect(codes.size).toBeGreaterThan(0);
      for (const code of codes) expect(await analyse(code, { rule: name })).toMatchObject({ code });
    },
  );

  test.each([
    ["brain-ship", "has 3 states"],
    ["bug", "has a range of 10"],
  ])("for %s it says why there are none", (name, why) => {
    const space = workspace();
    expect(space.ok(`info ${name}`).text).toMatch(
      new RegExp(`^leaves +not counted: .*${why}$`, "m"),
    );
    expect(space.summaries(`info ${name}`)[0]).toMatchObject({ code: null, objects: null });
    for (const option of [
      "--names",
      "--shade objects",
      "--format objects",
      "--shot follow=0,0,width=9",
    ]) {
      expect(space.life(`run ${name} ${option}`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(why),
      });
      expect(space.list()).toEqual([]);
    }
  });
});

describe("on a grid", () => {
  test("an object across a torus's corner is one, and a ship that goes round is a ship", async () => {
    const corners = "x = 12, y = 10, rule = B3/S23:T12,10\no10bo9$o10bo!";
    expect(await analyse(await parsePattern(corners))).toMatchObject({ code: "xs4_33" });
    for (const name of ["glider", "copperhead", "xq12_fh1i0i1hfzw8sms8zxfjf"]) {
      const info = await analyse(name, { grid: "60x45", edges: "wrap" });
      expect(info.objects).toMatchObject([{ kind: "spaceship", count: 1 }]);
    }
  });

  test("a glider that shuttles between two oscillators is part of one object, on a torus too", async () => {
    for (const board of [{}, { grid: "24x45", edges: "wrap" }]) {
      for (let advance = 0; advance < 60; advance += 12) {
        const add = [{ at: [0, 0], advance, pattern: SHUTTLE }];
        expect((await analyse("empty", { ...board, add })).objects).toMatchObject([
          { code: SHUTTLE, count: 1 },
        ]);
      }
    }
  });

  test("what would be a blinker on the plane is not one on a torus of its own width", () => {
    const space = workspace({ "a.rle": "x = 3, y = 1, rule = B3/S23:T3,4\n3o!" });
    expect(space.ok("info a.rle").text).not.toContain("blinker");
    expect(space.ok("run a.rle --ticks 4 --format objects --out -").text).not.toContain("blinker");
  });

  test("the ash of a torus has as many cells as its objects", async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const info = await analyse("random", { grid: "31x24", edges: "wrap", seed });
      const range = (pick) =>
        info.objects.reduce((sum, { code, count }) => {
          return (
            sum +
            count * pick(...phasesOf(cellsOfCode(code), conway).phases.map(({ size }) => size))
          );
        }, 0);
      expect(info.finalPopulation).toBeGreaterThanOrEqual(range(Math.min));
      expect(info.finalPopulation).toBeLessThanOrEqual(range(Math.max));
    }
  });

  test.each([
    ["leans on a dead edge", "x = 4, y = 2, rule = B3/S23:P4,2\n4o$o2bo!"],
    ["reaches right round a torus", "x = 6, y = 4, rule = B3/S23:T6,4\n6o2$6o!"],
  ])("what %s has no code", (_, text) => {
    const space = workspace({ "a.rle": text });
    const object = { code: null, name: null, kind: "still life", count: 1 };
    expect(space.summaries("info a.rle")[0]).toMatchObject({ code: null, objects: [object] });
    expect(space.ok("info a.rle").text).toContain("1 still life with no code");
    expect(space.ok("run a.rle --ticks 1 --format objects --out -").text).toMatch(
      /\n1,,,still life,1,[^\n]*\n$/,
    );
  });
});

test("over 2,000 soups, the shares of the ash are Catagolue's", async () => {
  const counts = new Map();
  for (let seed = 1; seed <= 2000; seed++) {
    const { objects } = await analyse("random", { grid: 16, density: 0.5, seed });
    for (const { code, count } of objects ?? []) counts.set(code, (counts.get(code) ?? 0) + count);
  }
  const total = [...counts.values()].reduce((a, b) => a + b);
  for (const { code, percent } of published("soup-shares")) {
    const expected = (total * percent) / 100;
    // Blinkers and beehives come in fours, so their counts vary more than a square root would say.
    expect(Math.abs(counts.get(code) - expected), code).toBeLessThan(4 * Math.sqrt(expected));
  }
});
