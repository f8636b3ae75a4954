// Tests the engines under each family of rules but Life's own, compared with the plain oracle.
import fc from "fast-check";
import { expect, test } from "vitest";
import { LeapingWorld } from "../../src/engine/leaping-world.ts";
import { readRuleFile } from "../../src/formats/rule-file/index.ts";
import { parseRule } from "../../src/rules/families.ts";
import { makeHistoryRule } from "../../src/rules/history.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { soup } from "../support/arbitraries.js";
import { AROUND, boxOf, CONWAY, counting, listed, nextBy, shifted } from "../support/oracle.js";
import { LAYOUTS, randomTable, treeText } from "../support/tables.js";
import { cellsOf, onGrid, stored, worldOf } from "../support/worlds.js";

const textOf = (cells) => listed(cells).join();
const ruleOf = (text) => parseRule(text).rule;
const shapeOf = (board) => ({ ...board, shape: board.wraps ? "torus" : "dead-edged" });
const universeOf = (rule, board) =>
  board ? onGrid(rule, shapeOf(board), false) : { rule, topology: PLANE };

/** `shown` turns the oracle's cells into those that the engine should have. */
function expectSameRun(rule, stateAfter, start, board, steps, shown = (cells) => cells) {
  const world = worldOf(shown(start), universeOf(rule, board));
  for (let cells = start; world.generation < steps;) {
    world.advance(world.generation + 1);
    cells = nextBy(cells, rule.range, stateAfter, board);
    const expected = shown(cells, world.generation);
    expect(textOf(cellsOf(world))).toBe(textOf(expected));
    expect([world.population(), world.bounds()]).toEqual([expected.size, boxOf(expected)]);
  }
}

const boards = (min) =>
  fc.option(
    fc.record({
      width: fc.integer({ min: min, max: 40 }),
      height: fc.integer({ min: min, max: 12 + min }),
      wraps: fc.boolean(),
    }),
    { nil: undefined, freq: 3 },
  );

/** On the plane, the soup lies across a corner where four of the engine's blocks meet. */
const soupOn = (board, seed, states) =>
  board
    ? soup(seed, board, states)
    : shifted(soup(seed, { width: 12, height: 12 }, states), -6, -6);

test.each(LAYOUTS)("a %s table with symmetry %s follows the oracle", (neighbourhood, symmetry) => {
  const property = fc.property(fc.nat(), boards(1), (seed, board) => {
    // A rule of more than four states may be looked up in another way.
    for (const states of [4, 5]) {
      const { text, next } = randomTable(seed, neighbourhood, symmetry, states);
      expectSameRun(readRuleFile(text), next, soupOn(board, seed, states), board, 3);
    }
  });
  fc.assert(property, { numRuns: 3 });
});

// Transitions are tested 32 at a time, so these tables have more than that.
test.each([
  ["Moore", "none", 33],
  ["Moore", "rotate4reflect", 100],
  ["vonNeumann", "permute", 70],
  ["hexagonal", "rotate3", 300],
])(
  "a %s table with symmetry %s and %i transitions follows the oracle",
  (around, symmetry, count) => {
    const property = fc.property(fc.nat(), (seed) => {
      const { text, next } = randomTable(seed, around, symmetry, 9, count);
      expectSameRun(readRuleFile(text), next, soupOn(undefined, seed, 9), undefined, 3);
    });
    fc.assert(property, { numRuns: 3 });
  },
);

test.each([
  ["vonNeumann", 4, 5],
  ["Moore", 8, 3],
  ["hexagonal", 8, 3],
])("a tree for a %s rule follows the oracle", (neighbourhood, neighbours, states) => {
  const { next } = randomTable(7, neighbourhood, "none", states);
  const rule = readRuleFile(treeText(next, states, neighbours));
  expect(rule.isHexagonal).toBe(neighbourhood === "hexagonal");
  for (const board of [undefined, { width: 35, height: 9, wraps: true }])
    expectSameRun(rule, next, soupOn(board, 1, states), board, 5);
});

// Up to 16 states, four neighbours index the cache directly.
test.each([16, 17])(
  "a von Neumann table of %i states follows the oracle over nine blocks",
  (states) => {
    const property = fc.property(fc.nat(), fc.boolean(), (seed, wraps) => {
      const { text, next } = randomTable(seed, "vonNeumann", "rotate4", states, 150);
      const size = { width: 67, height: 65 };
      const cells = soup(seed, size, states, 0.7);
      expectSameRun(readRuleFile(text), next, cells, wraps ? { ...size, wraps } : undefined, 4);
    });
    fc.assert(property, { numRuns: 2, examples: [[1, true]] });
  },
);

