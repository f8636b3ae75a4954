// A frame that is asked for out of order is the frame of a run from the start.
import { createHash } from "node:crypto";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { finishFilm } from "../../src/app/pipeline.ts";
import { Scheduler } from "../../src/core/scheduler.ts";
import { Runner } from "../../src/engine/runner.ts";
import { quickestTuningOf } from "../../src/engine/runner-tuning.ts";
import { Checkpoints } from "../../src/plan/simulation/checkpoints.ts";
import { Simulation } from "../../src/plan/simulation/simulation.ts";
import { ToneMap } from "../../src/render/cells/tone-map.ts";
import { Painter } from "../../src/render/film/paint.ts";
import { workspace } from "../support/command.js";
import { newContext, readPattern } from "../support/context.js";
import { makeFilm } from "../support/films.js";

afterEach(() => vi.restoreAllMocks());

/** So few and so often that every film here saves, restores and thins them. */
const TIGHT = { maxCount: 5, maxBytes: 2 ** 24, minWork: 1 };
const digestOf = (film, frame) => {
  const hash = createHash("sha256").update(frame.rgba ?? new Painter(film).paint(frame));
  return hash.update(JSON.stringify([frame.endsAt, frame.panels])).digest("hex");
};

async function expectSameInAnyOrder(film) {
  const inOrder = [];
  for await (const frame of film.frames) inOrder.push(digestOf(film, frame));
  expect(new Set(inOrder).size).toBe(film.count);
  const last = film.count - 1;
  const [random] = fc.sample(fc.array(fc.nat(last), { minLength: 25, maxLength: 25 }), 1);
  const order = [last, 0, last - 1, last - 1, 2, 3, 5, 4, ...random];
  const sought = [];
  for (const index of order) sought.push([index, digestOf(film, await film.frameAt(index))]);
  expect(sought).toEqual(order.map((index) => [index, inOrder[index]]));
}

const SOUP = { grid: 40, edges: "wrap", ticks: 300, every: 7, size: 160 };
const FLIGHT = ["at=0,0 width=12", "at=30,-25 width=60", "at=-5,5 width=20"];

test.each([
  ["stairs", { size: 240 }],
  ["stairs", { ticks: 40, trail: 6, chart: "population", label: "{tick} {pop}", size: 240 }],
  ["r-pentomino", { from: 50, ticks: 300, every: 9, shade: "age", size: 160 }],
  ["random", { ...SOUP, shade: "change" }],
  ["random", { ...SOUP, rule: "345/2/4", trail: 3 }],
  ["random", { ...SOUP, rule: "B36/S23:K40*,40", grid: undefined, edges: undefined }],
  ["random", { rule: "B01245/S0125:T30,30", ticks: 201, every: 5, size: 120 }],
  ["acorn", { rule: "B3/S23:T0,20", ticks: 300, every: 7, size: 160 }],
  ["glider", { grid: 12, edges: "wrap", ticks: 1e7, every: 333_331, size: 120 }],
  ["bug", { camera: "follow", ticks: 120, every: 4, size: 120 }],
  ["wire-circuit", { ticks: 200, every: 7, size: 200 }],
  ["copperhead", { seamless: true, cycles: 3, trail: 5, size: 120 }],
  ["r-pentomino", { camera: "follow", ticks: 200, duration: 2, trail: 12, size: 120 }],
  ["r-pentomino", { shots: FLIGHT, ticks: 60, duration: 3, trail: 20, size: 120 }],
  ["r-pentomino", { shots: FLIGHT, from: 90, ticks: 150, duration: 3, shade: "age", size: 120 }],
  ["random", { ...SOUP, shade: "objects", names: true, trail: 2 }],
  ["r-pentomino", { shots: FLIGHT, ticks: 150, duration: 3, shade: "objects", names: true }],
  ["hex-flower", { shots: FLIGHT, ticks: 30, duration: 2, trail: 4, size: 120 }],
  ["gosper-gun", { shots: ["at=0,18 width=90"], ticks: 1e12, every: 33_333_333_337, size: 180 }],
  [["acorn", "rabbits"], { ticks: 200, every: 7, trail: 2, size: 300 }],
])("%j with %j", async (pattern, options) => {
  const restores = vi.spyOn(Checkpoints.prototype, "findBefore");
  await expectSameInAnyOrder(await makeFilm(pattern, options, TIGHT));
  expect(restores.mock.results.some(({ value }) => value !== undefined)).toBe(true);
});

