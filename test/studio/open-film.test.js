// The library's openFilm, which is all that the studio knows of a film.
import { expect, test } from "vitest";
import { withFiles } from "../../dist/browser/index.js";
import { openFilm, render } from "../../dist/lib/index.js";
import { decodeApng } from "../support/animations.js";
import { workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { AGEING_RULE } from "../support/studio.js";

const framesOf = async (pattern, options) =>
  decodeApng(Buffer.from(await render(pattern, { ...options, format: "apng" }))).frames;
const isSame = ({ rgba }, { data }) => Buffer.from(rgba.buffer).equals(data);

const NOTES = [
  "at=9,3 to=5,2 text=a block",
  "widths=1-30 at=5,12 text=near",
  "ticks=3-6 text=Tick {tick}",
];

test.each([
  ["gosper-gun", { ticks: 12, notes: NOTES, chart: "population", hold: 2 }],
  ["lwss", { seamless: true, trail: 3, dead: "transparent" }],
  ["r-pentomino", { ticks: 6, camera: "follow", smooth: true, glow: true, size: 120 }],
])("the frames of %s %j, taken backward, are those of its file", async (pattern, options) => {
  const film = await openFilm(pattern, options);
  const frames = await framesOf(pattern, options);
  expect(film.ticks).toHaveLength(frames.length);
  for (const index of [...frames.keys()].reverse())
    expect(isSame(await film.frameAt(index), frames[index]), `frame ${index}`).toBe(true);
  expect(Buffer.from(await film.render()).equals(await render(pattern, options))).toBe(true);
});

test.each([
  ["gosper-gun", { notes: NOTES, axes: true }],
  ["gosper-gun", { trail: 4, shade: "age" }],
  ["gosper-gun", { tile: "round", glow: true, theme: "ember" }],
  ["hex-flower", {}],
  ["wire-circuit", {}],
])("any view of %s %j is the picture that a shot of it makes", async (pattern, more) => {
  const options = { ticks: 9, size: "160x120", grid: "none", ...more };
  const film = await openFilm(pattern, options);
  for (const [index, view] of [
    [5, { at: [5, 12], width: 21 }],
    [5, { at: [-3, 20], width: 75 }],
    [2, { at: [4, 9], width: 15 }],
  ]) {
    const frame = await film.frameAt(index, view);
    expect(frame.shot).toEqual(view);
    expect(isSame(frame, (await framesOf(pattern, { ...options, shots: [view] }))[index])).toBe(
      true,
    );
  }
});

test("objects are shaded in a view that is far from the first", async () => {
  const options = { ticks: 1, size: 90, shade: "objects", add: ["at=3000,3000 pattern=block"] };
  const film = await openFilm("blinker", { ...options, camera: "whole" });
  await film.frameAt(0, { at: [1, 1], width: 9 });
  const view = { at: [3000, 3000], width: 9 };
  const size = `${film.width}x${film.height}`;
  const [wanted] = await framesOf("blinker", { ...options, size, shots: [view] });
  expect(isSame(await film.frameAt(0, view), wanted)).toBe(true);
});

test("it says when things happen, and where they are", async () => {
  const film = await openFilm("glider", {
    ticks: 41,
    every: 4,
    holdFirst: 1,
    shots: ["at=2,2 width=41", "at=0,4 width=41 tick=17", "at=0,4 width=31"],
    notes: ["ticks=9-20 text=a", "at=2,2 move=-1,1/4 text=b", "ticks=99 text=c"],
    add: ["at=9,9 rotate=90 pattern=lwss"],
    names: true,
  });
  expect(film).toMatchObject({
    name: "Glider",
    covers: { from: 1, ticks: 41 },
    shotFrames: [0, 4, 10],
    noteFrames: [[2, 4], [0, 10], undefined],
    addedSizes: [{ width: 4, height: 5 }],
  });
  expect([film.ticks[2], film.times[1], film.times.at(-1)]).toEqual([9, 1.1, 2.1]);
  const { tick, population, view, box, notes } = await film.frameAt(4);
  expect([tick, population, view.at, view.width]).toEqual([17, 14, [0, 4], expect.closeTo(41)]);
  expect(notes).toEqual([{ index: 1, travel: [-4, 4], text: expect.anything() }]);
  // The label is centred on row -2 and column 6, which is two cells down and right of the middle.
  const { x, y, width, height } = notes[0].text;
  const offset = (2 * box.width) / 41;
  expect(Math.abs(x + width / 2 - (box.x + box.width / 2 + offset))).toBeLessThan(1.5);
  expect(Math.abs(y + height / 2 - (box.y + box.height / 2 + offset))).toBeLessThan(1.5);
});

test("it gives the state of each cell, and the object that it is in", async () => {
  const options = {
    grid: "none",
    from: 30,
    ticks: 2,
    add: ["at=20,20 pattern=beehive", "at=5000,0 pattern=boat"],
  };
  const film = await openFilm("glider", options);
  const [, { cells }] = await allTicks("glider", options);
  const alive = [];
  for (let r = -10; r < 25; r++)
    for (let c = 0; c < 25; c++) if (await film.stateAt(1, [r, c])) alive.push({ r, c, v: 1 });
  expect(alive).toEqual(cells.slice(0, -5));
  const { r, c } = cells[0];
  expect(await film.objectAt(1, [r, c])).toMatchObject({
    name: "glider",
    kind: "spaceship",
    period: 4,
  });
  const corners = [
    [20, 20],
    [22, 23],
  ];
  expect(await film.objectAt(1, [21, 21])).toMatchObject({ name: "beehive", corners });
  expect(await film.objectAt(1, [21, 24])).toBeNull();
  expect(await film.objectAt(1, [21, 29], { reach: 6 })).toMatchObject({ name: "beehive" });
  expect(await film.objectAt(1, [5001, 1])).toMatchObject({ name: "boat" });
  expect(await (await openFilm("brain-ship")).objectAt(0, [1, 1], { reach: 3 })).toBeNull();
});

test("a far cell is not taken for a near one", async () => {
  const film = await openFilm("block", { grid: "none", ticks: 1 });
  const states = [];
  for (const c of [1, 1 + 2 ** 32]) states.push(await film.stateAt(0, [1, c]));
  expect(states).toEqual([1, 0]);
  expect(await film.objectAt(0, [1, 1 + 2 ** 32])).toBeNull();
});

test("a draft keeps the first choice of auto, which may be too large", async () => {
  const options = { auto: true, maxBytes: "20KB" };
  const [draft, film] = [
    await openFilm("r-pentomino", options, { isDraft: true }),
    await openFilm("r-pentomino", options),
  ];
  expect(draft.ticks.length).toBeGreaterThan(film.ticks.length);
  const bytes = await render("r-pentomino", options);
  expect(bytes.equals(await film.render())).toBe(true);
  expect(bytes.equals(await render("r-pentomino", film.options))).toBe(true);
});

test("an SVG's round tiles are drawn round", async () => {
  const options = { ticks: 1, grid: 5, tile: "round" };
  const film = await openFilm("block", { ...options, format: "svg" });
  expect(isSame(await film.frameAt(0), (await framesOf("block", options))[0])).toBe(true);
  await expect(openFilm("block", { format: "csv" })).rejects.toThrow("is not one film");
});

test("a browser's withFiles finds what Node finds on a disk", async () => {
  const table = AGEING_RULE.slice(AGEING_RULE.indexOf("n_states"), AGEING_RULE.indexOf("@COLORS"));
  const files = {
    "in/glider.rle": "x = 2, y = 1, rule = Old\nAA!",
    "in/old.table": table,
    "in/old.colors": "color = 2 0 0 255",
    "Ageing.rule": AGEING_RULE,
  };
  const { path } = workspace(files);
  const life = withFiles(
    new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
  for (const rule of [undefined, "Ageing.rule"]) {
    const inNode = await render(path("in/glider.rle"), { ticks: 2, rule: rule && path(rule) });
    expect(inNode.equals(await life.render("in/glider.rle", { ticks: 2, rule }))).toBe(true);
  }
  await expect(life.render("glider", { rule: "no.rule" })).rejects.toThrow("no such rule file");
  await expect(life.render("glider", { font: "no.ttf" })).rejects.toThrow("no such font file");
});