test("worlds under several tables take turns in one memory", () => {
  const layouts = [
    ["Moore", 4],
    ["Moore", 4],
    ["vonNeumann", 9],
    ["Moore", 7],
    ["Moore", 7],
  ];
  const starts = layouts.map(([around, states], seed) => () => {
    const rule = readRuleFile(randomTable(seed, around, "rotate4", states, 40).text);
    return worldOf(soup(1, { width: 50, height: 50 }, states, 0.6), universeOf(rule));
  });
  const runFor = (world, steps) => {
    for (let step = 0; step < steps; step++) world.advance(world.generation + 1);
    return textOf(cellsOf(world));
  };
  const alone = starts.map((start) => runFor(start(), 9));
  const worlds = starts.map((start) => start());
  for (let turn = 0; turn < 8; turn++) for (const world of worlds) runFor(world, 1);
  expect(worlds.map((world) => runFor(world, 1))).toEqual(alone);
});

test.each([4, 7])("a table of %i states can fill the empty space of a board", (states) => {
  const text = `@RULE Fill\n@TABLE\nn_states:${states}\nneighborhood:Moore\nsymmetries:none\n0,0,0,0,0,0,0,0,0,2\n`;
  const next = (at) => at(0, 0) || (AROUND.every((step) => at(...step) === 0) ? 2 : 0);
  const board = { width: 40, height: 9, wraps: true };
  expectSameRun(readRuleFile(text), next, soup(1, board, states, 0.02), board, 2);
});

test("WireWorld follows its own definition", () => {
  const next = (at) => {
    const heads = AROUND.filter((step) => at(...step) === 1).length;
    return [0, 2, 3, heads === 1 || heads === 2 ? 1 : 3][at(0, 0)];
  };
  const wires = [...soup(1, { width: 40, height: 40 }, 2, 0.6).keys()];
  const cells = new Map(wires.map((key, at) => [key, [1, 2][at % 23] ?? 3]));
  expectSameRun(ruleOf("WireWorld"), next, shifted(cells, -20, -20), undefined, 25);
});

test.each([3, 5, 40, 256])("a table of %i states leaps as it steps", (states) => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 70 }), (seed, generation) => {
    const rule = readRuleFile(randomTable(seed, "Moore", "rotate4", states).text);
    const cells = soup(seed, { width: 24, height: 24 }, states);
    const [leapt, stepped] = [
      new LeapingWorld(rule, stored(cells, states), 0, { x: 0, y: 0 }),
      worldOf(cells, universeOf(rule)),
    ].map((world) => {
      while (world.generation < generation) world.advance(generation);
      return textOf(cellsOf(world));
    });
    expect(leapt).toBe(stepped);
  });
  fc.assert(property, { numRuns: 5 });
});

const SIX = AROUND.filter(([dx, dy]) => dx * dy >= 0);
const countsTo = (min, max) =>
  fc.subarray(Array.from({ length: max + 1 - min }, (_, at) => min + at));

test("a hexagonal rule follows the oracle", () => {
  const rules = fc.record({
    birth: countsTo(1, 6),
    survival: countsTo(0, 6),
    states: fc.constantFrom(2, 2, 3, 6),
  });
  const property = fc.property(rules, fc.nat(), boards(1), (counts, seed, board) => {
    const { birth, survival, states } = counts;
    const rule = ruleOf(`B${birth.join("")}/S${survival.join("")}/C${states}H`);
    expectSameRun(rule, counting(SIX, counts), soupOn(board, seed, states), board, 5);
  });
  fc.assert(property, { numRuns: 40 });
});

test("o, m and p separate two hexagonal neighbours by one, two and three sixths of a turn", () => {
  // prettier-ignore
  const ring = [[0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]];
  for (const [letter, gaps] of Object.entries({ o: [1, 5], m: [2, 4], p: [3] })) {
    const next = (at) => {
      const [first, second, third] = ring.flatMap((step, place) => (at(...step) ? place : []));
      return Number(!at(0, 0) && third === undefined && gaps.includes(second - first));
    };
    expectSameRun(ruleOf(`B2${letter}/SH`), next, soupOn(undefined, 1, 2), undefined, 2);
  }
});

test("a Wolfram rule writes each row below the last", () => {
  const next = (at) => at(0, 0) | ((110 >> (4 * at(-1, -1) + 2 * at(0, -1) + at(1, -1))) & 1);
  expectSameRun(ruleOf("W110"), next, soup(1, { width: 20, height: 1 }), undefined, 12);
});

