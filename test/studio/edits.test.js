// The pure functions that edit a project, held to the films that their results make.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openFilm } from "../../dist/lib/index.js";
import { readSettings } from "../../src/app/options/settings.ts";
import { toOptions } from "../../src/app/options/write-settings.ts";
import { formatCommand, formatManifestEntry } from "../../src/studio/project/command.ts";
import { CellMap } from "../../src/studio/project/geometry.ts";
import { retimeNote } from "../../src/studio/project/notes.ts";
import { checkSettings, withAuto, withOption } from "../../src/studio/project/project.ts";
import { keepShot, moveShot, removeShot } from "../../src/studio/project/shots.ts";
import { workspace } from "../support/command.js";

const open = (pattern, settings) => openFilm(pattern, toOptions(checkSettings(settings)));
const outlineOf = ({ covers, times, width, height }) => [
  covers,
  times.at(-1).toFixed(2),
  width,
  height,
];

describe.each([
  ["stairs", {}],
  ["acorn", { camera: "follow", from: 50, ticks: 900, duration: 4 }],
  ["gosper-gun", { seamless: true, cycles: 2, legend: true }],
  ["lwss", { seamless: true }],
  ["blinker-puffer", { seamless: true }],
  ["hex-flower", { ticks: 5, duration: 3, fps: 10 }],
  ["diehard", { ticks: "auto", grid: 60, edges: "open" }],
  ["block", { every: 3, duration: 2, interval: 0.2 }],
  ["block", { ticks: 4, duration: 2, fps: 9, holdFirst: 1, hold: 3, dissolve: 0.5 }],
  ["glider", { camera: "zoom-out", size: "320x180" }],
  ["glider", { shots: ["at=1,1 width=9", "at=5,5 width=19", "at=9,9 width=29 tick=60 time=3"] }],
])("shots in %s %j", (pattern, options) => {
  test("are reached when they were kept, and change nothing but the camera", async () => {
    let settings = readSettings(options);
    let film = await open(pattern, settings);
    for (const [share, at] of [
      [0, [3, 4]],
      [0.8, [-7, 12]],
    ]) {
      const frame = Math.floor(share * film.ticks.length);
      const seen = await film.frameAt(frame, { at, width: 31 });
      const before = film;
      const edit = keepShot(settings, film, frame, seen.shot);
      film = await open(pattern, (settings = checkSettings(edit.settings)));
      // A loop starts when all that is in its view has settled.
      const skipped = settings.seamless ? 1 : 0;
      expect(outlineOf(film).slice(skipped)).toEqual(outlineOf(before).slice(skipped));
      const { view, tick } = await film.frameAt(film.shotFrames[edit.index]);
      expect(view.width).toBeCloseTo(31);
      if (settings.seamless && tick !== seen.tick) continue;
      // Between the two shots, the frames may fall on other ticks than they did.
      expect(Math.abs(tick - seen.tick)).toBeLessThanOrEqual(film.covers.ticks / 50);
      if (settings.seamless || !options.seamless)
        expect(Math.hypot(view.at[0] - at[0], view.at[1] - at[1])).toBeLessThan(1.5);
    }
    const moved = moveShot(settings, film, 0, 1);
    const shorter = await open(pattern, removeShot(settings, film, settings.shots.length - 1));
    expect(outlineOf(shorter)).toEqual(outlineOf(film));
    expect(outlineOf(await open(pattern, moved.settings))).toEqual(outlineOf(film));
  });
});

test("a view that is kept late in a spaceship's loop is the view at that frame", async () => {
  const settings = readSettings({ seamless: true, cycles: 6, size: "200x200" });
  const film = await open("lwss", settings);
  const view = { at: [3, -20], width: 61 };
  const edit = keepShot(settings, film, 20, (await film.frameAt(20, view)).shot);
  const kept = await (await open("lwss", edit.settings)).frameAt(20);
  expect([kept.tick, kept.view.at]).toEqual([film.ticks[20], view.at]);
});

test("a view that is kept where a shot is takes its place and its timing", async () => {
  const settings = readSettings({
    shots: ["at=1,1 width=9 tick=1", "at=2,2 width=9 tick=9 time=1"],
  });
  const film = await open("glider", settings);
  const edit = keepShot(settings, film, film.shotFrames[1], { at: [5, 5], width: 30 });
  expect(toOptions(edit.settings).shots.slice(1)).toEqual([
    { at: "5,5", width: 30, tick: 9, time: 1 },
  ]);
});

