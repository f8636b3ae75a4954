// What a free camera draws, from tiles to density.
import { expect, test } from "vitest";
import { parsePattern, render } from "../../dist/lib/index.js";
import { soup } from "../support/arbitraries.js";
import { after, CONWAY, pointOf, toCsv } from "../support/oracle.js";
import { blocksToLevel } from "../support/patterns.js";
import { cellsIn, CLEAR, decodeGif, decodePng, GREEN, inkOf, WHITE } from "../support/pictures.js";

const stillOf = async (pattern, options) =>
  decodePng(await render(pattern, { format: "png", ticks: 1, label: false, ...options }));

test.each([3, 8, 13])("a close-up at %i px a cell shows the oracle's cells", async (cell) => {
  const cells = soup(cell, { width: 30, height: 30 });
  const frame = await stillOf(await parsePattern(toCsv(cells)), {
    shots: ["at=-12,14 width=21"],
    size: `${21 * cell}x${15 * cell}`,
    ticks: 10,
  });
  const inView = [...after(9, cells, CONWAY).keys()]
    .map(pointOf)
    .map(([x, y]) => [20 - y, x - 3])
    .filter(([r, c]) => r >= 1 && r <= 15 && c >= 1 && c <= 21);
  expect(inView.length).toBeGreaterThan(20);
  expect(cellsIn(frame, { rows: 15, columns: 21, cell }).sort()).toEqual(inView.map(String).sort());
});

test.each([100, 1e3, 1e6, 1e12])("a lone glider shows in a view %i cells wide", async (width) => {
  const options = { shots: [`at=2,2 width=${width}`], size: "64x36", ticks: 8, label: false };
  for (const frame of decodeGif(await render("glider", options)).frames) {
    const { amount, x, y } = inkOf(frame);
    expect(amount).toBeGreaterThan(0.35);
    expect(Math.hypot(x - 32, y - 18)).toBeLessThan(2.5);
  }
});

test("from afar, denser is darker", async () => {
  const bands = [0.02, 0.1, 0.5].flatMap((density, band) =>
    [...soup(band, { width: 160, height: 160 }, 2, density).keys()]
      .map(pointOf)
      .map(([x, y]) => [`${x + 160 * band},${y}`, 1]),
  );
  const pattern = await parsePattern(toCsv(new Map(bands)));
  const frame = await stillOf(pattern, { shots: ["at=-80,240 width=480"], size: "60x20" });
  const [thin, middling, thick] = [0, 20, 40].map((left) => inkOf(frame, left, left + 20).amount);
  expect(middling).toBeGreaterThan(1.2 * thin);
  expect(thick).toBeGreaterThan(1.2 * middling);
});

test("a zoom from tiles with lines to density has no jump in tone", async () => {
  const gif = await render(await parsePattern(blocksToLevel(30)), {
    shots: ["at=0,0 width=12", "at=0,0 width=3000"],
    size: "192x96",
    ticks: 200,
    label: false,
  });
  const tones = decodeGif(gif).frames.map((frame) => inkOf(frame).amount / (192 * 96));
  const changes = tones.slice(1).map((tone, at) => Math.abs(tone - tones[at]));
  expect(Math.max(...changes)).toBeLessThan(0.04);
  expect(Math.min(...tones)).toBeGreaterThan(0.15);
});

test("a frame of 2^78 cells is drawn, and its label counts them exactly", async () => {
  const pattern = await parsePattern(blocksToLevel(40));
  const [counted, written] = await Promise.all(
    ["{pop}", String(2n ** 78n)].map((label) => stillOf(pattern, { label, size: "400x100" })),
  );
  expect(counted.equals(written)).toBe(true);
  expect([counted.at(200, 60) === WHITE, counted.at(20, 60)]).toEqual([false, WHITE]);
});

test("colours apply, and transparent cells are cleared again as the view moves", async () => {
  const options = { camera: "follow", ticks: 60, size: "90x90", lines: false, label: false };
  const [plain, clear, red] = await Promise.all(
    [{}, { dead: "transparent" }, { alive: "red", dead: "navy" }].map(async (colours) =>
      decodeGif(await render("r-pentomino", { ...options, ...colours })).frames.at(-1),
    ),
  );
  const meanings = new Set();
  for (let y = 0; y < 90; y++) {
    for (let x = 0; x < 90; x++) {
      if ([GREEN, WHITE].includes(plain.at(x, y)))
        meanings.add([plain, clear, red].map((frame) => frame.at(x, y)).join());
    }
  }
  expect(meanings).toEqual(new Set([`${GREEN},${GREEN},#ff0000`, `${WHITE},${CLEAR},#000080`]));
});

test.each([
  ["stairs", {}],
  ["stairs", { camera: "whole" }],
  ["random", { grid: 700 }],
  ["glider", { seamless: true }],
])("--size WxH is the exact canvas of %s with %o", async (pattern, options) => {
  const gif = decodeGif(
    await render(pattern, { size: "201x113", ticks: options.seamless ? undefined : 2, ...options }),
  );
  expect([gif.width, gif.height]).toEqual([201, 113]);
  expect(inkOf(gif.frames[0]).amount).toBeGreaterThan(5);
});
