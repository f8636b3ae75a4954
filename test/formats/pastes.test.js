// Reads patterns as people paste them into posts and chats, and files from public reports.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { fixture, workspace } from "../support/command.js";
import { readPattern } from "../support/context.js";
import { drawing } from "../support/library.js";

const GLIDER = ".O./..O/OOO";
const CELLS = "bo$2bo$3o!";
const RLE = `x = 3, y = 3, rule = B36/S23\n${CELLS}`;
const TABLE = "@RULE Ember\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
const RULE = `${TABLE}var a={0,1,2}\n1,0,0,0,0,2\n2,a,0,0,0,0`;
const SEED = "x = 2, y = 1, rule = Ember\nAB!";
const parseCsvRows = (csv) => Papa.parse(csv.trim()).data.slice(1);
const quoteAsReply = (text) => text.replace(/^/gm, "> ");

test.each(parseCsvRows(readFileSync(fixture("reported/expected.csv"), "utf8")))(
  "%s %s runs under %s",
  (file, options, rule, populations) => {
    const given = [fixture(`reported/${file}`), ...(options.match(/\S+/g) ?? [])];
    const space = workspace();
    space.ok(["run", ...given, ..."--grid none --ticks 4 --format stats --out a.csv".split(" ")]);
    expect(parseCsvRows(space.text("a.csv")).map((row) => row[1])).toEqual(populations.split(" "));
    expect(space.summaries(["info", ...given])[0].rule).toBe(rule);
  },
);

test.each(
  Object.entries({
    "code tags within a line": `Look: [code]${RLE}[/code] nice!`,
    "capital tags with a language": `Wow!\n[CODE=rle]\n${RLE}\n[/CODE]\nBye`,
    "a forum's code box": `Re: ships, by Ann\nCode: Select all\n\n${RLE}\nTop`,
    "a fence after another": `Run:\n\`\`\`sh\nlife run a.rle\n\`\`\`\non\n\`\`\`rle\n${RLE}\n\`\`\`\n`,
    "a chat's fence": `found it \`\`\`${RLE}\`\`\` neat`,
    "HTML tags": `<p>See</p><pre class="rle"><code>${RLE}</code></pre>`,
    "a viewer's text area": `<div class="viewer"><textarea>${RLE}</textarea></div>`,
    "a quoted reply": `Ann wrote:\n${quoteAsReply(quoteAsReply(`[code]\n${RLE}\n[/code]`))}\nThanks`,
    "LV:Viewer": `The ship {{LV:Viewer|${RLE}\n#C [[ THUMBNAIL ]]}} is {{period|4}}.`,
    "LV:Viewer with no !": `{{LV:Viewer|${RLE.slice(0, -1)} [[ ZOOM 8 ]]}}`,
    "EmbedViewer with a caption first": `{{EmbedViewer\n|caption = A {{c|4}} ship\n|rle = ${RLE}\n|style = a}}`,
    "comments that mention tags": `#C Put it in [code] and <pre>\n${RLE}`,
    "Windows line ends": `Hi\n[code]\n${RLE}\n[/code]\nBye`.replaceAll("\n", "\r\n"),
  }),
)("a pattern in %s is read with no warning", async (_, text) => {
  const pattern = await readPattern(text);
  expect([drawing(pattern), pattern.rule.name, pattern.warnings]).toEqual([GLIDER, "B36/S23", []]);
});

test.each([
  [`Here it is: ${RLE}`, "B36/S23", 1],
  [`Put it at x = 5, y = 7 and watch.\n\nRLE: ${RLE.replace("\n", " ")}`, "B36/S23", 3],
  [`${"Some words.\n".repeat(300)}${RLE}`, "B36/S23", 301],
  [`WOW\n2019\n${RLE}`, "B36/S23", 3],
  [`Try ${CELLS} in Golly`, "B3/S23", 1],
  [`Hello!\nThe glider (\`${CELLS}\`) moves.`, "B3/S23", 2],
  ["Rule: B36/S23\nA glider:\nbo$2b\no$3o!", "B36/S23", 3],
  ["A glider:\n[M2] (golly 4.2)\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1", "B36/S23", 2],
  ["A glider:\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2", "B3/S23", 2],
])("words before the pattern are skipped with a warning: %#", async (text, rule, line) => {
  const pattern = await readPattern(text);
  expect([drawing(pattern), pattern.rule.name]).toEqual([GLIDER, rule]);
  expect(pattern.warnings).toEqual([expect.stringMatching(`^skipped the text .*line ${line}\\b`)]);
});

