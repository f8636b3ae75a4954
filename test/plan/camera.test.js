import { expect, test } from "vitest";
import { parsePattern, render } from "../../dist/lib/index.js";
import { readSettings } from "../../src/app/options/settings.ts";
import { planPreview } from "../../src/app/pipeline.ts";
import { encloses } from "../../src/core/geometry.ts";
import { framePlanAt } from "../../src/plan/model/plan.ts";
import { frameCount } from "../../src/plan/model/span.ts";
import { workspace } from "../support/command.js";
import { newContext, readPattern } from "../support/context.js";
import { after, boxOf, CONWAY } from "../support/oracle.js";
import { decodeGif, decodePng, inkOf } from "../support/pictures.js";
import { cellsOf } from "../support/worlds.js";

const PENTOMINO = "b2o$2o$bo!";
const BARE = { label: false, lines: false };

/** Plans a film, and returns each frame's generation and its view in cells. */
async function planFrames(rle, options) {
  const pattern = await readPattern(rle, { name: "test" });
  const context = newContext();
  const plan = await planPreview(pattern, readSettings(options), context);
  const frames = Array.from({ length: frameCount(plan.span) }, (_, index) => {
    const { generation, view } = framePlanAt(plan, index);
    return { generation, ...view.box };
  });
  return { frames, start: cellsOf(pattern.cells) };
}

const changesIn = (series) => series.slice(1).map((value, at) => value - series[at]);
const largest = (series) => Math.max(...series.map(Math.abs));

test("whole is one view that holds all the action, without the gliders that escape", async () => {
  const { frames, start } = await planFrames(PENTOMINO, {
    camera: "whole",
    ticks: 1200,
    every: 10,
  });
  expect(new Set(frames.map(({ x, y, width }) => [x, y, width].join())).size).toBe(1);
  expect(encloses(frames[0], boxOf(after(100, start, CONWAY)))).toBe(true);
  // The ash is 109 cells wide, and the gliders are 500 apart by then.
  expect(frames[0].width).toBeGreaterThan(109);
  expect(frames[0].width).toBeLessThan(180);
});

test("follow widens with the action, and neither jerks nor shakes", async () => {
  const options = { camera: "follow", ticks: "auto", duration: 10 };
  const { frames, start } = await planFrames(PENTOMINO, options);
  let cells = start;
  let reached = 0;
  for (const frame of frames.filter(({ generation }) => generation < 80)) {
    cells = after(frame.generation - reached, cells, CONWAY);
    reached = frame.generation;
    expect(encloses(frame, boxOf(cells))).toBe(true);
  }
  expect(frames[0].width).toBeLessThan(50);
  expect(frames.at(-1).width).toBeGreaterThan(109);
  expect(frames.at(-1).width).toBeLessThan(180);

  const pan = changesIn(frames.map(({ x, width }) => x + width / 2));
  const zoom = changesIn(frames.map(({ width }) => Math.log(width)));
  for (const speeds of [pan.map((distance, at) => distance / frames[at].width), zoom]) {
    expect(largest(changesIn(speeds))).toBeLessThan(0.003);
    const moving = speeds.filter((speed) => Math.abs(speed) > 1e-4).map(Math.sign);
    expect(changesIn(moving).filter(Boolean).length).toBeLessThan(5);
  }
});

test("follow keeps a spaceship in the middle, and stands still for an oscillator", async () => {
  const options = { camera: "follow", ticks: 400, every: 4, size: "120x120", ...BARE };
  for (const frame of decodeGif(await render("glider", options)).frames) {
    const { x, y } = inkOf(frame);
    expect(Math.hypot(x - 60, y - 60)).toBeLessThan(15);
  }
  const { frames } = decodeGif(await render("pulsar", { ...options, ticks: 30, every: 3 }));
  expect(frames.every((frame) => frame.equals(frames[0]))).toBe(true);
});

test("follow stays close to a spaceship however fast time goes", async () => {
  const { frames } = await planFrames("bo$2bo$3o!", { camera: "follow", ticks: 1e6, duration: 4 });
  expect(frames.at(-1).x).toBeGreaterThan(249_900);
  expect(largest(frames.map(({ width }) => width))).toBeLessThan(30);
});

test("zoom-out goes from the busy place to the whole, and time speeds up", async () => {
  const blockAndBeacon = "2o$2o899$1500b2o$1500b2o$1502b2o$1502b2o!";
  const { frames, start } = await planFrames(blockAndBeacon, { camera: "zoom-out" });
  const beacon = { x: 1500, y: 900, width: 4, height: 4 };
  expect(frames.length).toBe(250);
  expect(frames[0].width).toBeLessThan(60);
  expect(frames.every((frame) => encloses(frame, beacon))).toBe(true);
  expect(encloses(frames.at(-1), boxOf(start))).toBe(true);
  expect(changesIn(frames.map(({ width }) => width)).every((change) => change >= 0)).toBe(true);

  const passed = (from) => frames[from + 40].generation - frames[from].generation;
  expect(passed(200)).toBeGreaterThan(10 * passed(0));
});

