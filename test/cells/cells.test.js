import fc from "fast-check";
import { expect, test } from "vitest";
import { BlockCells } from "../../src/cells/block-cells.ts";
import { CellsBuilder } from "../../src/cells/builder.ts";

const near = (centre) => fc.integer({ min: -70, max: 70 }).map((by) => centre + by);

/** Runs that may overlap. A row's runs share a state, so that they never contradict each other. */
const scattered = fc
  .tuple(fc.constantFrom(2, 3, 256), fc.constantFrom(0, -(2 ** 31), 2 ** 50))
  .chain(([states, centre]) =>
    fc.record({
      states: fc.constant(states),
      origin: fc.record({ x: near(centre), y: near(-centre) }),
      runs: fc.array(fc.tuple(near(centre), near(-centre), fc.integer({ min: 1, max: 70 }))),
    }),
  );

function listCells(cells) {
  const list = [];
  cells.forEach((x, y, state) => list.push([x, y, state]));
  return list;
}

test("cells come back in reading order, as rows of longest runs, wherever they lie", () => {
  const property = fc.property(scattered, ({ states, origin, runs }) => {
    const builder = new CellsBuilder(states);
    const oracle = new Map();
    for (const [left, y, length] of runs) {
      const state = 1 + (Math.abs(y) % (states - 1));
      builder.add(left, y, length, state);
      for (let x = left; x < left + length; x++)
        oracle.set(`${x},${y}`, [x - origin.x, y - origin.y, state]);
      expect(builder.stateAt(left + length - 1, y)).toBe(state);
    }
    const expected = [...oracle.values()].sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const cells = new BlockCells(structuredClone(builder.build(() => origin).stored));
    expect(listCells(cells).join(" ")).toBe(expected.join(" "));
    expect(cells.population).toBe(expected.length);

    const rows = [...cells.rows("top")];
    const fromRows = rows.flatMap(({ y, runs: inRow }) =>
      inRow.flatMap(({ x, length, state }) =>
        Array.from({ length }, (_, at) => [x + at, y, state]),
      ),
    );
    expect(fromRows.join(" ")).toBe(expected.join(" "));
    expect([...cells.rows("bottom")]).toEqual(rows.toReversed());
    const starts = [...oracle.values()].filter(
      ([x, y]) => !oracle.has(`${x + origin.x - 1},${y + origin.y}`),
    );
    expect(rows.flatMap((row) => row.runs)).toHaveLength(starts.length);

    const [xs, ys] = [0, 1].map((axis) => expected.map((cell) => cell[axis]));
    const x = Math.min(...xs);
    const y = Math.min(...ys);
    const box = { x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y };
    expect(JSON.stringify(cells.bounds())).toBe(runs.length > 0 ? JSON.stringify(box) : undefined);
  });
  fc.assert(property);
});

test("the space between cells takes no memory", () => {
  const countWords = (distance) => {
    const builder = new CellsBuilder(2);
    builder.add(0, 0, 2, 1);
    builder.add(distance, distance, 2, 1);
    return builder.build().stored.words.length;
  };
  expect(countWords(1e12)).toBe(countWords(64));
});
