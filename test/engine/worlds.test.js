import fc from "fast-check";
import { expect, test } from "vitest";
import { startWorld } from "../../src/engine/engines.ts";
import { parseRule } from "../../src/rules/families.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { rules, soup } from "../support/arbitraries.js";
import { cellsAt, CONWAY, GLIDER, listed, next, ruleText, shifted } from "../support/oracle.js";
import { cellsOf, onGrid, onPlane, worldOf } from "../support/worlds.js";

function expectSameRun(world, start, rule, board, steps) {
  for (let step = 0, cells = start; step < steps; step++) {
    world.advance(world.generation + 1);
    cells = next(cells, rule, board);
    expect(listed(cellsOf(world)).join()).toBe(listed(cells).join());
    expect(world.population()).toBe(cells.size);
  }
}

test.each([1, 2, 3, 31, 32, 33, 63, 64, 65])(
  "a board %i wide follows the oracle, dead or wrapped",
  (width) => {
    const property = fc.property(
      fc.integer({ min: 1, max: 8 }),
      fc.boolean(),
      rules(0),
      fc.nat(),
      (height, wraps, rule, seed) => {
        const cells = soup(seed, { width, height }, rule.states);
        const universe = onGrid(parseRule(ruleText(rule)).rule, {
          shape: wraps ? "torus" : "dead-edged",
          width,
          height,
        });
        expectSameRun(worldOf(cells, universe), cells, rule, { width, height, wraps }, 6);
      },
    );
    fc.assert(property, {
      numRuns: 40,
      examples: [
        [1, true, CONWAY, 1],
        [1, false, CONWAY, 2],
      ],
    });
  },
);

test("the open plane follows the oracle across the corners of its blocks", () => {
  const near = fc.integer({ min: -12, max: 2 });
  const property = fc.property(
    rules(1),
    fc.nat(),
    near,
    near,
    fc.nat(3),
    (rule, seed, dx, dy, generation) => {
      const cells = shifted(soup(seed, { width: 10, height: 10 }, rule.states), dx + 32, dy);
      const world = worldOf(cells, onPlane(ruleText(rule)), generation);
      expectSameRun(world, cells, rule, undefined, rule === CONWAY ? 150 : 10);
    },
  );
  fc.assert(property, { numRuns: 50 });
});

test("a run can move from one engine to another", () => {
  const universes = [
    onPlane("345/2/4"),
    parseRule("345/2/4:P100,100"),
    parseRule("345/2/4:P0,100"),
  ];
  let cells = shifted(soup(3, { width: 10, height: 10 }, 4), 45, 45);
  let world = worldOf(cells, universes[0]);
  for (const { rule, grid } of [...universes, ...universes]) {
    const universe = grid ? onGrid(rule, grid) : { rule, topology: PLANE };
    world = startWorld(universe, world, world.generation);
    for (const end = world.generation + 5; world.generation < end;) world.advance(end);
    for (let step = 0; step < 5; step++)
      cells = next(cells, { birth: [2], survival: [3, 4, 5], states: 4 });
    expect(listed(cellsOf(world))).toEqual(listed(cells));
  }
  expect([world.generation, cells.size > 0]).toEqual([30, true]);
});

test("a rule that is spelt with letters steps as it does when spelt with counts", () => {
  const { rule } = parseRule("B3cekainyqjr/S2cekain3");
  expect(rule.isTotalistic).toBe(false);
  const board = { width: 70, height: 12, wraps: true };
  const cells = soup(5, board);
  expectSameRun(
    worldOf(cells, onGrid(rule, { shape: "torus", ...board })),
    cells,
    CONWAY,
    board,
    30,
  );
});

test("a tube grows along its open side and wraps along the other", () => {
  const { rule, grid } = parseRule("B3/S23:T0,7");
  const world = worldOf(GLIDER, onGrid(rule, grid));
  for (let step = 0; step < 28 * 40; step++) world.advance(world.generation + 1);
  expect(listed(cellsOf(world))).toEqual(listed(shifted(GLIDER, 7 * 40, 0)));
});

test("the plane's work follows the active area, not the bounding box or the ash", () => {
  const glider = [...GLIDER.keys()];
  const blinkers = Array.from({ length: 300 }, (_, at) =>
    [0, 1, 2].map((x) => `${-5000 - 40 * at + x},${-9000 + 7 * at}`),
  );
  const [alone, amongAsh] = [glider, [...glider, ...blinkers.flat()]].map((keys) => {
    const world = worldOf(cellsAt(...keys), onPlane("Life"));
    for (let step = 0; step < 4; step++) world.advance(world.generation + 1);
    const before = world.work;
    for (let step = 0; step < 1000; step++) world.advance(world.generation + 1);
    return world.work - before;
  });
  expect(amongAsh).toBe(alone);
});
