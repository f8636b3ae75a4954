// Checks that each shortcut in the searches and in fitting gives the same result as the long way.
import { expect, test } from "vitest";
import { ActionTracker } from "../../src/analysis/action.ts";
import { WorkBudget } from "../../src/analysis/common/work-budget.ts";
import { ShipDetector } from "../../src/analysis/ships/ship.ts";
import { splitOffShips } from "../../src/analysis/ships/split.ts";
import { union } from "../../src/core/geometry.ts";
import { soup } from "../support/arbitraries.js";
import { workspace } from "../support/command.js";
import { newContext } from "../support/context.js";
import { onPlane, worldOf } from "../support/worlds.js";

test.each([1, 2, 3])("the rim of soup %i gives the same action as all its cells", (seed) => {
  const universe = onPlane("Life");
  const world = worldOf(soup(seed, { width: 120, height: 120 }), universe);
  const budget = new WorkBudget(universe, newContext().scheduler);
  const tracker = new ActionTracker(world, budget);
  const detector = new ShipDetector(budget);
  let action = world.bounds();
  while (world.generation < 800) {
    world.advance(world.generation + 1);
    tracker.sample(world, world.bounds());
    if (world.generation % 4 === 0)
      action = union(action, splitOffShips(world, detector).core.bounds());
  }
  expect(tracker.action).toEqual(action);
  expect(world.bounds().width).toBeGreaterThan(action.width);
});

test("a fitted board has the cells that its edges would give", () => {
  const space = workspace();
  const line = "run r-pentomino --ticks 300 --every 23 --format csv --out -";
  const fitted = space.ok(`${line} --grid fit`).text;
  const [, r, c] = fitted.split("\n")[1].split(",").map(Number);
  // The pentomino's first cell is at (1, 2) of its own drawing.
  const bounded = space.ok(`${line} --grid 300 --edges dead --offset ${r - 1},${c - 2}`).text;
  expect(fitted).toBe(bounded);
});
