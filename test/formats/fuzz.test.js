// Mutates valid files at random, and checks that each still gives a pattern or a clean error.
// For a longer run, use: npm run fuzz
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { LifeError } from "../../src/core/errors.ts";
import { encloses } from "../../src/core/geometry.ts";
import { INPUT_NAMES } from "../../src/formats/inputs.ts";
import { readRuleFile } from "../../src/formats/rule-file/index.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { soup } from "../support/arbitraries.js";
import { fixture } from "../support/command.js";
import { readPattern } from "../support/context.js";
import { DRIFT, randomTable, treeText } from "../support/tables.js";
import { worldOf } from "../support/worlds.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 4000);

const RULE_FILES = [
  DRIFT,
  randomTable(1, "hexagonal", "rotate6reflect").text,
  treeText((at) => at(0, -1), 3, 4),
];

const seeds = [
  ...["stairs", "broken", "shape", "shape-warned", "other"].flatMap((kind) =>
    readdirSync(fixture(kind)).map((name) =>
      readFileSync(fixture(`${kind}/${name}`)).subarray(0, 400),
    ),
  ),
  ...[
    "xq4_27deee6zy0w1",
    "#CXRLE Pos=-3,4\nx = 2, y = 1, rule = 2-a3/2ce/30:K8*+1,6\nApA!",
    "#r B2/S1V:T0,5\n#P 1 1\n*",
    "[M2] (life)\n#R B3/S23\n$$..*$...*$.***$\n4 1 0 0 1\n5 2 2 0 2\n6 0 3 3 0",
    "[M2]\n#R 345/2/4:T9,9\n1 0 1 2 3\n2 1 0 1 0\n3 2 2 0 0\n4 0 3 0 0\n5 4 0 0 4",
    "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 60x40\n#WRAP 1\n#L 2AC.aB$1\n#L 1A",
    "! a glider\n25k7h@!\n.O\n2.O\n3O\n",
    ...[
      "R2,C3,M1,S3..5,B4..4,NN:T9,9",
      "R3,C3,S2,5-7,B0,4,N+",
      "2m34/2o/3H",
      "MAPARYXfh/3",
      "WireWorld:K8*,6",
      "LifeHistory",
    ].map((rule) => `x = 3, y = 1, rule = ${rule}\nAB${rule === "LifeHistory" ? "F" : "A"}!`),
    ...RULE_FILES.map((text) => `x = 2, y = 1, rule = ${text.split(/\s/)[1]}\nAB!\n${text}`),
  ].map((text) => Buffer.from(text)),
  Buffer.from("P4\n# two rows\n9 2\n\xf0\x80\x0f\x00", "latin1"),
  ...[0, 2, 4, 6].map((colorType) =>
    PNG.sync.write(
      { width: 3, height: 2, data: Buffer.alloc(24, "\0\0\0\xff\x80") },
      { colorType },
    ),
  ),
];
const PIECES = [
  "99999999999",
  "8000",
  "-1",
  "1e308",
  "\n",
  "\r",
  '"',
  ",",
  ";",
  "\t",
  "$",
  "!",
  "#P ",
  "#R ",
  ":T",
  "x = ",
  "rule = ",
  "sep=",
  "\n@TABLE\n",
  "\n@TREE\n",
  "\nvar ",
  "\n#L ",
  "[",
  "]",
  "(",
  "#",
  " ",
  "\0",
  "\ufeff",
  "\x1b[2J",
];

const mutation = fc.record({
  at: fc.nat(),
  cut: fc.nat(5),
  insert: fc.oneof(
    fc.constantFrom(...PIECES).map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 3 }),
  ),
});

function mutate(seed, mutations) {
  return mutations.reduce((bytes, { at, cut, insert }) => {
    const place = at % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, place), insert, bytes.subarray(place + cut)]);
  }, seed);
}

function expectCleanError(error) {
  if (!(error instanceof LifeError)) throw error;
  expect(error.message).not.toMatch(/\p{Cc}|undefined|\bNaN:/u);
}

async function expectPatternOrCleanError(bytes, inputFormat) {
  const outcome = await readPattern(bytes, { name: "fuzz", inputFormat }).catch((error) => error);
  if (outcome instanceof Error) return expectCleanError(outcome);
  const { size, cells } = outcome;
  expect(Math.max(size.width, size.height)).toBeLessThan(2 ** 53);
  const box = { x: 0, y: 0, ...size };
  expect(encloses(box, cells.bounds() ?? box)).toBe(true);
}

test(
  "any bytes give a pattern or a clean error",
  { timeout: Math.max(180_000, 10 * RUNS) },
  async () => {
    const format = fc.option(fc.constantFrom(...INPUT_NAMES), { nil: undefined, freq: 2 });
    const property = fc.asyncProperty(
      fc.constantFrom(...seeds),
      fc.array(mutation, { maxLength: 5 }),
      format,
      (seed, mutations, inputFormat) =>
        expectPatternOrCleanError(mutate(seed, mutations), inputFormat),
    );
    await fc.assert(property, { numRuns: RUNS });
  },
);

test(
  "any rule file gives a rule that runs, or a clean error",
  { timeout: Math.max(180_000, 10 * RUNS) },
  () => {
    const files = fc.constantFrom(...RULE_FILES.map((text) => Buffer.from(text)));
    const property = fc.property(files, fc.array(mutation, { maxLength: 3 }), (seed, mutations) => {
      let rule;
      try {
        rule = readRuleFile(String(mutate(seed, mutations)));
      } catch (error) {
        return expectCleanError(error);
      }
      if (rule.fillsEmptySpace) return;
      const cells = soup(1, { width: 5, height: 5 }, rule.states);
      const world = worldOf(cells, { rule, topology: PLANE });
      world.advance(1);
      world.forEach((_x, _y, state) => expect(state).toBeLessThan(rule.states));
    });
    fc.assert(property, { numRuns: RUNS / 4 });
  },
);

// A parser that backtracked over its input would take minutes on these, and time out.
test.each([
  " ",
  "\n",
  "\r",
  "1",
  ",",
  '"',
  '""',
  "!\n",
  "#\n",
  ".",
  "1 ",
  "a ",
  "x=",
  "~r",
  ")",
  "[",
  "[1,2]",
  '\\"',
  "#.",
  "b3",
  "\t",
])("%j repeated many times does not hang a reader", async (piece) => {
  for (const start of [
    "",
    "x = 1, y = 1, rule = ",
    "x = 1, y = 1\n",
    "r,c\n",
    "#Life 1.06\n",
    "#P ",
    "[[",
    "P1 1 1 ",
    "!\n",
    "#MCell\n#L ",
    "1k@!\n",
    "x = 1, y = 1, rule = R2,C2,S",
    `x = 1, y = 1, rule = Drift\no!\n${DRIFT.split("a,b,c,b")[0]}`,
    "x = 1, y = 1, rule = T\no!\n@RULE T\n@TREE\n",
    `x = 1, y = 1, rule = Drift\no!\n${DRIFT.split("@NAMES")[0]}`,
  ]) {
    await expectPatternOrCleanError(Buffer.from(`${start}${piece.repeat(200_000)}?`));
  }
});
