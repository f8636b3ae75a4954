// Reads pictures (PNG and PBM) and the source `text:WORDS` as patterns.
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { loadPattern, parsePattern, ticks } from "../../src/index.ts";
import { pngOf } from "../support/animations.js";
import { workspace } from "../support/command.js";

const GLIDER = [".#.", "..#", "###"];

/** Draws the box around the live cells, as rows from the top. */
async function drawCells(pattern) {
  const { value } = await ticks(pattern, { grid: "none", ticks: 1 }).next();
  const { cells, width, height } = value;
  const top = Math.max(...cells.map(({ r }) => r));
  const left = Math.min(...cells.map(({ c }) => c));
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (const { r, c } of cells) rows[top - r][c - left] = "#";
  return rows.map((row) => row.join(""));
}

const read = async (bytes, options) => drawCells(await parsePattern(bytes, options));

function encodePng(rows, { alive = "000000ff", dead = "ffffffff", ...options } = {}) {
  const hex = [...rows.join("")].map((mark) => (mark === "#" ? alive : dead)).join("");
  const data = Buffer.from(hex, "hex");
  return PNG.sync.write({ width: rows[0].length, height: rows.length, data }, options);
}

function header(width, height, depth, type, interlace = 0) {
  const bytes = Buffer.from([...Array(8).fill(0), depth, type, 0, 0, interlace]);
  bytes.writeUInt32BE(width, 0);
  bytes.writeUInt32BE(height, 4);
  return ["IHDR", bytes];
}
const data = (...bytes) => ["IDAT", deflateSync(Buffer.from(bytes))];
const END = ["IEND", Buffer.alloc(0)];
const binary = (text) => Buffer.from(text, "latin1");

test.each([
  ["grey", encodePng(GLIDER, { colorType: 0 })],
  ["RGB", encodePng(GLIDER, { colorType: 2, alive: "228b22ff", dead: "ffd700ff" })],
  ["grey with alpha", encodePng(GLIDER, { colorType: 4 })],
  ["on transparent black", encodePng(GLIDER, { dead: "00000000" })],
  ["with a faint shadow", encodePng(GLIDER, { alive: "7f7f7f80", dead: "0000007f" })],
  ["on mid grey", encodePng(GLIDER, { dead: "808080ff" })],
  [
    "one bit deep, with a palette",
    pngOf([
      header(3, 3, 1, 3),
      ["PLTE", Buffer.from("ffffff000000", "hex")],
      data(0, 0x40, 0, 0x20, 0, 0xe0),
      END,
    ]),
  ],
  [
    "interlaced",
    pngOf([header(3, 3, 8, 0, 1), data(0, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 0), END]),
  ],
  ["gzipped", gzipSync(encodePng(GLIDER))],
  ["binary PBM", binary("P4\n3 3\n\x40\x20\xe0")],
  ["binary PBM with a comment, and padding bits set", binary("P4 # by hand\n3 3 \x5f\x3f\xff")],
  ["binary PBM with CR LF", binary("P4\r\n3 3\r\n\x40\x20\xe0")],
])("a picture (%s) has a cell for each pixel", async (_, bytes) => {
  expect(await read(bytes)).toEqual(GLIDER);
});

test("a binary PBM's first row may look like whitespace", async () => {
  expect(await read(binary("P4\n8 2\n\x0a\x20"))).toEqual(["..#.#", "#...."]);
});

test("a scaled cell is alive where at least half of it is dark", async () => {
  const picture = fc
    .tuple(fc.integer({ min: 2, max: 14 }), fc.integer({ min: 1, max: 9 }))
    .chain(([width, height]) =>
      fc.record({
        rows: fc.array(fc.stringMatching(new RegExp(`^[#.]{${width}}$`)), {
          minLength: height,
          maxLength: height,
        }),
        across: fc.integer({ min: 1, max: width }),
      }),
    );
  const property = fc.asyncProperty(picture, async ({ rows, across }) => {
    const width = rows[0].length;
    const height = rows.length;
    const down = Math.max(1, Math.round((height * across) / width));
    // Each pixel is cut into as many parts as there are cells, and each cell counts its parts.
    const dark = Array.from({ length: down }, () => Array(across).fill(0));
    for (let y = 0; y < height * down; y++) {
      for (let x = 0; x < width * across; x++) {
        const mark = rows[Math.floor(y / down)][Math.floor(x / across)];
        dark[Math.floor(y / height)][Math.floor(x / width)] += Number(mark === "#");
      }
    }
    const wanted = dark.map((row) =>
      row.map((n) => (2 * n >= width * height ? "#" : ".")).join(""),
    );
    expect(await read(encodePng(rows), { inputWidth: across })).toEqual(
      await read(encodePng(wanted)),
    );
  });
  await fc.assert(property, { numRuns: 80 });
});

