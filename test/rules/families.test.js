// Each family of rules, through the built command.
import { describe, expect, test } from "vitest";
import { analyse, parsePattern, render } from "../../dist/lib/index.js";
import { fixture, workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { decodeGif } from "../support/pictures.js";
import { randomTable } from "../support/tables.js";

const GLIDER = "bo$2bo$3o!";
const rleOf = (rule, cells = GLIDER) => `x = 0, y = 0, rule = ${rule}\n${cells}\n`;
const WALLED = rleOf("LifeHistory", ".A$2.A$3A4$5.4F!");
const lastRle = (space, line) =>
  space.ok(`run ${line} --format rle --out -`).text.replace(/^#.*\n/gm, "");

describe.each([
  ["wire-circuit", "oscillator", 36],
  ["bug", "spaceship", 11],
  ["hex-flower", "oscillator", 15],
  [rleOf("B0123478/S01234678"), "spaceship", 4],
  [rleOf("B0/S", "o!"), "oscillator", 2],
])("%j", (source, kind, period) => {
  const load = () => (source.includes("!") ? parsePattern(source) : source);

  test(`is ${kind} of period ${period}, and --auto films whole cycles of it`, async () => {
    expect(await analyse(await load())).toMatchObject({ kind, period });
    const { frames } = decodeGif(Buffer.from(await render(await load(), { auto: true, size: 99 })));
    expect(frames.length % period).toBe(0);
  });

  test.each(["whole", "follow", "zoom-out"])("is seen by the %s camera", async (camera) => {
    const options = {
      camera,
      ticks: 5,
      duration: 0.5,
      fps: 10,
      size: 120,
      label: false,
      lines: false,
    };
    const { frames } = decodeGif(Buffer.from(await render(await load(), options)));
    expect(frames.map((frame) => frame.coloursIn().size > 1)).toEqual(Array(5).fill(true));
  });
});

test("a table rule leaps to a far generation", async () => {
  const [near, far] = await Promise.all(
    [8, 8 + 36e9].map((from) => allTicks("wire-circuit", { grid: "none", from, ticks: 1 })),
  );
  expect(far[0].cells).toEqual(near[0].cells);
});

test("a fate that cannot be proved is unknown", async () => {
  for (const rule of ["W30", "R2,C2,S0,B1", "B03/S23"])
    expect((await analyse(await parsePattern(rleOf(rule)), { limit: 60 })).kind).toBe("unknown");
});

test("all 256 states go through RLE, macrocell, CSV and stats", () => {
  const space = workspace({ "Made.rule": randomTable(1, "vonNeumann", "none", 256).text });
  const still = "--ticks 1 --rule Made.rule";
  for (const file of ["a.rle", "a.mc", "a.csv"])
    space.ok(`run random --grid 70 --density 1 ${still} --out ${file}`);
  const states = space.text("a.csv").match(/\d+$/gm);
  expect([states.length, new Set(states).size]).toEqual([4900, 255]);
  for (const file of ["a.rle", "a.mc", "a.csv"]) {
    const line = `run ${file} --grid 70 ${still} --out - --format`;
    expect(space.ok(`${line} csv`).text).toBe(space.text("a.csv"));
    expect(space.ok(`${line} stats`).text).toMatch(/\n1,4900,1,70,1,70\n$/);
  }
});

describe("B0", () => {
  const ANTILIFE = fixture("other/antilife.rle");
  const populations = async (options) =>
    (await allTicks(ANTILIFE, { ticks: 5, ...options })).map(({ cells }) => cells.length);

  test("does not flash on a file's own grid, but runs as written on a given board", async () => {
    expect(await populations({})).toEqual([5, 5, 5, 5, 5]);
    expect((await populations({ grid: 20, edges: "wrap" }))[1]).toBeGreaterThan(300);
  });

  test.each(["rle", "mc"])("goes on from an odd generation that was saved as %s", (format) => {
    const space = workspace({ "a.rle": rleOf("B03/S23") });
    space.ok(`run a.rle --grid none --ticks 4 --out odd.${format}`);
    expect(lastRle(space, `odd.${format} --grid none --ticks 6`)).toBe(
      lastRle(space, "a.rle --grid none --ticks 9"),
    );
  });
});

describe("LifeHistory", () => {
  test("a wall stops a glider, and a warning says how to see it", () => {
    const space = workspace({ "a.rle": WALLED });
    expect(lastRle(space, "a.rle --ticks 60")).toBe("x = 0, y = 0, rule = B3/S23\n!\n");
    expect(space.ok("run a.rle --ticks 1").stderr).toMatch(/walls .*--shade marks/);
  });

  test("--shade marks keeps the marks and adds the history", () => {
    const space = workspace({ "a.rle": rleOf("LifeHistory", ".D$CEA3.F!") });
    expect(lastRle(space, "a.rle --ticks 2 --shade marks")).toBe(
      "x = 7, y = 3, rule = LifeHistory\n.C$DEB3.F$.A!\n",
    );
  });

  // The cells are those that Golly 5's source gives.
  test.each([
    ["hex-map-history.rle", "AB2A$B.A$A!"],
    ["super-wall.rle", ".A$BAB2$.F!"],
  ])("%s steps as in Golly", (name, cells) => {
    const line = `${fixture(`reported/${name}`)} --shade marks --ticks 2`;
    expect(lastRle(workspace(), line).split("\n")[1]).toBe(cells);
  });

  test.each([
    ["H", 8, 2],
    ["J", 10, 3],
    ["N", 14, 2],
    ["P", 16, 2],
  ])("LifeSuper's %s, state %i, beside a wall leaves %i cells", async (letter, _, population) => {
    const pattern = await parsePattern(rleOf("LifeSuper", `3A$.${letter}$.F!`));
    const [, second] = await allTicks(pattern, { ticks: 2, grid: "none" });
    expect(second.cells).toHaveLength(population);
  });

  test("marks do not change the live cells of a hexagonal MAP", () => {
    const space = workspace();
    const line = "run random --rule MAPAMbygIJTreBJqUXsgaojHP --grid 12 --edges wrap --ticks 5";
    const aliveIn = (options) =>
      space.ok(`${line} --format csv --out -${options}`).text.match(/.*,1$/gm);
    expect(aliveIn(" --shade marks")).toEqual(aliveIn(""));
  });
});
