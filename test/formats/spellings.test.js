// Reads one asymmetric shape in the many ways that people and their programs write it. Any flip or
// transposition by a reader would give different cells.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadPattern, parsePattern, render } from "../../dist/lib/index.js";
import { fixture, workspace } from "../support/command.js";

const SHAPE = "2o2bo$obo$2b2obo$3bo!";
const BOARD = ["110010", "101000", "001101", "000100"].map((row) => row.split("").map(Number));
const CELLS = BOARD.flatMap((row, y) => row.flatMap((v, x) => (v ? [[4 - y, x + 1]] : [])));

/** Returns the shape's rows, drawn in these two marks. */
const rows = (dead, live, gap = "") =>
  BOARD.map((row) => row.map((v) => (v ? live : dead)).join(gap));
const draw = (...marks) => rows(...marks).join("\n");
const mapJoin = (list, write, gap = "\n") => list.map(write).join(gap);
/** Puts a line of column labels above the rows, and `name(index)` before each of them. */
const withLabels = (heading, list, name) =>
  `${heading}\n${mapJoin(list, (row, at) => name(at) + row)}`;

async function read(content, options) {
  const pattern = await parsePattern(content, options);
  const rle = Buffer.from(await render(pattern, { ticks: 1, format: "rle" })).toString();
  return { cells: rle.trim().split("\n").at(-1), warnings: pattern.warnings };
}

describe("through the command", () => {
  const runToCsv = (path) =>
    workspace().ok(["run", fixture(path), "-t", "1", "--format", "csv", "-o", "-"]);

  test.each(readdirSync(fixture("shape")))("%s gives the shape and no warning", (name) => {
    const { text, stderr } = runToCsv(`shape/${name}`);
    const cells = CELLS.map(([r, c]) => `1,${r + 38},${c + 37},1\n`).sort();
    expect([text, stderr]).toEqual([
      `tick,r,c,v\n${cells.join("")}`,
      expect.stringMatching(/^wrote/),
    ]);
  });

  test.each(readdirSync(fixture("shape-warned")))(
    "%s gives its first pattern and a warning",
    (name) => {
      const space = workspace();
      const { text } = space.ok([
        "run",
        fixture(`shape-warned/${name}`),
        "-t",
        "1",
        "-o",
        "a.rle",
        "--json",
      ]);
      expect(JSON.parse(text).warnings).toEqual([expect.stringMatching(/only the first pattern/)]);
      expect(space.text("a.rle")).toContain(`\n${SHAPE}\n`);
    },
  );

  test("R's row names are not coordinates", () => {
    const line = [
      "run",
      fixture("other/r-row-names.txt"),
      "--offset",
      "0,0",
      "-t",
      "1",
      "--format",
      "csv",
      "-o",
      "-",
    ];
    expect(workspace().ok(line).text).toBe("tick,r,c,v\n1,5,1,1\n1,6,1,1\n1,7,1,1\n");
  });
});

