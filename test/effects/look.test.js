// --glow and --tile, and what true colour does to the rest of a picture.
import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { workspace } from "../support/command.js";
import { png } from "../support/drawn.js";
import { stepsOf } from "../support/numbers.js";
import { decodePng, distanceBetween, GREEN, inkOf, rgbaAt, WHITE } from "../support/pictures.js";

const BARE = "--ticks 1 --margin 0 --no-label --no-lines";
const ON_BLACK = "--dead black --background black --alive white";

test("square tiles on a board are the plain film's, whatever its size", async () => {
  const sides = fc.integer({ min: 1, max: 70 });
  const property = fc.asyncProperty(
    sides,
    sides,
    fc.constantFrom(1, 2, 3, 9, 12),
    fc.nat(99),
    async (columns, rows, cell, seed) => {
      const options = {
        grid: `${columns}x${rows}`,
        edges: "wrap",
        cell,
        seed,
        ticks: 2,
        format: "png",
      };
      const [plain, tiled] = await Promise.all(
        [options, { ...options, tile: "square" }].map(async (each) =>
          decodePng(await render("random", each)),
        ),
      );
      expect(distanceBetween(tiled, plain)).toBe(0);
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

test("a round tile is a circle in the middle of its cell, with a smooth edge", () => {
  const picture = png(`rle:o -g 1 --cell 100 ${BARE} --tile round`);
  const { amount, x, y } = inkOf(picture);
  expect([x, y]).toEqual([expect.closeTo(50), expect.closeTo(50)]);
  const radius = Math.sqrt(amount / Math.PI);
  expect(radius).toBeGreaterThan(42);
  for (let angle = 0; angle < 6.3; angle += 0.1) {
    const at = (reach) =>
      picture.at(
        Math.floor(50 + reach * Math.cos(angle)),
        Math.floor(50 + reach * Math.sin(angle)),
      );
    expect([at(radius - 1.5), at(radius + 1.5)]).toEqual([GREEN, WHITE]);
  }
  expect(picture.coloursIn().size).toBeGreaterThan(20);
});

test("hexagons keep their shape, unless the tiles are round", () => {
  const line = `rle:o --rule B2/S34H -g 3 --cell 60 ${BARE}`;
  const [plain, square, round] = ["", " --tile square", " --tile round"].map((more) =>
    inkOf(png(line + more)),
  );
  expect(square.amount / plain.amount).toBeCloseTo(1, 1);
  expect(round.amount / plain.amount).toBeCloseTo(0.75, 1);
  for (const { x, y } of [square, round])
    expect(Math.hypot(x - plain.x, y - plain.y)).toBeLessThan(0.5);
});

test.each([8, 16, 40])(
  "a cell of %d px glows evenly, further than its own width, with no bands",
  (cell) => {
    const picture = png(`block -g 16 --cell ${cell} ${BARE} ${ON_BLACK} --glow`);
    const [middle, edge] = [8 * cell, 9 * cell];
    expect(picture.at(middle, middle)).toBe(WHITE);
    const along = (pointAt) =>
      Array.from({ length: 7 * cell }, (_, at) => rgbaAt(picture, ...pointAt(edge + at))[0]);
    const right = along((x) => [x, middle]);
    expect(right[0]).toBeGreaterThan(60);
    expect(right[0]).toBeLessThan(160);
    expect(right[2 * cell]).toBeGreaterThan(5);
    expect(right.at(-1)).toBeLessThan(8);
    expect(Math.max(...stepsOf(right))).toBeLessThanOrEqual(0);
    // Far out, where a band would show, it falls by one level at a time.
    expect(Math.min(...stepsOf(right.slice(3 * cell)))).toBe(-1);
    for (const other of [along((y) => [middle, y]), along((x) => [16 * cell - 1 - x, middle])])
      for (const [at, level] of other.entries())
        expect(Math.abs(level - right[at])).toBeLessThan(3);
  },
);

test("on a light theme the glow is a shadow that falls below the cells", () => {
  const picture = png(`block -g 12 --cell 20 ${BARE} --glow`);
  const [above, below] = [95, 144].map((y) => rgbaAt(picture, 120, y));
  expect(below[1]).toBeLessThan(above[1] - 10);
  expect(above[1]).toBeLessThan(250);
  expect([picture.at(120, 120), picture.at(0, 0)]).toEqual([GREEN, WHITE]);
});

test("a shaded cell glows in its own colour", () => {
  const picture = png(`rle:2A20.2B --rule WireWorld -g 30x6 --cell 10 ${BARE} --glow --theme dark`);
  const blueness = (x, y) => rgbaAt(picture, x, y)[2] - rgbaAt(picture, x, y)[0];
  expect(Math.sign(blueness(40, 35) - blueness(260, 35))).toBe(
    Math.sign(blueness(40, 42) - blueness(260, 42)),
  );
  expect(Math.abs(blueness(40, 42) - blueness(260, 42))).toBeGreaterThan(10);
});

test("a distant pattern is brighter with a glow, and its dense parts still stand out", () => {
  const field = (gap, count) => `${`${`2o${gap}b`.repeat(count)}$`.repeat(2)}${gap}$`.repeat(count);
  const space = workspace({ "a.rle": `x = 400, y = 800\n${field(3, 80)}${field(38, 10)}!` });
  const line = `${space.path("a.rle")} --size 100x100 ${BARE} ${ON_BLACK}`;
  const [plain, lit] = [[], ["--glow"]].map((more) => {
    const picture = png(line, "--shot", "at=400,200 width=1200", ...more);
    const meanFrom = (top) =>
      Array.from(
        { length: 400 },
        (_, at) => rgbaAt(picture, 40 + (at % 20), top + Math.floor(at / 20))[0],
      ).reduce((a, b) => a + b) / 400;
    return { dense: meanFrom(22), sparse: meanFrom(58), empty: rgbaAt(picture, 2, 50)[0] };
  });
  expect(lit.dense).toBeGreaterThan(plain.dense * 1.1);
  expect(lit.sparse).toBeGreaterThan(plain.sparse * 1.1);
  expect(lit.dense).toBeGreaterThan(lit.sparse * 2);
  expect(lit.empty).toBeLessThan(lit.sparse / 2);
});

test("over a transparent ground, edges and a glow are partly transparent, with no fringe", () => {
  const line = `rle:o -g 7 --cell 30 ${BARE} --theme dark --alive red --dead transparent --background transparent`;
  for (const more of ["--tile round", "--glow"]) {
    const { data } = png(`${line} ${more}`);
    const pixels = Array.from({ length: data.length / 4 }, (_, at) => [
      ...data.subarray(4 * at, 4 * at + 4),
    ]);
    const partial = pixels.filter(([, , , alpha]) => alpha > 0 && alpha < 255);
    expect(partial.length).toBeGreaterThan(40);
    expect(new Set(partial.map((pixel) => pixel.slice(0, 3).join()))).toEqual(new Set(["255,0,0"]));
    expect(pixels[0]).toEqual([0, 0, 0, 0]);
  }
});

test("a part's tint lies under the cells, and a label over them and their glow", () => {
  const line = "block -g 8 --cell 20 --ticks 1 --margin 0 --no-label --theme dark";
  const notes = ["--note", "part=1,1:2,2 colour=red", "--note", "at=1,1 text=WW"];
  const [plain, tiled, lit] = [[], ["--tile", "square"], ["--glow"]].map((more) =>
    png(line, ...notes, ...more),
  );
  expect(distanceBetween(tiled, plain)).toBeLessThan(0.5);
  expect(distanceBetween(tiled, png(`${line} --tile square`))).toBeGreaterThan(2);
  expect(lit.at(92, 66)).toBe(plain.at(92, 66));
});

test("each panel of a comparison has its own cells", () => {
  const space = workspace();
  const line = "compare block glider -g 8 --cell 10 --ticks 3 --format png --out -";
  const [plain, tiled] = ["", " --tile square"].map((more) =>
    decodePng(space.ok(line + more).stdout),
  );
  expect(distanceBetween(tiled, plain)).toBe(0);
});

test("a picture that is too large for true colour is refused, with a remedy", () => {
  expect(workspace().life("run glider --size 8000x8000 --glow")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/over the limit of 33,554,432 px.*\n {2}Use a smaller --size/),
  });
});
