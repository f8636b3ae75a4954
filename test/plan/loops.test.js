import { expect, test } from "vitest";
import { loadSource } from "../../src/app/load-source.ts";
import { readSettings } from "../../src/app/options/settings.ts";
import { toFilmOptions, toPlanOptions } from "../../src/app/options/stage-options.ts";
import { findSource } from "../../src/io/sources.ts";
import { planPanels } from "../../src/plan/planner.ts";
import { Painter } from "../../src/render/film/paint.ts";
import { createFilm } from "../../src/render/renderer.ts";
import { workspace } from "../support/command.js";
import { newContext, readPattern } from "../support/context.js";
import { allTicks } from "../support/library.js";
import { decodeGif, GREEN } from "../support/pictures.js";

const ROW_OF_TEN = "10o!";

/** Runs the loop's own plan for one frame more, and returns that frame as RGBA bytes. */
async function frameAfterLast(name, options) {
  const settings = readSettings({ seamless: true, ...options });
  const context = newContext();
  const pattern = await (name === ROW_OF_TEN
    ? readPattern(name, { name })
    : loadSource(findSource(name), {}, context));
  const panels = [{ pattern, context }];
  const [plan] = await planPanels(panels, toPlanOptions(settings, false));
  const longer = { ...plan, span: { ...plan.span, length: plan.span.length + 1 } };
  const film = createFilm([longer], panels, toFilmOptions(settings, false));
  const painter = new Painter(film);
  let pixels;
  for await (const frame of film.frames) pixels = painter.paint(frame);
  const colours = film.palette.colours.map((colour) => [...colour, 255]);
  return Buffer.alloc(4 * pixels.length).map((_, at) => colours[pixels[at >> 2]][at & 3]);
}

test.each([
  ["block", {}, 1],
  ["pulsar", {}, 3],
  [ROW_OF_TEN, {}, 15],
  ["glider", {}, 4],
  ["lwss", {}, 4],
  ["copperhead", { cell: 7 }, 10],
  ["glider", { grid: 8, edges: "wrap" }, 32],
  ["glider", { grid: 20 }, 4],
  ["glider", { shade: "change" }, 4],
  ["pulsar", { shade: "age" }, 3],
  ["gosper-gun", { shade: "age", cell: 3 }, 30],
  ["gosper-gun", {}, 30],
  ["gosper-gun", { grid: 100 }, 30],
  ["gosper-gun", { grid: 60, edges: "dead" }, 60],
  ["gosper-gun", { every: 4 }, 15],
  ["simkin-gun", { size: 200 }, 120],
  ["r-pentomino", {}, 2],
  ["pulsar", { trail: 7 }, 3],
  ["glider", { trail: 9 }, 4],
  ["loafer", { trail: 5, from: 30 }, 7],
  ["gosper-gun", { trail: 40 }, 30],
  ["brain-ship", { trail: 2 }, 1],
  ["blinker-puffer", {}, 8],
  ["blinker-puffer", { grid: 20 }, 8],
  ["blinker-puffer", { grid: "400x30", cell: 2 }, 8],
  ["blinker-puffer", { every: 3, from: 6 }, 8],
  ["space-rake", {}, 20],
  ["space-rake", { trail: 30 }, 20],
])(
  "%s with %j loops in %i frames, and the next would be the first",
  async (name, options, count) => {
    const flags = Object.entries(options).flatMap(([key, value]) => [`--${key}`, String(value)]);
    const source = name === ROW_OF_TEN ? "-" : name;
    const { frames } = decodeGif(
      workspace().ok(["run", source, "--seamless", ...flags, "--out", "-"], name).stdout,
    );
    expect(frames).toHaveLength(count);
    expect(frames[0].coloursIn()).toContain(options.shade === "age" ? "#9bd335" : GREEN);
    expect(frames.slice(1).some((frame) => frame.equals(frames[0]))).toBe(false);
    expect((await frameAfterLast(name, options)).equals(frames[0].data)).toBe(true);
  },
);

test("the lines scroll behind a spaceship by even steps", () => {
  const { frames } = decodeGif(
    workspace().ok("run glider --seamless --cell 12 --margin 0 --out -").stdout,
  );
  const firstLine = (frame) =>
    Array.from({ length: 12 }, (_, x) => frame.at(x + 1, 1)).indexOf("#d3d3d3") + 1;
  expect(frames.map(firstLine)).toEqual([12, 9, 6, 3]);
});

test("a followed ship is whole in every frame, and a gun's stream reaches the edge", async () => {
  expect((await allTicks("hwss", { seamless: true })).map(({ cells }) => cells.length)).toEqual([
    13, 18, 13, 18,
  ]);
  const gun = await allTicks("gosper-gun", { seamless: true });
  expect(gun.some(({ cells }) => cells[0].r === 1)).toBe(true);
});

test("through a free camera, a rake's loop is the same a tick and a period later", () => {
  const framesFrom = (tick) =>
    decodeGif(
      workspace().ok(
        `run space-rake --seamless --camera whole --size 200x90 --from ${tick} --out -`,
      ).stdout,
    ).frames;
  const loop = framesFrom(2001);
  const later = framesFrom(2022);
  expect(later.map((frame, at) => frame.equals(loop[(at + 1) % 20]))).toEqual(Array(20).fill(true));
});

test("a puffer's tip stays on any board, and its exhaust runs off the far edge", async () => {
  for (const grid of ["fit", 20, "300x24"]) {
    const ticks = await allTicks("blinker-puffer", { seamless: true, grid });
    const columns = ticks.flatMap(({ cells }) => cells.map(({ c }) => c));
    expect(Math.min(...columns)).toBe(1);
    expect(Math.max(...columns)).toBeLessThan(ticks[0].width);
  }
});

test("what cannot loop is refused with what to try", () => {
  const space = workspace();
  expect(space.life("run diehard --seamless")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/dies at generation 130.*\n.*--ticks auto/),
  });
  expect(space.life("run acorn --seamless --limit 100")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/nothing repeats.*\n.*--ticks.*--limit/),
  });
  expect(space.life("run pulsar --seamless --grid 13")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/15x15/),
  });
  expect(space.list()).toEqual([]);
});

test("an offset never clips a loop", async () => {
  await expect(allTicks("lwss", { seamless: true, offset: "0,0" })).rejects.toThrow(
    /leave the board/,
  );
  const ticks = await allTicks("lwss", { seamless: true, offset: "3,3" });
  expect(ticks.map(({ cells }) => cells.length)).toEqual([9, 12, 9, 12]);
});
