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
      const tally = new DensityGrid(anchor, side, DensityGrid.extentCovering(view, anchor, side));
      WORLDS[kind](cells, rule, anchor).countInto(tally);

      const { box, extent: grid } = tally;
      const expected = new Float64Array(tally.counts.length);
      for (const [x, y] of [...cells.keys()].map(pointOf)) {
        const [column, row] = [Math.floor((x - box.x) / side), Math.floor((y - box.y) / side)];
        if (column >= 0 && column < grid.width && row >= 0 && row < grid.height)
          expected[row * grid.width + column]++;
      }
      expect(tally.counts.join()).toBe(expected.join());
    },
  );
  fc.assert(property, { numRuns: 40 });
});
