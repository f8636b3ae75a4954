// Seeded mutation fuzzing. For a longer run: npm run fuzz
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { LifeError } from "../../src/core/errors.ts";
import { encloses } from "../../src/core/geometry.ts";
import { readPattern } from "../../src/formats/read.ts";
import { INPUT_NAMES } from "../../src/formats/inputs.ts";
import { fixture } from "../support/command.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 4000);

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

function mutated(seed, mutations) {
  return mutations.reduce((bytes, { at, cut, insert }) => {
    const place = at % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, place), insert, bytes.subarray(place + cut)]);
  }, seed);
}

async function expectPatternOrCleanError(bytes, inputFormat) {
  const outcome = await readPattern(bytes, { name: "fuzz", inputFormat }).catch((error) => error);
  if (outcome instanceof Error) {
    if (!(outcome instanceof LifeError)) throw outcome;
    expect(outcome.message).not.toMatch(/\p{Cc}|undefined|\bNaN:/u);
    return;
  }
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
        expectPatternOrCleanError(mutated(seed, mutations), inputFormat),
    );
    await fc.assert(property, { numRuns: RUNS });
  },
);

// A parser that went back over its input would take minutes on these, and meet the hang guard.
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
])("a long run of %j ends", async (piece) => {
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
  ]) {
    await expectPatternOrCleanError(Buffer.from(`${start}${piece.repeat(200_000)}?`));
  }
});