const SPELLINGS = {
  "# and -": draw("-", "#"),
  "# and spaces": draw(" ", "#"),
  "# and _, escaped for Markdown": draw("\\_", "\\#"),
  "@ and _": draw("_", "@"),
  "x and 0": draw("0", "x"),
  "1 and .": draw(".", "1"),
  "0 and .": draw(".", "0"),
  "X and spaces": draw(" ", "X"),
  squares: draw("□", "■"),
  "blocks and shade": draw("░", "█"),
  emoji: draw("⬜\ufe0f", "⬛\ufe0f"),
  "emoji beyond 16 bits": draw("⬜", "🟩"),
  "spaced #": draw(".", "#", " "),
  "spaced squares": draw("□", "■", " "),
  "quoted marks": draw('"."', '"X"', ","),
  "a sheet of X with tabs": draw("", "X", "\t"),
  "a sheet of #": draw("", "#", ";"),
  "a sheet of x and NA": draw("NA", "x", ","),
  "0 and 255": draw("0", "255", " "),
  "on and off": draw("off", "on", ","),
  "cells between bars": `+-+-+\n${mapJoin(rows(" ", "X", "|"), (row) => `|${row}|\n+-+-+`)}`,
  "comments above #": `! a shape\n# by me\n${draw(".", "#")}`,
  "a banner of # above O": `####\n#\n${draw(".", "O")}`,
  "a banner of # above digits": `#\n${draw("0", "1", ",")}`,
  "a size as columns and rows": `6 4\n${draw(".", "X")}`,
  "a size as 4x6": `4x6\n${draw("0", "1")}`,
  "a size with a comma": `4,6\n${draw("0", "1", " ")}`,
  "a size with a space above commas": `4 6\n${draw("0", "1", ",")}`,
  "a size on two lines": `4\n6\n${draw("0", "1", " ")}`,
  "a size in words": `rows: 4, columns: 6\n${draw(".", "O")}`,
  "a size of ones and zeros": `10 10\n${mapJoin(rows("0", "1"), (row) => `${row}0000`)}${"\n0000000000".repeat(6)}`,
  "a size above stars and spaces": `4 6\n${draw(" ", "*")}`,
  "a printed Julia matrix": `4×6 Matrix{Int64}:\n${mapJoin(rows("0", "1", "  "), (row) => ` ${row}`)}`,
  "indented JSON": JSON.stringify(BOARD, null, 2),
  "JSON of booleans": JSON.stringify(BOARD.map((row) => row.map(Boolean))),
  "JSON of strings": JSON.stringify(rows(".", "#")),
  "JSON of packed strings in an object": JSON.stringify({ size: [4, 6], rows: rows("0", "1") }),
  "JSON of bare pairs": JSON.stringify(CELLS),
  "JSON of triples": JSON.stringify(CELLS.map((cell) => [...cell, 1])),
  "JSON with a size and a grid": JSON.stringify({ size: [4, 6], width: 6, grid: BOARD }, null, 1),
  "JSON records": JSON.stringify(
    CELLS.map(([r, c], at) => (at % 2 ? { x: c, y: r } : { y: r, x: c })),
  ),
  "JSON lines": mapJoin(CELLS, ([row, col]) => JSON.stringify({ row, col, alive: true })),
  "JSON columns": JSON.stringify({ c: CELLS.map(([, c]) => c), r: CELLS.map(([r]) => r) }),
  "pandas' JSON": JSON.stringify({
    r: Object.fromEntries(CELLS.map(([r], at) => [at, r])),
    c: Object.fromEntries(CELLS.map(([, c], at) => [at, c])),
  }),
  "pandas' split JSON": JSON.stringify({
    columns: ["x", "y"],
    data: CELLS.map(([r, c]) => [c, r]),
  }),
  "a Python set": `shape = {${mapJoin(CELLS, (cell) => `(${cell.join(", ")})`, ", ")}}  # it's (r, c)`,
  "tuples on one line": mapJoin(CELLS, (cell) => `(${cell.join()})`, " "),
  "tuples with commas after them": mapJoin(CELLS, (cell) => `  (${cell.join(", ")}),`),
  "numpy's integers": `[${mapJoin(CELLS, ([r, c]) => `(np.int64(${r}), np.int64(${c}))`, ", ")}]`,
  "named tuples": `[${mapJoin(CELLS, ([r, c]) => `Point(x=${c}, y=${r})`, ",\n ")}]`,
  "numpy's repr": `array([${mapJoin(rows("0.", "1.", ", "), (row) => `[${row}]`, ",\n       ")}], dtype=float32)`,
  "numpy's booleans": `>>> print(a)\n[${mapJoin(rows("False", " True", " "), (row) => `[${row}]`, "\n ")}]`,
  "numpy's strings": `[${mapJoin(rows("' '", "'#'", " "), (row) => `[${row}]`, "\n ")}]`,
  "numpy's argwhere": `[${mapJoin(CELLS, (cell) => `[${cell.join(" ")}]`, "\n ")}]`,
  "rows printed one by one": mapJoin(rows("0", "1", ", "), (row) => `[${row}]`),
  "a C array": `int board[4][6] = {\n${mapJoin(rows("0", "1", ","), (row) => `  {${row}}, // row`)}\n};`,
  "R's rbind": `rbind(${mapJoin(rows("0", "1", ", "), (row) => `c(${row})`, ",\n      ")})`,
  "R's data.frame call": `data.frame(r = c(${CELLS.map(([r]) => r).join()}), c = c(${CELLS.map(([, c]) => c).join()}))`,
  "a printed R matrix": withLabels(
    "     [,1] [,2] [,3] [,4] [,5] [,6]",
    rows("    0", "    1"),
    (at) => `[${at + 1},]`,
  ),
  "a printed R matrix of strings": withLabels(
    "     [,1] [,2] [,3] [,4] [,5] [,6]",
    rows(' "." ', ' "x" '),
    (at) => `[${at + 1},]`,
  ),
  "a printed R matrix of pairs": withLabels(
    "     [,1] [,2]",
    CELLS.map((cell) => cell.join("    ")),
    (at) => ` [${at + 1},]    `,
  ),
  "a printed R matrix that wraps": [
    withLabels(
      "     [,1] [,2] [,3] [,4] [,5]",
      BOARD.map((row) => row.slice(0, 5).join(" ")),
      (at) => `[${at + 1},] `,
    ),
    withLabels(
      "     [,6]",
      BOARD.map((row) => row[5]),
      (at) => `[${at + 1},] `,
    ),
  ].join("\n"),
  "a printed data frame of booleans": withLabels(
    "  X1 X2 X3 X4 X5 X6",
    rows(" FALSE", "  TRUE"),
    (at) => at + 1,
  ),
  "a printed tibble without names": withLabels(
    "# A tibble: 9 × 2\n  V1 V2\n  <dbl> <dbl>",
    CELLS.map((cell) => cell.join(" ")),
    (at) => `${at + 1} `,
  ),
  "a printed pandas frame": `${withLabels("   0  1  2  3  4  5", rows("  0", "  1"), (at) => at)}\n\n[4 rows x 6 columns]`,
  "printed pandas pairs": withLabels(
    "   0  1",
    CELLS.map((cell) => cell.join("  ")),
    (at) => `${2 * at + 3}  `,
  ),
  "pandas' triples": withLabels(
    ",0,1,2",
    CELLS.map((cell) => `${cell.join()},1`),
    (at) => `${at + 7},`,
  ),
  "pandas' Markdown": withLabels(
    "|   | 0 | 1 | 2 | 3 | 4 | 5 |\n|--:|--:|",
    rows("0 |", "1 |", " "),
    (at) => `| ${at} | `,
  ),
  "a sheet with its letters and numbers": withLabels(
    ",A,B,C,D,E,F",
    rows("", "x", ","),
    (at) => `${at + 1},`,
  ),
  "words for row names": withLabels(
    '"","X1","X2"',
    CELLS.map((cell) => cell.join()),
    (at) => `"cell ${at}",`,
  ),
  "row names under a name": withLabels(
    "id,V1,V2,V3,V4,V5,V6",
    rows("0", "1", ","),
    (at) => `r${at},`,
  ),
  "row names and no column labels": mapJoin(rows("0", "1", " "), (row, at) => `${at + 1} ${row}`),
  "a packed PBM with comments": `P1\n# made by hand\n6 4\n${rows("0", "1").join("").replace(/.{5}/g, "$&\n")}`,
  "a PBM on one line": `P1 6 4 ${rows("0", "1", " ").join(" ")}`,
  "an accidental empty line": draw("0", "1", ",").replace("\n0", "\n\n0"),
  "a comment between rows": draw(".", "O").replace("\n.", "\n! the lower half\n."),
};

