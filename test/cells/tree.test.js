import fc from "fast-check";
import { expect, test } from "vitest";
import { orientPattern } from "../../src/cells/orient.ts";
import { buildTree } from "../../src/cells/tree-build.ts";
import { soup } from "../support/arbitraries.js";
import { boxOf, listed, pointOf, shifted } from "../support/oracle.js";
import { cellsOf, stored } from "../support/worlds.js";

const near = fc.integer({ min: -70, max: 70 });
const side = fc.integer({ min: 1, max: 50 });

/** Two soups, perhaps very far apart, stored both as blocks and as a tree. */
const bothWays = fc
  .record({
    seed: fc.nat(),
    states: fc.constantFrom(2, 3, 256),
    size: fc.record({ width: side, height: side }),
    gap: fc.constantFrom(0, 100, 2 ** 40),
    anchor: fc.record({ x: near, y: near }),
  })
  .map(({ seed, states, size, gap, anchor }) => {
    const part = soup(seed, size, states, 0.15);
    const cells = new Map([...part, ...shifted(part, gap, 2 * gap)]);
    const blocks = stored(cells, states);
    const whole = { width: size.width + gap, height: size.height + 2 * gap };
    return {
      cells,
      blocks,
      tree: buildTree(blocks, states, anchor),
      rule: { states },
      size: whole,
    };
  });

test("a tree gives back its cells, their box and their rows", () => {
  const window = fc.record({ x: near, y: near, width: side, height: side });
  const property = fc.property(bothWays, window, ({ cells, blocks, tree }, box) => {
    expect(listed(cellsOf(tree)).join()).toBe(listed(cells).join());
    expect([tree.population, tree.bounds()]).toEqual([cells.size, boxOf(cells)]);
    for (const from of ["top", "bottom"])
      expect(JSON.stringify([...tree.rows(from)])).toBe(JSON.stringify([...blocks.rows(from)]));
    expect([...cells].every(([key, state]) => tree.stateAt(...pointOf(key)) === state)).toBe(true);

    const inside = [...cells].filter(([key]) => {
      const [x, y] = pointOf(key);
      return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
    });
    expect(listed(cellsOf(tree, box))).toEqual(listed(inside));
  });
  fc.assert(property, { numRuns: 60 });
});

test("a tree rotates and flips as blocks of cells do", () => {
  const turn = fc.record({
    rotate: fc.constantFrom(0, 90, 180, 270),
    flip: fc.constantFrom(undefined, "horizontal", "vertical"),
  });
  const property = fc.property(bothWays, turn, ({ blocks, tree, rule, size }, how) => {
    const [ofTree, ofBlocks] = [tree, blocks].map((cells) =>
      listed(cellsOf(orientPattern({ cells, rule, size }, how).cells)).join(),
    );
    expect(ofTree).toBe(ofBlocks);
  });
  fc.assert(property, { numRuns: 60 });
});
