import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture, workspace } from "../support/command.js";
import { cellsIn, decodeGif, decodePng, WHITE } from "../support/pictures.js";

const LINE = "run stairs.rle --ticks 70 --out stairs.gif";
const reference = readFileSync(fixture("stairs-ticks.csv"), "utf8").trim().split(/\r?\n/).slice(1);
const cellsAt = (tick) =>
  reference.filter((row) => row.startsWith(`${tick},`)).map((row) => row.replace(/^\d+,/, ""));

test("the headline command draws the reference cells at every tick", () => {
  const space = workspace();
  const { text, stderr } = space.ok(LINE);
  expect(text).toBe("");
  expect(stderr).toMatch(
    /^wrote stairs.gif: 70 frames, 480x480 px, [\d.]+ KB, .*bundled stairs.rle\)\n$/,
  );

  const gif = decodeGif(space.read("stairs.gif"));
  expect(gif).toMatchObject({ width: 480, height: 480, loops: 0, delays: Array(70).fill(10) });
  gif.frames.forEach((frame, at) =>
    expect(cellsIn(frame, { rows: 80, cell: 5, margin: 39 })).toEqual(cellsAt(at + 1)),
  );
  expect([gif.frames[0].at(39, 100), gif.frames[0].at(38, 100)]).toEqual(["#e9e9e9", WHITE]);
  expect(gif.frames[39].coloursIn(0, 0, 30, 20)).toContain("#000000");
  expect(gif.infos.slice(1).every(({ width }) => width < 480)).toBe(true);
  expect(space.read("stairs.gif").length).toBeLessThanOrEqual(50_000);
});

test("the PNG frames and the still equal the GIF's frames", () => {
  const space = workspace();
  for (const out of ["a.gif", "frames/", "last.png"]) space.ok(`run stairs --out ${out}`);
  const { frames } = decodeGif(space.read("a.gif"));
  expect(space.list("frames")).toEqual(
    frames.map((_, at) => `frame-${String(at + 1).padStart(4, "0")}.png`),
  );
  space
    .list("frames")
    .forEach((name, at) =>
      expect(decodePng(space.read(`frames/${name}`)).equals(frames[at])).toBe(true),
    );
  expect(decodePng(space.read("last.png")).equals(frames[69])).toBe(true);
});

test("the CSV, the RLE and standard input give the same bytes, every time", () => {
  const space = workspace();
  space.ok(LINE);
  const others = [
    space.ok("run stairs.rle --out -"),
    space.ok("run stairs.csv --out -"),
    space.ok("run - --out -", "2b2o$b2o$2o!"),
  ];
  for (const { stdout } of others) expect(stdout.equals(space.read("stairs.gif"))).toBe(true);
});

test("a file here wins over the bundled pattern of its name", () => {
  const { text, stderr } = workspace({ "stairs.rle": "2o$2o!" }).ok(
    "run stairs.rle --format rle --out -",
  );
  expect(text).toBe("#N stairs\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n");
  expect(stderr).not.toMatch(/bundled/);
});

test("an RLE of an open window says what it leaves out", () => {
  const { stderr } = workspace().ok(
    "run r-pentomino --ticks auto --grid fit --edges open --out a.rle",
  );
  expect(stderr).toMatch(/warning: the RLE leaves out 30 cells/);
});