test("options that go together are taken away together", () => {
  const after = (options, edit) => toOptions(checkSettings(edit(readSettings(options))));
  const smooth = { smooth: true, fps: 30, interval: 0.5 };
  expect(after(smooth, (old) => withOption(old, "smooth", undefined))).toEqual({ interval: 0.5 });
  const torus = { grid: "30x30", edges: "wrap", plays: 2 };
  expect(after({ ...torus, ticks: 9 }, withAuto)).toEqual({ ...torus, auto: true });
  expect(after({ grid: 30, edges: "open", hold: 1 }, withAuto)).toEqual({ auto: true });
});

test("a shot is timed past a first hold that a note has turned into frames", async () => {
  const options = { ticks: 2, duration: 2, fps: 10, holdFirst: 1, notes: ["time=0.5- text=a"] };
  const settings = readSettings({ ...options, shots: ["at=1,1 width=9"] });
  const edit = keepShot(settings, await open("block", settings), 25, { at: [4, 4], width: 21 });
  const film = await open("block", edit.settings);
  expect([edit.settings.shots[1].seconds, film.shotFrames]).toEqual([1.5, [0, 25]]);
  expect((await film.frameAt(25)).shot).toEqual({ at: [4, 4], width: 21 });
});

test("a shot that is moved past another changes places with it", async () => {
  const settings = readSettings({ shots: ["at=1,1 width=9", "at=2,2 width=9 tick=20"], ticks: 50 });
  const { settings: moved, index } = moveShot(settings, await open("glider", settings), 0, 30);
  expect([index, toOptions(checkSettings(moved))]).toEqual([
    1,
    {
      from: 1,
      ticks: 50,
      shots: [
        { at: "2,2", width: 9, tick: 20 },
        { at: "1,1", width: 9, tick: 31 },
      ],
    },
  ]);
});

test.each([
  { ticks: 30, holdFirst: 1 },
  { ticks: 900, duration: 2 },
  { ticks: 4, duration: 2, fps: 12 },
  { ticks: 9, smooth: true },
  { seamless: true },
])("a note shows in just the frames that it is given, with %j", async (options) => {
  const settings = readSettings({ ...options, grid: "none" });
  const film = await open("gosper-gun", settings);
  const frame = fc.nat(film.ticks.length - 1);
  const ranges = fc.sample(fc.tuple(frame, frame), { seed: 32, numRuns: 40 });
  const frames = [...ranges, [0, film.ticks.length - 1]].map((ends) => ends.sort((a, b) => a - b));
  const notes = frames.map((ends) => retimeNote({ at: { r: 1, c: 1 }, text: "a" }, film, ...ends));
  expect((await open("gosper-gun", { ...settings, notes })).noteFrames).toEqual(frames);
});

test.each([false, true])(
  "a view keeps its cell under the pointer (hexagons: %s)",
  (isHexagonal) => {
    const box = { x: 10, y: 30, width: 400, height: 300 };
    const place = fc.integer({ min: -1e9, max: 1e9 });
    const point = fc.record({ x: fc.nat(400), y: fc.nat(300) });
    const zoom = fc.constantFrom(0.3, 1, 2.5);
    const property = fc.property(place, place, point, point, zoom, (r, c, near, to, factor) => {
      const map = CellMap.of({ at: [r, c], width: 50 }, box, isHexagonal);
      expect(map.cellAt({ x: 210, y: 180 })).toEqual({ r, c });
      const cell = map.cellAt(near);
      const view = map.dragged(map.pixelOf(cell), to, factor, box).viewIn(box);
      expect(view.width).toBeCloseTo(50 / factor);
      expect(CellMap.of(view, box, isHexagonal).cellAt(to)).toEqual(cell);
    });
    fc.assert(property, { seed: 32 });
  },
);

test("a shell reads the command as the settings, and the manifest's entry makes the same", () => {
  const nasty = `-'"$(touch x)\`!\\ {a} %d`;
  const name = `${nasty}.rle`;
  const space = workspace({ [name]: "bo$2bo$3o!" });
  const settings = checkSettings(
    readSettings({
      ticks: 2,
      label: `${nasty}\x1b[2J`,
      legend: false,
      lines: false,
      rulePath: ["a b", "c"],
      offset: [30, 30],
      notes: [{ at: [1, 1], text: ` ${nasty}\nat=5,5\t` }],
      add: [{ at: [9, 9], pattern: name }],
    }),
  );
  const project = { pattern: name, settings, files: new Map([[name, {}]]) };
  const command = formatCommand(project);
  expect(command).not.toMatch(/\p{Cc}/u);
  expect(command).toContain("--rule-path 'a b' --rule-path c");
  expect(space.shell(command)).toMatchObject({ status: 0 });
  space.write("m.json", `{ "animations": [${formatManifestEntry(project)}] }`);
  space.ok("batch --manifest m.json --check");
  expect(space.list()).toEqual([`${nasty}.gif`, name, "m.json"]);
});
