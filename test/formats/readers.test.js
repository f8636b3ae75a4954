// Checks each reader on small texts: what it accepts, what it warns of and what it refuses.
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePattern, render } from "../../dist/lib/index.js";
import { loadSource } from "../../src/app/load-source.ts";
import { readSettings } from "../../src/app/options/settings.ts";
import { findSource } from "../../src/io/sources.ts";
import { rules, soup } from "../support/arbitraries.js";
import { newContext } from "../support/context.js";
import { allTicks, drawing, drawingOf } from "../support/library.js";
import { atOrigin, fromTidy, listed, ruleText, toCsv } from "../support/oracle.js";

const GLIDER = ".O./..O/OOO";
const ROWS = [
  [3, 2],
  [2, 3],
  [1, 1],
  [1, 2],
  [1, 3],
];
/** Writes the glider under a header. `row` is given each cell's r, c and number from 1. */
const table = (header, row) => [header, ...ROWS.map(([r, c], at) => row(r, c, at + 1))].join("\n");
const utf16be = (text) => Buffer.from(text, "utf16le").swap16();

test.each(
  Object.entries({
    "RLE with lone CRs and a Ctrl-Z": "x = 3, y = 3\rbo$2bo$3o!\r\x1a",
    "RLE without !, its rows all there": "x = 3, y = 3\nbo$2bo$3o",
    "RLE with a count before !": "x = 3, y = 3\nbo$2bo$3o2!",
    "RLE whose body line begins with x": "x = 3, y = 3\nbo$2b\nx$\nxyo!",
    "RLE with tricky comments":
      "#C wow! x = 9, rule = B1/S1\nx = 3, y = 3\nbo$2bo$3o!\nx = 1, rule = Seeds",
    "RLE with other keys": "x = 3, y = 3, rule = B3/S23, gen = 4\nbo$2bo$3o!",
    "RLE with a comment in its body": "x = 3, y = 3\nbo$\n#C halfway!\n2bo$3o!",
    "RLE joined to one line": "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "RLE under a forum post's text":
      "Look at this!\nCode: Select all\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "RLE in a Markdown fence": "```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\n",
    "RLE under a Life 1.05 line": "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
    "RLE with no-break spaces": "x\u00a0=\u00a03,\u00a0y\u00a0=\u00a03\n\u00a0bo$2bo$3o!",
    "RLE in big-endian UTF-16": utf16be("\ufeffx = 3, y = 3\nbo$2bo$3o!"),
    "RLE in UTF-16 without a byte order mark": Buffer.from("x = 3, y = 3\nbo$2bo$3o!", "utf16le"),
    "plaintext with stars and ragged rows": "!Name: G\n.*\n..*\n***",
    "plaintext that is indented": "  .O.\n  ..O\n  OOO\n",
    "Life 1.05 without its first line": "#P\n.*\n\n..*\n#P 0 2\n***",
    "Life 1.05 that claims to be 1.06": "#Life 1.06\n#P -1 -1\n.*\n..*\n***",
    "Life 1.06 with a repeated cell": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n1 1",
    "RLE in a forum's code tags": "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
    "RLE in a quoted reply": "> x = 3, y = 3\n> bo$2bo$3o!",
    "CSV of an unnamed R matrix": table('"","V1","V2"', (r, c, at) => `"${at}",${r},${c}`),
    "CSV of an unnamed pandas frame": table(",0,1", (r, c, at) => `${at - 1},${r},${c}`),
    "CSV with a generation column": table("generation,x,y\n1,9,9", (r, c) => `0,${c},${r}`),
    "a drawing from R": '"V1","V2","V3","V4"\n,1,,\n,,1,\n1,1,1,',
    apgcode: "xq4_456\n",
    "CSV from pandas": table(",row,column,alive", (r, c, at) => `${at},${r}.0,${c}.0,True`),
    "CSV from write.table": table('"r" "c"', (r, c, at) => `"${at}" ${r} ${c}`),
    "CSV read back by R, with X for row names": table("X,x,y", (r, c, at) => `${at},${c},${r}`),
    "a printed tibble": `# A tibble: 5 x 2\n${table("      r     c\n  <dbl> <dbl>", (r, c, at) => `${at}     ${r}     ${c}`)}`,
    "a whole tribble call": `g <- tibble::tribble(\n${table("~r, ~c,", (r, c) => `${r}L, ${c}L,`).slice(0, -1)}\n)`,
    "a Markdown table": table("| r | c |\n|---|---|", (r, c) => `| ${r} | ${c} |`),
    "CSV with yes and no": table("r;c;value\n3;1;no", (r, c) => `${r};${c};Yes`),
    "CSV with blank lines from Python on Windows": table("r,c", (r, c) => `${r},${c}`).replaceAll(
      "\n",
      "\r\r\n",
    ),
    "CSV from numpy": table(
      "# x y",
      (r, c) => `${c}.000000000000000000e+00 ${r}.000000000000000000e+00`,
    ),
    "CSV with a title and no header": table("My glider,", (r, c) => `${r},${c}`),
    "CSV with a line break in a note": table("r,c,note", (r, c) => `${r},${c},"a\nb"`),
    "CSV whose later ticks come first": table("tick,r,c,v\n9,7,7,1", (r, c) => `4,${r},${c},1`),
    "a drawing with tabs, a title and an empty line": "Glider\n\t1\t\t\n\n\t\t1\t\n1\t1\t1\t",
  }),
)("%s", async (_, content) => {
  expect(await drawingOf(content)).toBe(GLIDER);
});