// Each neighbourhood is drawn at range 3, row by row, with the cell itself in the middle.
const NEIGHBOURHOODS = {
  M: "####### ####### ####### ###.### ####### ####### #######",
  N: "...#... ..###.. .#####. ###.### .#####. ..###.. ...#...",
  C: "..###.. .#####. ####### ###.### ####### .#####. ..###..",
  2: "...#... .#####. .#####. ###.### .#####. .#####. ...#...",
  B: ".#.#.#. #.#.#.# .#.#.#. #.#.#.# .#.#.#. #.#.#.# .#.#.#.",
  D: "#.#.#.# .#.#.#. #.#.#.# .#...#. #.#.#.# .#.#.#. #.#.#.#",
  "+": "...#... ...#... ...#... ###.### ...#... ...#... ...#...",
  X: "#.....# .#...#. ..#.#.. ....... ..#.#.. .#...#. #.....#",
  "*": "#..#..# .#.#.#. ..###.. ###.### ..###.. .#.#.#. #..#..#",
  "#": "..#.#.. ..#.#.. ####### ..#.#.. ####### ..#.#.. ..#.#..",
  H: "####... #####.. ######. ###.### .###### ..##### ...####",
  A: "#..#... .#.#... ..##... ###.### ...##.. ...#.#. ...#..#",
  3: "...#... ...#... ...#... ###.... ....#.. .....#. ......#",
};

test.each(Object.entries(NEIGHBOURHOODS))(
  "Larger than Life with N%s follows the oracle",
  (letter, drawn) => {
    const neighbours = drawn
      .split(" ")
      .flatMap((row, y) =>
        row.split("").flatMap((mark, x) => (mark === "#" ? [[x - 3, y - 3]] : [])),
      );
    const max = neighbours.length;
    const rules = fc.record({
      birth: countsTo(1, max),
      survival: countsTo(0, max),
      states: fc.constantFrom(2, 5),
    });
    const property = fc.property(rules, fc.nat(), boards(6), (counts, seed, board) => {
      const { birth, survival, states } = counts;
      const rule = ruleOf(`R3,C${states},S${survival.join()},B${birth.join()},N${letter}`);
      expectSameRun(rule, counting(neighbours, counts), soupOn(board, seed, states), board, 3);
    });
    fc.assert(property, { numRuns: 6 });
  },
);

test.each([
  ["M", () => true],
  ["N", (x, y) => Math.abs(x) + Math.abs(y) <= 40],
  ["C", (x, y) => Math.hypot(x, y) < 40.5],
])("at a long range, one cell under N%s gives birth to its neighbourhood", (letter, holds) => {
  // The seeds are far enough apart to be stepped separately. The last two lie at a sector's edge,
  // so their neighbourhoods are split between pieces.
  const seeds = [[0, 0], [1119, -161], [-70_000, 479]]; // prettier-ignore
  const world = worldOf(
    new Map(seeds.map((point) => [point.join(), 1])),
    universeOf(ruleOf(`R40,C2,S0,B1,N${letter}`)),
  );
  world.advance(1);
  const expected = new Map();
  for (let y = -40; y <= 40; y++)
    for (let x = -40; x <= 40; x++)
      for (const [left, top] of holds(x, y) ? seeds : []) expected.set(`${left + x},${top + y}`, 1);
  expect(textOf(cellsOf(world))).toBe(textOf(expected));
});

test.each(["B", "R1,C2,S"])(
  "B0 in a rule like %s gives the negative of a live background",
  (kind) => {
    const board = { width: 14, height: 9, wraps: true };
    const all = [...soup(1, board, 2, 1).keys()];
    const property = fc.property(
      countsTo(1, 8),
      countsTo(0, 8),
      fc.nat(),
      (more, survival, seed) => {
        const birth = [0, ...more];
        const text =
          kind === "B"
            ? `B${birth.join("")}/S${survival.join("")}`
            : `R1,C2,S${survival.join()},B${birth.join()}`;
        const shown = (cells, generation = 0) =>
          survival.includes(8) || generation % 2 === 1
            ? new Map(all.filter((key) => !cells.has(key)).map((key) => [key, 1]))
            : cells;
        const next = counting(AROUND, { birth, survival, states: 2 });
        expectSameRun(ruleOf(text), next, soup(seed, board), board, 4, shown);
      },
    );
    fc.assert(property, { numRuns: 20 });
  },
);

function nextMark(at) {
  const state = at(0, 0);
  const isWalledIn = state % 2 === 1 && AROUND.some((step) => at(...step) === 6);
  const isAlive = !isWalledIn && counting(AROUND, CONWAY)((dx, dy) => at(dx, dy) % 2);
  return (isAlive ? [1, 1, 1, 3, 3, 5, 6] : [0, 2, 2, 4, 4, 4, 6])[state];
}

test("LifeHistory keeps its marks, and its walls kill whether or not they are shown", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const cells = shifted(soup(seed, { width: 16, height: 16 }, 7), -8, -8);
    expectSameRun(makeHistoryRule(ruleOf("Life"), "all"), nextMark, cells, undefined, 8);

    const walls = [...cells].flatMap(([key, state]) => (state === 6 ? [...key.split(","), 6] : []));
    const alive = (some) =>
      new Map([...some].filter(([, state]) => state % 2).map(([key]) => [key, 1]));
    const walled = { ...ruleOf("Life"), walls: walls.map(Number) };
    expectSameRun(walled, nextMark, cells, undefined, 8, alive);
  });
  fc.assert(property, { numRuns: 10 });
});