test.each(Object.entries(SPELLINGS))("%s", async (_, text) => {
  for (const content of [text, `${text.replaceAll("\n", "\r\n")}\r\n`]) {
    expect(await read(content)).toEqual({ cells: SHAPE, warnings: [] });
  }
});

const OTHER = "0110\n1001\n0110";
const spaceDigits = (text) => text.replace(/\d(?=\d)/g, "$& ");

test.each(
  Object.entries({
    "RLE without headers": `${SHAPE}\nbo$2bo$3o!`,
    "RLE with comments between": `x = 6, y = 4\n${SHAPE}\n\n#N Row\n#r 23/36\nx = 3, y = 1\n3o!`,
    "plaintext under comments": `!one\n${draw(".", "O")}\n\n!two\nOOO`,
    "boards of dots": `${draw(".", "O")}\n\n${draw("O", ".")}`,
    "boards of two sizes": `${draw(".", "#")}\n\n###`,
    "packed boards": `${draw("0", "1")}\n\n${OTHER}`,
    "boards with sizes": `4 6\n${draw(".", "*")}\n3 4\n.**.\n*..*\n.**.\n0 0`,
    "boards under captions": `Generation 0:\n4 6\n${draw(".", "*")}\nGeneration 1:\n4 6\n${draw("*", ".")}`,
    "boards separated by a ruled line": `${draw("0", "1", " ")}\n-----------\n${spaceDigits(OTHER)}`,
    "sheets of x": `${draw("", "x", ",")}\n\nx,x,x`,
    "boards in one JSON list": JSON.stringify([
      BOARD,
      [
        [1, 1, 1, 1],
        [0, 0, 0, 1],
      ],
    ]),
    "printed arrays": `${JSON.stringify(BOARD)}\n[[1 1 1 1]\n [0 0 0 1]]`,
    "printed R matrices": `${SPELLINGS["a printed R matrix"]}\n${SPELLINGS["a printed R matrix"]}`,
    "tables joined end to end": `r,c\n${CELLS.join("\n")}\nr,c\n9,9`,
    "Life 1.06 files": `#Life 1.06\n${mapJoin(CELLS, ([r, c]) => `${c} ${-r}`)}\n#Life 1.06\n9 9`,
    "Life 1.05 files": `#Life 1.05\n#P 0 0\n${draw(".", "*")}\n#Life 1.05\n#P 9 9\n***`,
    PBMs: `P1 6 4\n${draw("0", "1")}\nP1 3 1\n111`,
    apgcodes: "xs9_316c14\nxq4_153",
  }),
)("of several %s, the first is read with a warning", async (_, text) => {
  expect(await read(text)).toEqual({
    cells: SHAPE,
    warnings: [expect.stringMatching(/^read only the first pattern, which ends above line \d+; /)],
  });
  expect((await parsePattern(text)).rule).toBe("B3/S23");
});