test.each([
  `Try:\n[code]${RULE}[/code] with [code]${SEED}[/code]`,
  `[code]${SEED}[/code] under [code]${RULE}\n[/code]\nEnjoy it.`,
  `${RULE}\n\nHere is a seed, with 2 cells:\n\n${SEED}\nTop`,
  `${RULE}\n@COLORS\n1 255 0 0\n#N Seed\n${SEED}`,
  `${SEED}\nand its rule:\n${RULE}\n\nEnjoy it, all of you.\n3 posts`,
  `${SEED}\n${RULE.replace("2,a,0,0,0,0", "2 a 0 0 0 0")}\na fine rule, I think`,
  `My rule: ${RULE}\nand a seed: ${SEED}`,
  `${RULE}\n\n[M2]\n#R Ember\n1 1 2 0 0`,
  `\`\`\`\n${RULE}\n${SEED}\n\`\`\``,
  `${TABLE.replace("\n", `\nIt kills this:\n${RLE}\n`)}1,0,0,0,0,2\n2,0,0,0,0,0\n${SEED}`,
  `[code]${RULE.replaceAll("Ember", "Other")}\n1,0,0,0,1,1[/code][code]${RULE}[/code][code]${SEED}[/code]`,
  `[code]${RULE}[/code] needs no header: [code]AB![/code]`,
  quoteAsReply(`Code: Select all\n${RULE}\nCode: Select all\n${SEED}`),
])("a post with a rule and its pattern is read: %#", async (text) => {
  const { rule, ...pattern } = await readPattern(text);
  expect([drawing(pattern), rule.name, rule.transitions.outputs.length]).toEqual([
    "O(2)",
    "Ember",
    2,
  ]);
  expect(rule.source).toMatch(/^@RULE Ember\n[^]*\d$/);
});

test.each([
  [`[code]${RLE}[/code]\nor\n[code]x = 1, y = 1\no![/code]`, /only the first pattern.*line 4/],
  [`[code]${RULE}[/code][code]${RLE}[/code]`, /rule Ember on line 1 is not used; --rule Ember/],
  [`${RLE}\n#C [[ ZOOM 4\n#C PASTE 3o! 10 0 ]]`, /script on line 3 .*PASTE/],
  [`#C [[\n#C RANDOMIZE ]]\n${RLE}`, /script on line 1 .*RANDOMIZE/],
  ["[M2]\n.*$\n.*$..*$***$\n4 1 0 0 0\n4 2 0 0 0", /left out 1 square/],
])("whatever is skipped gets a warning: %#", async (text, warning) => {
  const pattern = await readPattern(text);
  expect([drawing(pattern), pattern.warnings]).toEqual([GLIDER, [expect.stringMatching(warning)]]);
});

test("a script that only chooses a view gets no warning", async () => {
  const script = '#C [[ PASTEMODE OR LABEL 0 0 4 "a PASTE here" ]]';
  expect((await readPattern(`${RLE}\n${script}`)).warnings).toEqual([]);
});

