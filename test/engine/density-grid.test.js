import fc from "fast-check";
import { expect, test } from "vitest";
import { DensityGrid } from "../../src/cells/density-grid.ts";
import { LeapingWorld } from "../../src/engine/leaping-world.ts";
import { soup } from "../support/arbitraries.js";
import { pointOf } from "../support/oracle.js";
import { onGrid, onPlane, stored, worldOf } from "../support/worlds.js";

const SIZE = { width: 75, height: 45 };
const place = fc.integer({ min: -50, max: 70 });
const length = fc.integer({ min: 1, max: 120 });

const WORLDS = {
  plane: (cells, rule) => worldOf(cells, onPlane(rule.name)),
  torus: (cells, rule) => worldOf(cells, onGrid(rule, { shape: "torus", ...SIZE })),
  tube: (cells, rule) => worldOf(cells, onGrid(rule, { shape: "torus", ...SIZE, width: 0 })),
  quadtree: (cells, rule, anchor) => new LeapingWorld(rule, stored(cells, rule.states), 0, anchor),
};

test.each(Object.keys(WORLDS))("a %s counts its cells in squares of any side", (kind) => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom("Life", "345/2/4"),
    fc.constantFrom(1, 2, 4, 16, 32, 64, 256),
    fc.record({ x: place, y: place }),
    fc.record({ x: place, y: place, width: length, height: length }),
    (seed, text, side, anchor, view) => {
      const { rule } = onPlane(text);
      const cells = soup(seed, SIZE, rule.states, 0.1);
      const grid = new DensityGrid(anchor, side, DensityGrid.extentCovering(view, anchor, side));
      WORLDS[kind](cells, rule, anchor).countInto(grid);

      const { box, extent } = grid;
      const expected = new Float64Array(grid.counts.length);
      for (const [x, y] of [...cells.keys()].map(pointOf)) {
        const column = Math.floor((x - box.x) / side);
        const row = Math.floor((y - box.y) / side);
        if (column >= 0 && column < extent.width && row >= 0 && row < extent.height)
          expected[row * extent.width + column]++;
      }
      expect(grid.counts.join()).toBe(expected.join());
    },
  );
  fc.assert(property, { numRuns: 40 });
});