test("--input-width scales a plain PBM too, and never enlarges", async () => {
  expect(await read("P1 4 2 1100 1100", { inputWidth: 2 })).toEqual(["#"]);
  expect(await read(encodePng(GLIDER), { inputWidth: 30 })).toEqual(GLIDER);
});

test.each([
  // The first two have no pixels, so their errors must come from a check of the header.
  [pngOf([header(100_000, 9, 8, 6), END]), "limit", /100000x9 px, over the limit of 16,384/],
  [binary("P4\n9 20000\n"), "limit", /9x20000 px, over the limit/],
  [encodePng(GLIDER).subarray(0, 50), "input", /damaged or cut short/],
  [binary("P4\n3 3\n\x40"), "input", /cut short of the 3x3 pixels/],
  [binary("\xff\xd8\xff\xe0"), "input", /a picture in JPEG/],
])("a picture that cannot be read is refused (%#)", async (bytes, code, message) => {
  await expect(parsePattern(bytes)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("a light drawing gets a hint", async () => {
  const { warnings } = await parsePattern(
    encodePng(GLIDER, { alive: "ffffffff", dead: "00000000" }),
  );
  expect(warnings).toEqual([expect.stringMatching(/--live-mark white/)]);
});

test("a PNG that life drew reads back as the same pattern, from a file or a pipe", () => {
  const space = workspace();
  space.ok(
    "run gosper-gun --grid fit --ticks 1 --cell 5 --margin 0 --no-label --no-lines -o g.png",
  );
  const table = "--grid 50 --ticks 1 --format csv -o -";
  const wanted = space.ok(`run gosper-gun ${table}`).text;
  expect(space.ok(`run g.png --input-width 40 ${table}`).text).toBe(wanted);
  expect(space.ok(`run - --input-width 40 ${table}`, space.read("g.png")).text).toBe(wanted);
});

test("words are spelt upright, with capitals 16 cells high", async () => {
  const rows = await drawCells("text:L");
  expect(rows).toHaveLength(16);
  expect(rows[0]).toMatch(/^##\.+$/);
  expect(rows[15]).toMatch(/^#{8,}$/);
  expect((await drawCells("text:LL"))[0]).toMatch(/^##\.+##\.+$/);
});

test("words take a width, and a line break starts a line", async () => {
  const [row] = await drawCells(await loadPattern("text:Conway", { inputWidth: 120 }));
  expect(Math.abs(row.length - 120)).toBeLessThanOrEqual(1);
  expect(await drawCells("text:L\nL")).toHaveLength(24 + 16);
});

test("words cannot act as a path or as a terminal escape", () => {
  const space = workspace();
  const { stderr } = space.ok(["run", "text:../a\x1b[2J\nb", "--ticks", "1", "--format", "rle"]);
  expect(stderr).toMatch(/the font has no/);
  expect(stderr).not.toContain("\x1b");
  expect(space.list()).toEqual(["a-2J-b.rle"]);
  expect(space.text("a-2J-b.rle").split("\n")[0]).toMatch(/^#N .*b$/);
});

test("a batch takes words as they are, and not as a path or a glob", () => {
  const space = workspace();
  space.ok(["batch", "text:a/../b", "text:b", "text:why?", "--ticks", "1"]);
  expect(space.list()).toEqual(["a-b.gif", "b.gif", "why.gif"]);
});

test.each([
  ["text:", /no words/],
  [`text:${"a".repeat(1001)}`, /limit of 1,000 characters/],
])("words that cannot be spelt are refused (%#)", async (words, message) => {
  await expect(loadPattern(words)).rejects.toThrow(message);
});