test.each([
  ["Look:\n\nsee [code]x = 3, y = 3\nbo$2b?o![/code]", /a\.txt:4:6: unexpected "\?"/],
  ["Look: [code]x = 1, y = 1, rule = B9/S\no![/code]", /a\.txt:1:34: rule "B9\/S"/],
  ["bo$2b?o$\n3o$o!", /a\.txt:1:6: unexpected "\?"/],
  [`${SEED}\nIts rule:\n${RULE}\n1,0,z,0,0,2\nTop`, /a\.txt:12: "z" is not a state/],
  [`My rule:\n[code]${RULE}[/code]`, /a\.txt:2:1: this is a rule table, not a pattern/],
  ["{{EmbedViewer\n|pname = glider\n}}", /holds no cells of its own/],
  ["A = [0 1 0 0\n0 0 1; 1 1 1 0]", /a\.txt:2: this row .* 3 entries, and the first has 4/],
])("an error in a paste has its place in the file: %#", (text, message) => {
  const { status, stderr } = workspace({ "a.txt": text }).life("info a.txt");
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test.each([
  "[0 1 0; 0 0 1; 1 1 1]",
  "% The glider [1970]\nA = [0,1,0;0,0,1;1,1,1];",
  "glider = Bool[0 1 0\n              0 0 1\n              1 1 1]",
  "g = logical([ ...\n 0 1 0; % its head\n 0 0 ...\n 1;\n 1 1 1;\n]);\nspy(g)",
  "[false true false; false false true; true true true]",
  "X = zeros(10); X(2:4,2:4) = [0 1 0; 0 0 1; 1 1 1];",
  "x = [0 1 0; 0 0 1; 1 1 1]",
  "cells = [3 2; 2 3; 1 1; 1 2; 1 3]",
  "3×3 Matrix{Int64}:\n 0  1  0\n 0  0  1\n 1  1  1",
  "In MATLAB:\n```matlab\nA = [0 1 0; 0 0 1; 1 1 1];\n```\nThen plot it.",
  "{{EmbedViewer|apgcode=xq4_456}}",
  "A drawing:\n[code]\n.O.\n..O\nOOO\n[/code]\nIt glides.",
])("%j is a glider", async (text) => {
  const pattern = await readPattern(text);
  expect([drawing(pattern), pattern.warnings]).toEqual([GLIDER, []]);
});

test.each([
  ["A = [1 1 1];", "OOO"],
  ["[1 0 1 1]", "O.OO"],
  ["A = [1; 1; 1]", "O/O/O"],
])("the matrix %s is the drawing %s", async (text, cells) => {
  expect(drawing(await readPattern(text))).toBe(cells);
});

test.each([
  ["#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L A", "WireWorld"],
  ["#MCell 4.20\n#GAME Life\n#RULE 23/36\n#GOLLY WireWorld\n#L A", "B36/S23"],
  ["[M2]\n#RB36/S23\n*$", "B36/S23"],
  ["#rB36/S23\no!", "B36/S23"],
  ["#Life 1.05\n#R23/36\n*", "B36/S23"],
  ["#Really a cell\no!", "B3/S23"],
  ["x = 1, y = 1, rule = xWireWorld\nA!", "WireWorld"],
])("the rule of %j is %s", async (text, name) => {
  expect((await readPattern(text)).rule.name).toBe(name);
});

test.each(["\x1b", "\x01", "\x7f", "\f"])("UTF-8 with the byte %j stays UTF-8", async (control) => {
  expect((await readPattern(Buffer.from(`#N Café\n#C ${control}\n${RLE}`))).name).toBe("Café");
});

const WHITE_GLIDER = ["10111", "11011", "00011", "11111"];
const png = new PNG({ width: 5, height: 4 });
png.data = Buffer.from(
  WHITE_GLIDER.join("").replace(/./g, (bit) => (bit === "1" ? "101020ff" : "f0f0e0ff")),
  "hex",
);

test.each(
  Object.entries({
    PNG: PNG.sync.write(png),
    "plain PBM": Buffer.from(`P1 5 4\n${WHITE_GLIDER.join("\n")}`),
    "binary PBM": Buffer.concat([
      Buffer.from("P4 5 4\n"),
      Buffer.from(WHITE_GLIDER.map((row) => parseInt(row, 2) << 3)),
    ]),
  }),
)("--live-mark chooses the live pixels of a %s", async (_, bytes) => {
  const white = await readPattern(bytes, { liveMark: "white" });
  expect([drawing(white), white.warnings]).toEqual([GLIDER, []]);
  for (const [liveMark, warnings] of [
    [undefined, [expect.stringMatching(/^75% of the picture .*--live-mark white/)]],
    ["black", []],
    ["x", [expect.stringMatching(/white or black, not "x"/)]],
  ]) {
    const dark = await readPattern(bytes, { liveMark });
    expect([dark.cells.population, dark.warnings]).toEqual([15, warnings]);
  }
});