test.each([
  [draw("o", "x"), /--live-mark/, { liveMark: "X" }, SHAPE],
  [draw("*", "o"), /--live-mark/, { liveMark: "*" }, "2b2obo$bob3o$2o2bo$3ob2o!"],
  [
    draw(" ", "*", " "),
    /--input-format cells/,
    { inputFormat: "cells" },
    "obo5bo$o3bo$4bobo3bo$6bo!",
  ],
  [
    `${draw(".", "O")}\n\nOOO`,
    /--input-format cells/,
    { inputFormat: "cells" },
    "2o2bo$obo$2b2obo$3bo2$3o!",
  ],
  [
    `${draw("0", "1", ",")}\n\n1,1,1`,
    /--input-format matrix/,
    { inputFormat: "matrix" },
    "2o2bo$obo$2b2obo$3bo$3o!",
  ],
  [`! it also works in B36/S23\n${draw(".", "O")}`, /B36\/S23.*--rule/, { rule: "B36/S23" }, SHAPE],
])(
  "%j could mean two things, and the option that its warning names settles it",
  async (text, warning, options, cells) => {
    expect(await read(text)).toEqual({ cells: SHAPE, warnings: [expect.stringMatching(warning)] });
    expect(await read(text, options)).toEqual({ cells, warnings: [] });
  },
);

test("three columns are a drawing when their size or their marks say so", async () => {
  for (const text of [
    "3 3\n0 1 0\n0 0 1\n1 1 1",
    "010\n001\n111",
    ",x,\n,,x\nx,x,x",
    "[[0,1,0],[0,0,1],[1,1,1]]",
  ]) {
    const options = text.startsWith("[") ? { inputFormat: "matrix" } : {};
    expect(await read(text, options)).toEqual({ cells: "bo$2bo$3o!", warnings: [] });
  }
});

test("a drawing whose every row starts with # is not taken for comments", async () => {
  expect((await read("##\n##")).cells).toBe("2o$2o!");
  expect((await read("...\n###\n...")).cells).toBe("3o!");
  expect((await read("# .\n# #")).cells).toBe("o$2o!");
});

test.each([
  ["[[0,1,0],[0,0,1],[1,1,1]]", /ambiguous/],
  [draw(".", "X").replace("X.X.", "X.Y."), /^2:3: unexpected "Y"/],
  [draw(".", "X").replace("XX..", "XY.."), /^1:2: unexpected "Y"/],
  [draw("0", "1", ",").replace("1,0,1", "1,2,1"), /^2:3: unexpected "2"/],
  ["[[4, 1],\n [4, 2.5]]", /^2:2: c is "2.5"/],
  ["[[4, 1], [4, 2], [4,", /never closed/],
  ["[[0 0 0 ... 0 1 0]\n [0 1 0 ... 0 0 0]]", /cut short/],
  ["   0  1  ...  98  99\n0  1  0  ...   1   0", /cut short/],
  ["{(4, 1): 1, (4, 2): 0}", /not rows or cells alone/],
  ["matrix(c(1, 1, 0, 0, 1, 0, 1, 0), nrow = 2)", /not rows or cells alone/],
  ['{"name": "tool", "keywords": ["life", "gif"]}', /JSON, but it holds no cells/],
  ["[".repeat(100) + "1, 2" + "]".repeat(100), /nested too deeply/],
  ["P1\n6 4\n110010", /6 of the 24 pixels/],
  ["P1\n9000 1\n1", /1 of the 9,000 pixels/],
  ["P5\n8 1\n255\n\xf0", /Netpbm/],
  ["aaa", /not a pattern/],
  ["#\n#C nothing here", /./],
])("%j is refused, not misread", async (text, message) => {
  await expect(parsePattern(Buffer.from(text))).rejects.toMatchObject({
    name: "LifeError",
    message: expect.stringMatching(message),
  });
});

