import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePattern, render } from "../../dist/lib/index.js";
import { soup } from "../support/arbitraries.js";
import { workspace } from "../support/command.js";
import { allTicks, drawingOf } from "../support/library.js";
import { atOrigin, fromTidy, listed, shifted, toCsv } from "../support/oracle.js";
import { blocksToLevel } from "../support/patterns.js";

const GLIDER = "[M2] (a test)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n";
const NO_BOARD = { grid: "none", ticks: 1 };

/** This is a naive decoder. It lists every cell of the root, whose top left is at (0, 0). */
function decodeNaively(text) {
  const nodes = [new Map()];
  for (const line of text.match(/^[.*$\d].*/gm) ?? []) {
    const [level, ...parts] = line.split(" ").map(Number);
    const half = 2 ** (level - 1);
    const readDrawnRow = (row, y) =>
      [...row].flatMap((mark, x) => (mark === "*" ? [[`${x},${y}`, 1]] : []));
    const placeChild = (part, at) => {
      const cells = level === 1 ? new Map(part ? [["0,0", part]] : []) : nodes[part];
      return [...shifted(cells, (at & 1) * half, (at >> 1) * half)];
    };
    nodes.push(new Map(level ? parts.flatMap(placeChild) : line.split("$").flatMap(readDrawnRow)));
  }
  return nodes.at(-1);
}

test.each([
  ["plain", GLIDER],
  ["gzipped", gzipSync(GLIDER)],
  ["with CRLF endings", GLIDER.replaceAll("\n", "\r\n")],
  ["with a generation and comments", GLIDER.replace("\n", "\n#G 1200\n#C A glider.\n")],
  ["as one drawn node", "[M2]\n.*$..*$***$"],
  ["from nodes of level 1", "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4"],
])("a glider is read %s", async (_, text) => {
  expect(await drawingOf(text)).toBe(".O./..O/OOO");
});

test("states are kept, and cells have the coordinates that Golly shows", async () => {
  const pattern = await parsePattern("[M2]\n#R 345/2/4\n#N Three\n1 0 1 2 3\n2 0 0 0 1");
  expect([pattern.name, pattern.format]).toEqual(["Three", "macrocell"]);
  expect((await allTicks(pattern, NO_BOARD))[0].cells).toEqual([
    { r: -2, c: 0, v: 2 },
    { r: -2, c: 1, v: 3 },
    { r: -1, c: 1, v: 1 },
  ]);
});

test("a written file gives back its cells, both to a naive decoder and to ours", async () => {
  const property = fc.asyncProperty(
    fc.nat(),
    fc.constantFrom(2, 3, 200),
    fc.constantFrom(0, 37, 2 ** 40),
    async (seed, states, gap) => {
      const part = soup(seed, { width: 21, height: 19 }, states);
      const cells = atOrigin(new Map([...part, ...shifted(part, gap, -gap)]));
      const pattern = await parsePattern(toCsv(cells), { rule: `B3/S23/C${states}` });
      const bytes = await render(pattern, { ...NO_BOARD, format: "mc" });
      expect(listed(atOrigin(decodeNaively(Buffer.from(bytes).toString())))).toEqual(listed(cells));

      const again = await parsePattern(bytes);
      const [{ cells: read }] = await allTicks(again, NO_BOARD);
      expect([again.rule, listed(atOrigin(fromTidy(read)))]).toEqual([pattern.rule, listed(cells)]);
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

test("a run on a torus resumes from its macrocell file", () => {
  const space = workspace();
  const start = "run random --grid 21x14 --edges wrap";
  space.ok(`${start} --ticks 5 --out half.mc`);
  const ends = [`${start} --ticks 30`, "run half.mc --ticks 26"].map(
    (line) => space.ok(`${line} --format rle --out -`).text.split("\nx = ")[1],
  );
  expect(ends[0]).toContain(":T21,14");
  expect(ends[1]).toBe(ends[0]);
});

test("more cells than a number can count are measured, run and written, but not listed", () => {
  const space = workspace({ "vast.mc": blocksToLevel(40) });
  const population = 4n ** 38n * 4n;
  const side = 2 ** 40 - 2;
  expect(space.ok("info vast.mc --json").text).toContain(
    `"width":${side},"height":${side},"population":${population},`,
  );
  space.ok("run vast.mc --from 1e15 --ticks 1 --out later.mc");
  expect(space.ok("run later.mc --ticks 1 --format stats --out -").text).toContain(
    `\n1,${population},`,
  );
  for (const out of ["all.rle", "all.csv"]) {
    const { status, stderr } = space.life(`run vast.mc --ticks 1 --out ${out}`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/limit of 100,000,000/)]);
  }
  expect(space.list()).toEqual(["later.mc", "vast.mc"]);
});

test.each([
  ["[M2]\n.*$\n4 1 0 0", /a\.mc:3:1: .* is not a level and four numbers/],
  ["[M2]\n.*$\n4 1 0 0 2", /a\.mc:3:1: square 2 is used before it is given/],
  ["[M2]\n.*$\n5 1 0 0 0", /a\.mc:3:1: square 1 is not a quarter of a square of level 5/],
  ["[M2]\n.........*$", /a\.mc:2:9: this square is larger than 8x8/],
  ["[M2]\n.*o$", /a\.mc:2:3: /],
  ["[M2]\n.*$\n4 1 0 0 0\n**$", /a\.mc:4: the macrocell file is cut short/],
  ["[M2]\n#R Life\n1 0 1 2 0", /a\.mc:3.*state 2/],
  [blocksToLevel(60), /limit of 2\^53 rows or columns/],
])("a broken file is refused with its place: %#", (text, message) => {
  const { status, stderr } = workspace({ "a.mc": text }).life("run a.mc");
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
