import fc from "fast-check";
import { expect, test } from "vitest";
import { buildTree } from "../../src/cells/tree-build.ts";
import { TreeCells } from "../../src/cells/tree-cells.ts";
import { HashLife } from "../../src/engine/hashlife.ts";
import { LeapingWorld } from "../../src/engine/leaping-world.ts";
import { Runner } from "../../src/engine/runner.ts";
import { rules, soup } from "../support/arbitraries.js";
import { after, boxOf, GLIDER, listed, ruleText, shifted } from "../support/oracle.js";
import { cellsOf, onPlane, stored, worldOf } from "../support/worlds.js";

const ORIGIN = { x: 0, y: 0 };
const near = fc.integer({ min: -40, max: 40 });
const textOf = (world) => listed(cellsOf(world)).join();

function runTo(world, generation) {
  while (world.generation < generation) world.advance(generation);
  return world;
}

function leapingWorld(text, cells, room) {
  const { rule } = onPlane(text);
  return new LeapingWorld(rule, stored(cells, rule.states), 0, ORIGIN, room);
}

test("leaps of any length follow the oracle", () => {
  const leaps = fc.array(fc.integer({ min: 1, max: 11 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(rules(1), fc.nat(), near, near, leaps, (rule, seed, x, y, each) => {
    let cells = shifted(soup(seed, { width: 9, height: 9 }, rule.states), x, y);
    const world = leapingWorld(ruleText(rule), cells);
    for (const length of each) {
      runTo(world, world.generation + length);
      cells = after(length, cells, rule);
      expect(textOf(world)).toBe(listed(cells).join());
      expect([world.population(), world.bounds()]).toEqual([cells.size, boxOf(cells)]);
    }
  });
  fc.assert(property, { numRuns: 60 });
});

test.each(["Life", "HighLife", "B2-a/S12", "B3/S2-i34q", "B2/S/C3", "B3/S23/C20", "B2/S013V"])(
  "long leaps agree with stepping in %s, however often the store is collected",
  (text) => {
    const leaps = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 2, maxLength: 3 });
    const property = fc.property(fc.nat(), leaps, fc.constantFrom(50, 1e6), (seed, each, room) => {
      const cells = soup(seed, { width: 20, height: 20 }, onPlane(text).rule.states);
      const [leaping, stepped] = [leapingWorld(text, cells, room), worldOf(cells, onPlane(text))];
      for (const length of each) {
        const generation = stepped.generation + length;
        expect(textOf(runTo(leaping, generation))).toBe(textOf(runTo(stepped, generation)));
      }
    });
    fc.assert(property, { numRuns: 6 });
  },
);

test("a leap that is paused and collected again and again still arrives", () => {
  const universe = onPlane("Life");
  const cells = soup(7, { width: 60, height: 60 });
  let root = buildTree(stored(cells, 2), 2, ORIGIN);
  const { store: squares } = root;
  const hashLife = new HashLife(universe.rule, squares, 500);
  let [reached, collections] = [undefined, 0];
  while (!(reached = hashLife.leap(root, 777, 40))) {
    if (!hashLife.isFull) continue;
    root = hashLife.collectGarbage(root);
    collections++;
  }
  expect(collections).toBeGreaterThan(3);
  expect(textOf(new TreeCells(squares, reached.root, reached.level, ORIGIN))).toBe(
    textOf(runTo(worldOf(cells, universe), 777)),
  );
});

test("a far generation is exact, and costs about the same if it is not a power of two", () => {
  const [round, odd] = [2 ** 50, 2 ** 50 + 123_456_789_012].map((generation) => {
    const world = runTo(leapingWorld("Life", GLIDER), generation);
    expect(textOf(world)).toBe(listed(shifted(GLIDER, generation / 4, generation / 4)).join());
    return world.work;
  });
  expect(odd).toBeLessThan(2 * round);
});

/** The engines that a run goes through, and its last world. */
function enginesOf(text, cells, first, last, every) {
  const { rule } = onPlane(text);
  const runner = new Runner(rule, stored(cells, rule.states), first, last + 1);
  const engines = [];
  for (let target = first; target <= last; target += every) {
    while (runner.world.generation < target) {
      const engine = runner.world instanceof LeapingWorld ? "leaps" : "steps";
      if (engines.at(-1) !== engine) engines.push(engine);
      runner.advance(target);
    }
    expect(runner.world.generation).toBe(target);
  }
  return { engines, world: runner.world };
}

test("a run of many gliders starts by stepping and goes on by leaps, with the same cells", () => {
  const fleet = new Map(
    Array.from({ length: 100 }, (_, at) => [...shifted(GLIDER, 64 * at, 0)]).flat(),
  );
  const { engines, world } = enginesOf("Life", fleet, 0, 400_000, 4000);
  expect(engines).toEqual(["steps", "leaps"]);
  expect(textOf(world)).toBe(listed(shifted(fleet, 100_000, 100_000)).join());
});

test("chaos is tried by leaps and then stepped, with the same cells", () => {
  const last = 1500;
  const cells = soup(1, { width: 200, height: 200 });
  const { engines, world } = enginesOf("B35/S236", cells, last, last, 1);
  expect(engines.slice(-2)).toEqual(["leaps", "steps"]);
  expect(textOf(world)).toBe(textOf(runTo(worldOf(cells, onPlane("B35/S236")), last)));
});

test.each([
  [2000, ["steps"]],
  [1e6, ["steps", "leaps"]],
])("a soup is stepped while it burns out, on the way to generation %i", (last, wanted) => {
  const { engines } = enginesOf("Life", soup(2, { width: 256, height: 256 }), last, last, 1);
  expect(engines).toEqual(wanted);
});