test.each([
  ["x = 1, y = 4\no3$o!", {}, "O/././O"],
  ["O\n\nO", {}, "O/./O"],
  ["#N Gap\nO\n\nO", {}, "O/./O"],
  ["x = 4, y = 1, rule = /2/256\nAXpAyO!", {}, "O(24)(25)(255)"],
  ["x = 5, y = 1, rule = LifeHistory\nABCDE!", {}, "O.O.O"],
  ["r,c,v\n1,1,1\n1,3,0", {}, "O.."],
  ["0,1,0\n0,0,1\n1,1,1", { inputFormat: "matrix" }, GLIDER],
  ["0,1,0\n0,0,1\n1,1,1", { inputFormat: "csv" }, ".O/O."],
  ['r,c\n1,"1,000"\n1,998', {}, "O.O"],
  [
    "xp2_1y01w1x1z1",
    {},
    "O....O..O...O/............./............./............./............./O............",
  ],
])("%j reads as drawn", async (text, options, expected) => {
  expect(await drawingOf(text, options)).toBe(expected);
});

test.each([
  ["x = 3, y = 3, rule = 23/36\no!", "B36/S23"],
  ["x = 3, y = 3, rule B36/S23\no!", "B36/S23"],
  ["x = 3, y = 3, B36/S23\no!", "B36/S23"],
  ["x = 3, y = 3, gen = 5\no!", "B3/S23"],
  ["#r 23/36\nx = 1, y = 1\no!", "B36/S23"],
  ["#R 10 20\nx = 1, y = 1\no!", "B3/S23"],
  ["#Life 1.05\n#R B234\n*", "B234/S"],
  ["#r B36/S23\n#P 0 0\n*", "B36/S23"],
  ["!Rule: HighLife\nOO", "B36/S23"],
  ["x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"],
])("%j has the rule %s", async (text, rule) => {
  expect((await parsePattern(text)).rule).toBe(rule);
});

test.each([
  ["#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L .A$..A$3A", "B36/S23", GLIDER],
  ["#MCell 4.20\n#D Saved with ages\n#L .B$..C\n#L $3A", "B3/S23", GLIDER],
  ["#MCell 4.20\n#BOARD 60x40\n#WRAP 1\n#L A$1\n#L 1A", "B3/S23:T60,40", "O........../OOOOOOOOOOO"],
  ["#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#L AC.aB", "345/2/40", "O(3).(26)"],
  [
    "#MCell 4.20\n#GAME Larger than Life\n#RULE R2,C0,M1,S3..5,B4..4,NN\n#L .A$..A$3A",
    "R2,C0,M1,S3..5,B4..4,NN",
    GLIDER,
  ],
  ["! a glider\n25k7h@!\n.O\n2.O\n3O\n", "B3/S23", GLIDER],
  ["! a glider\n.O\n2.O\n3O\n", "B3/S23", GLIDER],
  ["! two rows apart\r\n2O\r\n\r\n.O2.o\r\n", "B3/S23", "OO.../...../.O..O"],
])("MCell or dblife: %j", async (text, rule, cells) => {
  expect([(await parsePattern(text)).rule, await drawingOf(text)]).toEqual([rule, cells]);
});

