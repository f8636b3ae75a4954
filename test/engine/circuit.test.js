// The circuits that 3x3 rules are compiled to, and the plane that skips what has not changed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { listGates } from "../../src/engine/circuit/gates.ts";
import { synthesise } from "../../src/engine/circuit/synthesis.ts";
import { startWorld } from "../../src/engine/engines.ts";
import { parseRule } from "../../src/rules/families.ts";
import { lettersOf } from "../../src/rules/hensel.ts";
import {
  EIGHT_NEIGHBOURS,
  FOUR_NEIGHBOURS,
  makeRule3x3,
  SELF,
  SIX_NEIGHBOURS,
  tabulate,
} from "../../src/rules/rule-3x3.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { soup } from "../support/arbitraries.js";
import { boxOf, listed, pointOf, shifted } from "../support/oracle.js";
import { cellsOf, onGrid, stored, worldOf } from "../support/worlds.js";

const ruleOf = (text) => parseRule(text).rule;
const SQUARES = Array.from({ length: 512 }, (_, square) => square);

/** Any set of counts, each with any of its letters. */
const conditions = (neighbours, max) =>
  fc
    .tuple(
      ...Array.from({ length: max + 1 }, (_, count) =>
        fc.oneof(
          fc.constant(""),
          fc.subarray(lettersOf(neighbours, count).split("")).map((some) => count + some.join("")),
        ),
      ),
    )
    .map((each) => each.join(""));
const isotropic = (neighbours, max, suffix) =>
  fc
    .tuple(conditions(neighbours, max), conditions(neighbours, max))
    .map(([birth, survival]) => ruleOf(`B${birth}/S${survival}${suffix}`));
const anyTable = (neighbours) =>
  fc.array(fc.boolean(), { minLength: 512, maxLength: 512 }).map((answers) => {
    const table = tabulate((square) => answers[square & (neighbours | SELF)]);
    return makeRule3x3({ name: "any", states: 2, table, neighbours });
  });
const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]).map((some) => some.join(""));

// All 512 squares lie side by side, three cells apart, so some lie across the edge of each word.
const cornerOf = (square) => [3 * (square % 32), 3 * Math.floor(square / 32)];
const EVERY_SQUARE = new Map(
  SQUARES.flatMap((square) => {
    const [x, y] = cornerOf(square);
    const bits = [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((bit) => (square >> bit) & 1);
    return bits.map((bit) => [`${x + (bit % 3)},${y + Math.floor(bit / 3)}`, 1]);
  }),
);

function expectWholeTable(rule) {
  const world = worldOf(EVERY_SQUARE, onGrid(rule, { shape: "dead-edged", width: 96, height: 48 }));
  world.advance(1);
  const found = SQUARES.map(cornerOf).map(([x, y]) => world.stateAt(x + 1, y + 1));
  expect(found.join("")).toBe(rule.table.join(""));
}

test.each([
  ["totalistic", fc.tuple(counts, counts).map(([b, s]) => ruleOf(`B${b}/S${s}`)), 60],
  ["isotropic", isotropic(EIGHT_NEIGHBOURS, 8, ""), 40],
  ["hexagonal", isotropic(SIX_NEIGHBOURS, 6, "H"), 30],
  ["von Neumann", anyTable(FOUR_NEIGHBOURS), 20],
  ["hexagonal MAP", anyTable(SIX_NEIGHBOURS), 8],
  ["MAP", anyTable(EIGHT_NEIGHBOURS), 8],
])("any %s rule gives its table's answer for all 512 squares", (_, rules, numRuns) => {
  fc.assert(fc.property(rules, expectWholeTable), { numRuns });
});

test.each(["B/S", "B012345678/S012345678", "B/S012345678", "B012345678/S", "B1357/S02468", "W30"])(
  "%s does too",
  (text) => expectWholeTable(ruleOf(text)),
);

test.each([
  ["B3/S23", 17],
  ["B36/S23", 20],
  ["B3/S2-i34q", 40],
  ["B3-cnqy/S23-a4itz", 50],
  ["B2/S34H", 25],
])("the circuit of %s has at most %i gates", (text, most) => {
  const gates = [...listGates(synthesise(ruleOf(text)).gate)];
  expect(gates.filter(({ kind }) => kind !== "input").length).toBeLessThanOrEqual(most);
});

/** The plainest engine that is quick enough for a long run: a byte for each cell of a large array. */
function* runPlainly(start, { table, states }, side) {
  const centre = (side / 2) * (side + 1) - 32 * (side + 1);
  let cells = new Uint8Array(side * side);
  for (const [key, state] of start)
    cells[centre + pointOf(key)[0] + side * pointOf(key)[1]] = state;
  const offsets = [-side, 0, side].flatMap((row) => [row - 1, row, row + 1]);
  const keyOf = (at) =>
    `${(at % side) - (centre % side)},${Math.floor(at / side) - Math.floor(centre / side)}`;
  for (;;) {
    const old = cells;
    cells = old.map((state, at) => {
      if (at <= side || at >= side * (side - 1) - 1) return 0;
      let square = 0;
      for (let bit = 0; bit < 9; bit++) if (old[at + offsets[bit]] === 1) square |= 1 << bit;
      if (state === 0) return table[square];
      return state === 1 && table[square] ? 1 : (state + 1) % states;
    });
    const now = cells;
    yield () => new Map([...now.keys()].filter((at) => now[at]).map((at) => [keyOf(at), now[at]]));
  }
}

// These settle into still lifes, oscillators of several periods and spaceships, so that blocks and
// rows keep falling asleep and being woken. No ship of theirs leaves the array in time.
test.each([
  "B3/S23",
  "B3678/S34678",
  "B2-a/S12",
  "B2n3/S23-q",
  "B2/S34H",
  "B34/S23/C3",
  "B3/S234/C6",
])(
  "a soup of nine blocks under %s follows the oracle as it settles, however work is counted",
  (text) => {
    const rule = ruleOf(text);
    const property = fc.property(fc.nat(), fc.nat(15), (seed, shift) => {
      const start = shifted(soup(seed, { width: 66, height: 66 }, rule.states), -shift, shift - 9);
      const worlds = [{}, { inAnyOrder: true, approximatesWork: true }].map((options) =>
        startWorld({ rule, topology: PLANE }, stored(start, rule.states), 0, options),
      );
      const oracle = runPlainly(start, rule, 260);
      for (let generation = 1; generation <= 150; generation++) {
        const read = oracle.next().value;
        for (const world of worlds) world.advance(generation);
        if (generation % 37 !== 2) continue;
        const cells = read();
        for (const world of worlds) {
          expect([world.bounds(), world.population()]).toEqual([boxOf(cells), cells.size]);
          expect(listed(cellsOf(world)).join()).toBe(listed(cells).join());
        }
        expect(worlds[1].blocksInUse).toBe(worlds[0].blocksInUse);
      }
    });
    fc.assert(property, { numRuns: 2 });
  },
);
