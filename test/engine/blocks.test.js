// Cells are copied into and out of a world a block at a time, though the blocks need not line up.
import fc from "fast-check";
import { expect, test } from "vitest";
import { copyToBlocks } from "../../src/cells/builder.ts";
import { emptyRaster } from "../../src/core/raster.ts";
import { startWorld } from "../../src/engine/engines.ts";
import { LeapingWorld } from "../../src/engine/leaping-world.ts";
import { cellsWithin } from "../../src/world/world.ts";
import { rules, soup } from "../support/arbitraries.js";
import { after, boxOf, listed, pointOf, ruleText, shifted } from "../support/oracle.js";
import { cellsOf, onGrid, onPlane, stored } from "../support/worlds.js";

const place = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.constantFrom(-32, 0, 32));
const point = fc.record({ x: place, y: place });
const side = fc.integer({ min: 1, max: 100 });
const boxes = fc.record({ x: place, y: place, width: side, height: side });

const STARTS = {
  plane: (universe, cells) => startWorld(universe, cells, 0, { inAnyOrder: true }),
  board: ({ rule }, cells) =>
    startWorld(onGrid(rule, { shape: "dead-edged", width: 90, height: 75 }), cells),
  tree: ({ rule }, cells) => new LeapingWorld(rule, cells, 0, { x: 5, y: -9 }),
};

function within(cells, { x, y, width, height }) {
  const holds = ([column, row]) =>
    column >= x && column < x + width && row >= y && row < y + height;
  return new Map([...cells].filter(([key]) => holds(pointOf(key))));
}

test.each(Object.keys(STARTS))(
  "the %s takes, runs and gives back any part of its cells",
  (name) => {
    const property = fc.property(
      rules(1),
      fc.nat(),
      point,
      point,
      boxes,
      (rule, seed, from, to, box) => {
        const start = shifted(
          soup(seed, { width: 70, height: 40 }, rule.states, 0.15),
          3 + (seed % 14),
          3 + (seed % 29),
        );
        const world = STARTS[name](onPlane(ruleText(rule)), stored(start, rule.states, from));
        while (world.generation < 2) world.advance(2);
        const cells = after(2, start, rule);
        expect([world.population(), world.bounds()]).toEqual([cells.size, boxOf(cells)]);
        for (const [part, wanted] of [
          [undefined, cells],
          [box, within(cells, box)],
        ]) {
          const gathered = copyToBlocks(cellsWithin(world, part), rule.states, to);
          expect(listed(cellsOf(gathered)).join()).toBe(listed(wanted).join());
          expect(JSON.stringify(gathered.bounds())).toBe(JSON.stringify(boxOf(wanted)));
        }
        const states = emptyRaster(box);
        world.paint(box, states);
        const stateAt = (at) =>
          cells.get(`${box.x + (at % box.width)},${box.y + Math.floor(at / box.width)}`) ?? 0;
        expect(states.bytes.every((state, at) => state === stateAt(at))).toBe(true);
      },
    );
    fc.assert(property, { numRuns: 25 });
  },
);

test("the population and the bounds take in every one of hundreds of blocks", () => {
  const cells = new Map(
    Array.from({ length: 300 }, (_, at) => [`${37 * at},${-33 * at}`, 1 + (at % 4)]),
  );
  const blocks = stored(cells, 5);
  expect([blocks.population, blocks.bounds()]).toEqual([300, boxOf(cells)]);
});