test.each([
  ["#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0\n#L A", /^2: MCell rule tables are not/],
  ["#MCell 4.20\n#GAME Margolus\n#L A", /^2: MCell's game "Margolus" is not/],
  ["#MCell 4.20\n#L .A$2?", /^2:8: unexpected "\?"/],
  ["! a glider\n25k7h@!\n.O\n2.Q\n3O\n", /^4:3: unexpected "Q" in the dblife/],
  ["r,c\n1,1\n1,2\n1,3,1", /^4:5: this row has 3 values/],
  ["  r c\n1 1 1\n# ℹ 9 more rows", /^3:1: the printed table is cut short/],
  [".O.\n#..\nOOO", /^2:1: unexpected "#"/],
  ["{\\rtf1 x = 3, y = 3", /rich text/],
  ["#C nothing\n#C here", /only comments/],
  ["It was 1970, and 3 people found it.\nThey were pleased.", /./],
  ["x = 3, y = 1\nABC!", /^2:2: state 2 does not exist/],
  ["x = three, y = 1\n3o!", /^1:1: x in the RLE header/],
  ["x = 3, y = 2\nbo$2", /cut short/],
  [".O.\n.Q.\nOOO", /^2:2: unexpected "Q"/],
  ["#Life 1.06\n0 0\n1 x", /^3:1: "1 x" is not a cell/],
  ["r,c\n1,1\n#N/A,2", /^3:1: r is "#N\/A"/],
  ["r,c\n1,1\n2,", /^3:3: c is missing/],
  ['r,c\n1,1\n"2,2', /^3:1: a quoted field/],
  ["1,2\n3,4,1", /^2:5: this row has 3 values/],
  ["NA,2\n3,4", /^1:1: "NA" is not a number/],
  [Buffer.from("GIF89a\0\0"), /a picture/],
  [Buffer.from([0x1f, 0x8b, 8, 0, 1]), /gzip/],
])("%j is refused", async (content, message) => {
  await expect(parsePattern(content)).rejects.toMatchObject({
    name: "LifeError",
    message: expect.stringMatching(message),
  });
});

test.each([
  ["tick,r,c,v\n1,1,1,1\n2,1,1,1", /first tick/],
  ["x = 2, y = 1, rule = LifeHistory\nAF!", /wall/],
  ["2o$2o", /cut short/],
  ["r,c,on\n1,1,1\n1,2,0", /column "on"/],
])("%j is read with a warning", async (text, warning) => {
  expect((await parsePattern(text)).warnings).toEqual([expect.stringMatching(warning)]);
});

test("the RLE and CSV that life writes read back to the same cells", async () => {
  const side = fc.integer({ min: 1, max: 75 });
  const property = fc.asyncProperty(
    rules(1),
    fc.nat(),
    side,
    side,
    fc.constantFrom(0.01, 0.5, 1),
    async (rule, seed, width, height, density) => {
      const cells = soup(seed, { width, height }, rule.states, density);
      const pattern = await parsePattern(toCsv(cells), { rule: ruleText(rule) });
      for (const format of ["rle", "csv"]) {
        const written = await render(pattern, { format, ticks: 1 });
        const back = await parsePattern(written, format === "csv" ? { rule: ruleText(rule) } : {});
        const [tick] = await allTicks(back, { ticks: 1 });
        expect(back.rule).toBe(pattern.rule);
        expect(listed(atOrigin(fromTidy(tick.cells))).join()).toBe(listed(atOrigin(cells)).join());
      }
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test("an RLE of a torus keeps its grid and its place on it", async () => {
  const options = { grid: "9x6", edges: "wrap" };
  const saved = await parsePattern(
    await render("glider", { ...options, ticks: 12, format: "rle" }),
  );
  const cellsOf = (ticks) => ticks.map(({ cells }) => cells);
  expect(cellsOf(await allTicks(saved, { ticks: 30 }))).toEqual(
    cellsOf(await allTicks("glider", { ...options, from: 12, ticks: 30 })),
  );
});

test("a soup is fixed by its seed, and fills the board at its density", async () => {
  const loadSoup = (options = {}) =>
    loadSource(findSource("random"), readSettings(options), newContext());
  expect(drawing(await loadSoup({ grid: "8x2" }))).toMatchInlineSnapshot(`"O..O..OO/O.....OO"`);
  expect(drawing(await loadSoup({ seed: 2 }))).not.toBe(drawing(await loadSoup()));
  const [{ cells, width, height }] = await allTicks("random", {
    grid: "200x100",
    density: 0.2,
    rotate: 90,
    ticks: 1,
  });
  expect([width, height]).toEqual([200, 100]);
  expect(cells.length / 20_000).toBeCloseTo(0.2, 1);
});