test.each([
  ["stairs", { ticks: 12, glow: true, trail: 3, tile: "round", size: 240 }],
  ["random", { ...SOUP, every: undefined, duration: 1, trail: 6, dissolve: 0.4 }],
  ["random", { ...SOUP, every: undefined, ticks: 900, duration: 1, shade: "age" }],
  ["r-pentomino", { shots: FLIGHT, ticks: 60, duration: 2, trail: 9, size: 240 }],
  ["copperhead", { seamless: true, shade: "objects", size: 120 }],
])("%j under --smooth with %j", async (pattern, options) => {
  const film = await makeFilm(pattern, { smooth: true, ...options }, TIGHT);
  await expectSameInAnyOrder(await finishFilm(film));
});

const OUT_AND_BACK = ["at=0,0 width=30", "at=0,0 width=900", "at=10,10 width=30"];

/** The only thing that a seek may estimate is the gain's cap, so here no frame inherits one. */
async function expectSameFromAfar(pattern, options) {
  const nextCurve = Reflect.get(ToneMap.prototype, "nextCurve");
  vi.spyOn(ToneMap.prototype, "nextCurve").mockImplementation((...given) =>
    nextCurve.apply(new ToneMap(), given),
  );
  await expectSameInAnyOrder(await makeFilm(pattern, { ...options, size: 90 }, TIGHT));
}

test.each([{ trail: 40 }, { shade: "age" }])("zooming out and back in with %j", (options) =>
  expectSameFromAfar("acorn", { shots: OUT_AND_BACK, ticks: 900, duration: 2, ...options }),
);

test("from afar, a square in which no state has a majority keeps its colour", () => {
  // Each cell becomes the sum of its neighbours, modulo 5, which mixes the states evenly.
  const lines = Array.from({ length: 5 ** 5 }, (_, number) => {
    const cells = number.toString(5).padStart(5, "0").split("").map(Number);
    return [...cells, (cells[1] + cells[2] + cells[3] + cells[4]) % 5].join();
  });
  const header = "@RULE Sum\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n";
  const rule = workspace({ "Sum.rule": header + lines.join("\n") }).path("Sum.rule");
  return expectSameFromAfar("acorn", { rule, shots: ["at=0,0 width=6000"], ticks: 120, every: 7 });
});

test("cycles are skipped only from where the world has begun to repeat", async () => {
  const [plan] = (
    await makeFilm("r-pentomino", { grid: 64, edges: "wrap", ticks: 1e6, every: 1e5 })
  ).plans;
  const populationAt = async (simulation, generation) =>
    (await simulation.worldAt(generation)).population();
  const simulation = new Simulation(plan, newContext());
  await simulation.worldAt(900_000);
  expect(await populationAt(simulation, 600_000)).toBe(
    await populationAt(new Simulation(plan, newContext()), 600_000),
  );
});

test.each([false, true])(
  "a distant frame does not depend on the one asked for before it (glow: %s)",
  async (glow) => {
    const soup = { grid: 300, edges: "open", camera: "whole", ticks: 600, every: 30, size: 60 };
    const film = await finishFilm(await makeFilm("random", { ...soup, glow }));
    const afterFrame = async (earlier) => {
      await film.frameAt(earlier);
      return digestOf(film, await film.frameAt(15));
    };
    expect(await afterFrame(0)).toBe(await afterFrame(19));
  },
);

