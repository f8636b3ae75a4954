// How rules with many states are coloured, and how hexagons are drawn.
import { expect, test } from "vitest";
import { THEMES } from "../../src/render/colours/themes.ts";
import { workspace } from "../support/command.js";
import { decodePng, GREEN } from "../support/pictures.js";
import { DRIFT, randomTable } from "../support/tables.js";

const BARE = "--cell 1 --margin 0 --no-label --no-lines";

function drawPattern(rule, cells, options, files = {}) {
  const space = workspace({ "a.rle": `x = 0, y = 0, rule = ${rule}\n${cells}\n`, ...files });
  return decodePng(space.ok(`run a.rle --ticks 1 ${options} --format png --out -`).stdout);
}

const rowOf = ({ width, at }) => Array.from({ length: width }, (_, x) => at(x, 0));
const driftColours = (options, text = DRIFT) =>
  rowOf(drawPattern("Drift", "ABC.A!", `--grid 5x1 ${BARE}${options}`, { "Drift.rule": text }));

test("states have the rule's own colours, and so do dead cells", () => {
  const [first, second, third, dead] = driftColours("");
  expect([first, second, dead]).toEqual(["#ff0000", "#00ff80", "#0a141e"]);
  expect([first, second, dead]).not.toContain(third);
});

test("a theme, --dead and --alive come before the rule's colours", () => {
  expect(driftColours(" --theme paper")[3]).toBe(THEMES.paper.dead);
  expect(driftColours(" --dead navy --alive gold")).toMatchObject({ 0: "#ffd700", 3: "#000080" });
});

test("a state that has the dead cells' colour is still seen", () => {
  const colours = driftColours(" --theme tidy", DRIFT.replace("255 0 0", "255 255 255"));
  expect(colours[0]).not.toBe(colours[3]);
});

test("six numbers are a gradient over the live states", () => {
  const text = DRIFT.replace(/@COLORS[^@]*/, "@COLORS\n200 0 100 100 200 100\n");
  expect(driftColours("", text).slice(0, 3)).toEqual(["#c80064", "#966464", "#64c864"]);
});

test.each(Object.keys(THEMES))("without colours, each state has its own from %s", (theme) => {
  const files = { "Made.rule": randomTable(1, "Moore", "none", 9).text };
  const picture = drawPattern("Made", "ABCD.EFGH!", `--grid 9x1 --theme ${theme} ${BARE}`, files);
  expect(picture.coloursIn().size).toBe(9);
});

test("--shade marks tells LifeHistory's seven states apart", () => {
  const picture = drawPattern("LifeHistory", "ABC.DEF!", `--grid 7x1 --shade marks ${BARE}`);
  expect([picture.coloursIn().size, picture.at(0, 0)]).toEqual([7, GREEN]);
});

function findPixels({ width, height, at }, colour) {
  const all = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
  return all.filter(([x, y]) => at(x, y) === colour);
}

function extentOf(pixels) {
  const [xs, ys] = [0, 1].map((axis) => pixels.map((pixel) => pixel[axis]));
  const [width, height] = [xs, ys].map((each) => Math.max(...each) - Math.min(...each) + 1);
  return { width, height, x: Math.min(...xs) + width / 2, y: Math.min(...ys) + height / 2 };
}

test("a hexagonal cell is a regular hexagon, with a point at its top", () => {
  const pixels = findPixels(drawPattern("B2/S34H", "o!", "--grid 3 --no-label --no-lines"), GREEN);
  const { width, height } = extentOf(pixels);
  expect(height / width).toBeCloseTo(2 / Math.sqrt(3), 1);
  expect(pixels.length / (width * height)).toBeCloseTo(3 / 4, 1);
});

test("a hexagon's six neighbours are drawn around it, in order", () => {
  const colours = ["0 0 0", "255 0 0", "0 255 0", "0 0 255", "255 255 0", "255 0 255", "0 255 255"];
  const listed = [...colours, "255 255 255"]
    .map((colour, state) => `${state} ${colour}\n`)
    .join("");
  const files = { "Made.rule": `${randomTable(1, "hexagonal", "none", 8).text}@COLORS\n${listed}` };
  const picture = drawPattern("Made", "BC$AGD$.FE!", "--grid 5 --no-label --no-lines", files);
  const middle = extentOf(findPixels(picture, "#ffffff"));
  for (const [at, channels] of colours.slice(1).entries()) {
    const colour = `#${Buffer.from(channels.split(" ").map(Number)).toString("hex")}`;
    const { x, y } = extentOf(findPixels(picture, colour));
    // Clockwise from the west.
    const angle = Math.PI + (at * Math.PI) / 3;
    expect((x - middle.x) / middle.width).toBeCloseTo(Math.cos(angle), 1);
    expect((y - middle.y) / middle.width).toBeCloseTo(Math.sin(angle), 1);
  }
});

test("hexagons have no quarter turn", () => {
  expect(workspace().life("run hex-flower --rotate 90")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/hexagon/),
  });
});

test("from afar a pixel has the state that most of its cells have, and not the first", () => {
  const rows = Array.from({ length: 256 }, (_, y) => (y % 8 === 0 ? "256B" : "256A"));
  const options = "--camera whole --size 32x32 --margin 0 --no-label";
  const picture = drawPattern("Drift", `${rows.join("$")}!`, options, { "Drift.rule": DRIFT });
  for (let y = 8; y < 24; y++) {
    const [red, green] = Buffer.from(picture.at(16, y).slice(1), "hex");
    expect(red).toBeGreaterThan(2 * green);
  }
});
