import fc from "fast-check";
import { expect, test } from "vitest";
import { buildTree } from "../../src/cells/tree-build.ts";
import { TreeCells } from "../../src/cells/tree-cells.ts";
import { HashLife } from "../../src/engine/hashlife.ts";
import { LeapingWorld } from "../../src/engine/leaping-world.ts";
import { Runner } from "../../src/engine/runner.ts";
import { quickestTuningOf, RELEASED_TUNING } from "../../src/engine/runner-tuning.ts";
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

function startLeaping(text, cells, nodeLimit) {
  const { rule } = onPlane(text);
  return new LeapingWorld(rule, stored(cells, rule.states), 0, ORIGIN, nodeLimit);
}

test("leaps of any length follow the oracle", () => {
  const leaps = fc.array(fc.integer({ min: 1, max: 11 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(rules(1), fc.nat(), near, near, leaps, (rule, seed, x, y, each) => {
    let cells = shifted(soup(seed, { width: 9, height: 9 }, rule.states), x, y);
    const world = startLeaping(ruleText(rule), cells);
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
  "long leaps agree with stepping in %s, however often garbage is collected",
  (text) => {
    const leaps = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 2, maxLength: 3 });
    const nodeLimits = fc.constantFrom(50, 1e6);
    const property = fc.property(fc.nat(), leaps, nodeLimits, (seed, each, nodeLimit) => {
      const cells = soup(seed, { width: 20, height: 20 }, onPlane(text).rule.states);
      const leaping = startLeaping(text, cells, nodeLimit);
      const stepped = worldOf(cells, onPlane(text));
      for (const length of each) {
        const generation = stepped.generation + length;
        expect(textOf(runTo(leaping, generation))).toBe(textOf(runTo(stepped, generation)));
      }
    });
    fc.assert(property, { numRuns: 6 });
  },
);

test("a leap gives the right cells despite many pauses and garbage collections", () => {
  const universe = onPlane("Life");
  const cells = soup(7, { width: 60, height: 60 });
  let root = buildTree(stored(cells, 2), 2, ORIGIN);
  const { store } = root;
  const hashLife = new HashLife(universe.rule, store, 500);
  let reached;
  let collections = 0;
  while (!(reached = hashLife.leap(root, 777, 40))) {
    if (!hashLife.needsCollecting) continue;
    root = hashLife.collectGarbage(root);
    collections++;
  }
  expect(collections).toBeGreaterThan(3);
  expect(textOf(new TreeCells(store, reached.root, reached.level, ORIGIN))).toBe(
    textOf(runTo(worldOf(cells, universe), 777)),
  );
});

test("a far generation is exact, and costs about the same if it is not a power of two", () => {
  const [round, odd] = [2 ** 50, 2 ** 50 + 123_456_789_012].map((generation) => {
    const world = runTo(startLeaping("Life", GLIDER), generation);
    expect(textOf(world)).toBe(listed(shifted(GLIDER, generation / 4, generation / 4)).join());
    return world.work;
  });
  expect(odd).toBeLessThan(2 * round);
});

/** Runs a pattern. Returns the engines that it used, in order, and its last world. */
function runAndListEngines(text, cells, first, last, every, tuningOf = () => RELEASED_TUNING) {
  const { rule } = onPlane(text);
  const runner = new Runner(rule, tuningOf(rule), stored(cells, rule.states), first, last + 1);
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
  const { engines, world } = runAndListEngines("Life", fleet, 0, 400_000, 4000);
  expect(engines).toEqual(["steps", "leaps"]);
  expect(textOf(world)).toBe(listed(shifted(fleet, 100_000, 100_000)).join());
});

test("by the quickest tuning a short isotropic run is only stepped, and a long one still leaps", () => {
  const cells = soup(2, { width: 300, height: 300 });
  const run = (last, tuningOf) => runAndListEngines("B2-a/S12", cells, last, last, 1, tuningOf);
  const [released, measured] = [run(1500), run(1500, quickestTuningOf)];
  expect([released.engines.at(-1), measured.engines]).toEqual(["leaps", ["steps"]]);
  expect(textOf(measured.world)).toBe(textOf(released.world));
  expect(run(100_000, quickestTuningOf).engines.at(-1)).toBe("leaps");
});

test("by the quickest tuning a small pattern leaps as readily as ever", () => {
  const { engines } = runAndListEngines("Life", GLIDER, 200_000, 200_000, 1, quickestTuningOf);
  expect(engines.at(-1)).toBe("leaps");
});

test("chaos goes back to stepping after a trial of HashLife, with the same cells", () => {
  const last = 1500;
  const cells = soup(1, { width: 200, height: 200 });
  const { engines, world } = runAndListEngines("B35/S236", cells, last, last, 1);
  expect(engines.slice(-2)).toEqual(["leaps", "steps"]);
  expect(textOf(world)).toBe(textOf(runTo(worldOf(cells, onPlane("B35/S236")), last)));
});

test.each([
  [2000, ["steps"]],
  [1e6, ["steps", "leaps"]],
])("a soup is stepped while it burns out, on the way to generation %i", (last, wanted) => {
  const { engines } = runAndListEngines(
    "Life",
    soup(2, { width: 256, height: 256 }),
    last,
    last,
    1,
  );
  expect(engines).toEqual(wanted);
});