test("between shots the zoom is geometric, the move is eased, and the target stays in view", async () => {
  const { frames } = await planFrames(PENTOMINO, {
    shots: ["at=0,0 width=10000", { at: "3000,-4000", width: 100 }],
    ticks: 101,
  });
  const widths = frames.map(({ width }) => width);
  expect([widths[0], Math.round(widths[50]), widths[100]]).toEqual([10_000, 1000, 100]);
  expect(widths[0] / widths[1]).toBeLessThan(1.01);
  const target = { x: -4001, y: -2997, width: 1, height: 1 };
  expect(frames.every((frame) => encloses(frame, target))).toBe(true);
});

test("a shot is reached at its tick and at its time", async () => {
  const { frames } = await planFrames(PENTOMINO, {
    shots: [
      "at=1,1 width=20 tick=11",
      "at=1,1 width=40 tick=31 time=2",
      "at=1,1 width=300 tick=1e4 time=4",
    ],
  });
  expect(frames.length).toBe(100);
  expect([0, 50, 99].map((at) => [frames[at].generation + 1, frames[at].width])).toEqual([
    [11, 20],
    [31, 40],
    [1e4, 300],
  ]);
});

test("a shot's place is in the file's own coordinates, however far out", async () => {
  const far = 2 ** 45;
  const pattern = await parsePattern(`r,c\n${far},${-far}\n${far + 4},${-far + 2}`);
  const options = { shots: [`at=${far},${-far} width=11`], size: "110x110", ticks: 1, ...BARE };
  const { amount, x, y } = inkOf(decodeGif(await render(pattern, options)).frames[0]);
  expect([amount, x, y]).toEqual([200, 65, 35]);
});

test("a still and PNG frames are the film's own frames, and a sheet has a panel for each", () => {
  const space = workspace();
  const line = "run r-pentomino --camera follow --ticks 40 --size 96x64";
  for (const out of ["film.gif", "last.png", "frames/", "sheet.png --format sheet --columns 8"])
    space.ok(`${line} --out ${out}`);
  const { frames } = decodeGif(space.read("film.gif"));
  expect(decodePng(space.read("last.png")).equals(frames[39])).toBe(true);
  expect(decodePng(space.read("frames/frame-0020.png")).equals(frames[19])).toBe(true);
  expect(decodePng(space.read("sheet.png"))).toMatchObject({ width: 8 * 96, height: 5 * 64 });
});

test("the command, a manifest and the library give the same bytes, which pass --check", async () => {
  const shots = ["at=2,4 width=12", { at: [0, 0], width: 90, tick: 100 }];
  const options = { shots, duration: 1, holdFirst: 0.5, size: "80x60" };
  const space = workspace({
    "all.json": JSON.stringify({ animations: [{ pattern: "acorn", out: "a.gif", ...options }] }),
  });
  const flags = ["--shot", shots[0], "--shot", "at=0,0 width=90 tick=100"];
  space.ok([
    ..."run acorn --duration 1 --hold-first 0.5 --size 80x60 -o a.gif".split(" "),
    ...flags,
  ]);
  space.ok("batch --manifest all.json --check");
  expect(space.read("a.gif").equals(await render("acorn", options))).toBe(true);
  expect(space.life("batch --manifest all.json --check --camera whole").status).toBe(3);
});

test("a camera leaves a file's own grid in force, and otherwise has no board", () => {
  const space = workspace({ "torus.rle": "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!" });
  const [onTorus, free] = ["torus.rle", "glider"].map((pattern) =>
    space
      .ok(`run ${pattern} --camera whole --ticks 400 --every 320 --format stats --out -`)
      .text.match(/(?<=^\d+,).*/gm),
  );
  expect(onTorus[1]).toBe(onTorus[0]);
  expect(free).toEqual(["5,1,3,1,3", "5,-79,-77,81,83"]);
});

test.each([
  [["--shot", "at=1,1"], /shot 1 has no width/],
  [["--shot", "at=1,1 widht=9"], /widht.*\n.*width/],
  [["--shot", "at=1 width=9"], /shot 1's at/],
  [["--shot", "at=1,1 width=9 tick=9", "--shot", "at=1,1 width=9 tick=3"], /shot 2's tick/],
  [["--shot", "at=1,1 width=9 tick=99", "--from", "1", "--ticks", "9"], /covers ticks 1 to 9/],
  [["--shot", "at=1,1 width=9", "--camera", "follow"], /--shot/],
  [["--camera", "zoom-out", "--seamless"], /--seamless/],
  [["--camera", "folow"], /follow/],
  [["--size", "640x"], /--size/],
])("%j is wrong usage", (options, message) => {
  const { status, stderr } = workspace().life(["run", "glider", ...options]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each(["640x160", "480x270", "300x300", "160x640"])(
  "a %s picture holds all of a tall pattern and of a wide one",
  async (size) => {
    for (const rle of ["2o$2o90$2o$2o!", "2o90b2o$2o90b2o!"]) {
      for (const camera of ["whole", "follow"]) {
        const { frames, start } = await planFrames(rle, { camera, size, ticks: 3 });
        for (const frame of frames) {
          expect(encloses(frame, boxOf(start))).toBe(true);
          const { width, height } = boxOf(start);
          expect(Math.max(width / frame.width, height / frame.height)).toBeGreaterThan(0.7);
        }
      }
    }
  },
);