test("a seek back runs from a checkpoint, and checkpoints stay within their limits", async () => {
  const context = newContext();
  const [plan] = (await makeFilm("random", { grid: 256, edges: "wrap", ticks: 4000, size: 64 }))
    .plans;
  for (const limits of [
    { maxCount: 16, maxBytes: Infinity, minWork: 1 },
    { maxCount: Infinity, maxBytes: 200_000, minWork: 1 },
  ]) {
    const simulation = new Simulation(plan, context, "rendering", limits);
    const population = (await simulation.worldAt(3000)).population();
    await simulation.worldAt(3999);
    expect(simulation.checkpoints.saved.length).toBeLessThanOrEqual(limits.maxCount);
    expect(simulation.checkpoints.byteLength).toBeLessThanOrEqual(limits.maxBytes);

    const steps = vi.spyOn(Object.getPrototypeOf(simulation.main), "advance");
    expect((await simulation.worldAt(3000)).population()).toBe(population);
    await simulation.worldAt(10);
    await simulation.worldAt(3990);
    expect(steps.mock.calls.length).toBeLessThan(1500);
    steps.mockRestore();
  }
});

test("a far world that skipped cycles is not refused, or stepped all the way, after going back", async () => {
  const film = await makeFilm(
    "pulsar",
    { grid: 1024, edges: "wrap", from: 1e9, ticks: 12_000, size: 64 },
    TIGHT,
  );
  const simulation = new Simulation(film.plans[0], newContext(), "rendering", TIGHT);
  const populationAt = async (generation) => (await simulation.worldAt(generation)).population();
  const [first, last] = [film.plans[0].span.first, film.plans[0].span.first + 11_997];
  const wanted = await populationAt(first);
  await populationAt(first + 100);
  expect([
    await populationAt(first),
    await populationAt(last),
    await populationAt(5e8 + 1),
  ]).toEqual([wanted, wanted, wanted]);
});

test("a checkpoint that was being stepped is stepped again, though it is too large for a start", async () => {
  const { cells, rule } = await readPattern("x = 3, y = 1\n3o!");
  const isLeaping = (start) =>
    new Runner(rule, quickestTuningOf(rule), cells, start, start + 2, start).world.tree !==
    undefined;
  const huge = { x: 0, y: 0, width: 9000, height: 9000 };
  Object.assign(cells, { population: 2 ** 22, bounds: () => huge });
  expect([isLeaping(0), isLeaping(5)]).toEqual([true, false]);
});

test("a seek does not disturb a frame that is being written", async () => {
  const overlay = { colours: [], draw: () => ({ under: [], over: [] }) };
  const film = await makeFilm("stairs", { ticks: 30, chart: "population", size: 240 }, { overlay });
  const { value: frame } = await film.frames[Symbol.asyncIterator]().next();
  const [wanted, colours] = [digestOf(film, frame), film.palette.colours.length];
  await film.frameAt(20);
  expect([digestOf(film, frame), film.palette.colours.length]).toEqual([wanted, colours]);
});

test("writing a film saves no checkpoint", async () => {
  const records = vi.spyOn(Checkpoints.prototype, "record");
  const film = await makeFilm("stairs", { ticks: 5 }, TIGHT);
  let frames = 0;
  for await (const _ of film.frames) frames++;
  expect([frames, records.mock.calls.length]).toEqual([5, 0]);
});

test("a seek that was aborted leaves no trace", async () => {
  const context = newContext();
  const film = await makeFilm(
    "r-pentomino",
    { shots: FLIGHT, ticks: 60, duration: 2, trail: 20, size: 120 },
    {},
    context,
  );
  const wanted = digestOf(film, await film.frameAt(30));
  await film.frameAt(29);
  const due = vi.spyOn(Scheduler.prototype, "due", "get");
  for (let calls = 0; calls < 12; calls++) due.mockReturnValueOnce(false);
  due.mockReturnValueOnce(true);
  vi.spyOn(context.scheduler, "yield").mockRejectedValueOnce(new Error("stopped"));
  await expect(film.frameAt(45)).rejects.toThrow("stopped");
  due.mockRestore();
  expect(digestOf(film, await film.frameAt(30))).toBe(wanted);
});

test("a frame that does not exist, or a second at once, is an error and never a wrong frame", async () => {
  const film = await makeFilm("stairs", { ticks: 5 });
  for (const index of [-1, 5, 1.5]) await expect(film.frameAt(index)).rejects.toThrow(RangeError);
  const [first, second] = await Promise.allSettled([film.frameAt(4), film.frameAt(1)]);
  expect([first.status, second.status]).toEqual(["fulfilled", "rejected"]);
});