test.each([
  ["rule-in-comment.txt", { rule: "B36/S23" }],
  ["rule-after-header.rle", { rule: "B36/S23" }],
  ["catagolue-rule.rle", { rule: "345/2/4" }],
  ["replacement-character.rle", { name: "Café \ufffd" }],
])("%s is %j", async (name, expected) => {
  expect(await loadPattern(fixture(`other/${name}`))).toMatchObject({ ...expected, warnings: [] });
});

test.each([
  "#C B36/S23\nx = 3, y = 1\n3o!",
  "#C Rule: HighLife\n3o!",
  "#R 23/36\nx = 3, y = 1\n3o!",
  "x = 3, y = 1\nrule = B36/S23\n3o!",
  "x = 3, y = 1\n#C a row\n#r B36/S23\n3o!",
  "! rule = b36s23\nOOO",
  "OOO\n! B36/S23",
  "#Life 1.06\n#D B36/S23\n0 0",
  "# rule: 23/36\nr,c\n1,1",
  "!Rule: HighLife\nXXX",
  '{"rule": "B36/S23", "cells": [[1, 2], [1, 3]]}',
])("%j is HighLife", async (text) => {
  expect(await parsePattern(text)).toMatchObject({ rule: "B36/S23", warnings: [] });
});

test.each([
  "!Name: Maze\n!3/4\nOOO",
  "!Seeds\n!rule of thumb\nOOO",
  "#C B36/S23\nx = 3, y = 1, rule = Life\n3o!",
])("%j is Conway's", async (text) => {
  expect(await parsePattern(text)).toMatchObject({ rule: "B3/S23", warnings: [] });
});

const ENCODINGS = {
  "UTF-8 with a byte order mark": (text) => Buffer.from(`\ufeff${text}`),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 without a byte order mark": (text) => Buffer.from(text, "utf16le"),
  "big-endian UTF-16 without a byte order mark": (text) => Buffer.from(text, "utf16le").swap16(),
  "UTF-8 padded with zeros": (text) => Buffer.from(text + "\n".repeat(1000) + "\0".repeat(99)),
};

test.each(Object.entries(ENCODINGS))("every file reads in %s", async (_, encode) => {
  for (const name of readdirSync(fixture("shape"))) {
    const text = readFileSync(fixture(`shape/${name}`), "utf8");
    expect((await read(encode(text))).cells, name).toBe(SHAPE);
  }
  expect((await read(encode("3o!"))).cells).toBe("3o!");
  expect((await parsePattern(encode("#N René\n3o!"))).name).toBe("René");
});

test("a quoted line break may fall anywhere in a long table, and errors keep their line", async () => {
  const body = Array.from({ length: 4000 }, (_, at) => `1,${at},"${"a\n".repeat(9)}"`).join("\n");
  expect((await read(`r,c,note\n${body}`)).cells).toBe("4000o!");
  await expect(parsePattern(`r,c,note\n${body}\n1,x`)).rejects.toThrow(/^40002:3: c is "x"/);
});

test.each(["r,c", "x;y", '"r","c"', "Cells\nc\tr\n\t", "tick,r,c,v"])(
  "%j is a table with no cells, not a drawing",
  async (header) => {
    expect(await read(header)).toEqual({ cells: "!", warnings: [] });
  },
);

test.each([
  ["x,y\n1,1\n2,1", "2o!"],
  ["X Y\n1 1\n1 0", "o$o!"],
  ["!Name: dot\nx;y\n1;1", "o!"],
])("%j is coordinates, though y and 1 can be one mark", async (text, cells) => {
  expect(await read(text)).toEqual({ cells, warnings: [] });
});

test("a comment names a drawing in characters, but not a matrix", async () => {
  const nameOf = async (row) => (await parsePattern(`!Name: bar\n${row}`)).name;
  expect(await nameOf("-XXX")).toBe("bar");
  expect(await nameOf("0,1,1,1")).toBe((await parsePattern("0,1,1,1")).name);
});
