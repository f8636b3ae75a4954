import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import * as life from "../dist/lib/index.js";
import { workspace } from "./support/command.js";

test("the exports are these", () => {
  expect(Object.keys(life).sort()).toEqual([
    "LifeError",
    "analyse",
    "compare",
    "compareToFile",
    "loadPattern",
    "openFilm",
    "parsePattern",
    "render",
    "renderToFile",
    "ticks",
  ]);
});

test("the library gives what the command gives", async () => {
  const space = workspace();
  const pattern = await life.loadPattern("glider");
  const options = { seamless: true, theme: "dark", rotate: 90 };
  const { stdout } = space.ok("run glider --seamless --theme dark --rotate 90 --out -");
  expect(stdout.equals(await life.render(pattern, options))).toBe(true);
  expect(await life.renderToFile(pattern, space.path("a.gif"), options)).toMatchObject({
    status: "written",
    frames: 4,
    bytes: stdout.length,
  });
  expect(stdout.equals(space.read("a.gif"))).toBe(true);
  expect(await life.analyse(pattern)).toEqual(JSON.parse(space.ok("info glider --json").text));
});

test("ticks are computed only as they are asked for", async () => {
  const ticks = life.ticks("blinker", { grid: 3, ticks: 100_000 });
  await ticks.next();
  expect((await ticks.next()).value).toEqual({
    tick: 2,
    width: 3,
    height: 3,
    cells: [1, 2, 3].map((r) => ({ r, c: 2, v: 1 })),
  });
});

test("what happens at a later tick has not happened when the first is given", async () => {
  const warnings = [];
  const onWarning = (text) => warnings.push(text);
  const ticks = life.ticks("glider", { grid: 8 }, { onWarning });
  await ticks.next();
  expect(warnings).toEqual([]);
  for await (const { tick } of ticks) expect(tick).toBeGreaterThan(1);
  expect(warnings).toEqual([expect.stringMatching(/edge/)]);
});

test("errors carry a code, a place and a remedy", async () => {
  await expect(life.parsePattern("x = 1, y = 1\no?!")).rejects.toMatchObject({
    code: "input",
    place: { line: 2, column: 2 },
  });
  await expect(life.render("block", { tiks: 3 })).rejects.toMatchObject({
    code: "usage",
    remedy: expect.stringMatching(/Did you mean ticks/),
  });
  await expect(
    life.render(await life.loadPattern("block"), { rule: "Seeds" }),
  ).rejects.toBeInstanceOf(life.LifeError);
});

test("an abort stops the work and leaves the old file", async () => {
  const space = workspace({ "a.gif": "old" });
  const controller = new AbortController();
  const hooks = { signal: controller.signal, onProgress: () => controller.abort() };
  const work = life.renderToFile(
    "random",
    space.path("a.gif"),
    { grid: 600, edges: "wrap", ticks: 99_999 },
    hooks,
  );
  await expect(work).rejects.toMatchObject({ name: "AbortError" });
  expect([space.list(), space.text("a.gif")]).toEqual([["a.gif"], "old"]);
});

test("ordinary mistakes are LifeErrors, and a loaded pattern's file is safe", async () => {
  const space = workspace({ "a.rle": "3o!" });
  const pattern = await life.loadPattern(pathToFileURL(space.path("a.rle")));
  expect(pattern).toEqual({ name: "a", format: "rle", rule: "B3/S23", warnings: [] });
  for (const mistake of [
    () => life.render(life.parsePattern("3o!")),
    () => life.render(undefined),
    () => life.parsePattern({}),
    () => life.renderToFile(pattern),
    () => life.analyse(pattern, { rule: "B3/S23:T8,8" }),
    () => life.renderToFile(pattern, space.path("a.rle")),
  ]) {
    await expect(mistake()).rejects.toBeInstanceOf(life.LifeError);
  }
  expect((await life.parsePattern(new TextEncoder().encode("3o!").buffer)).format).toBe("rle");
});

test("no wrong argument gives anything but a LifeError", async () => {
  const out = workspace().path("a.gif");
  const calls = {
    loadPattern: ["glider", {}],
    parsePattern: ["3o!", {}],
    analyse: ["glider", {}, {}],
    render: ["glider", { ticks: 1 }, {}],
    renderToFile: ["glider", out, { ticks: 1 }, {}],
    ticks: ["glider", {}, {}],
  };
  const wrongs = [null, 7, 7n, true, Symbol("s"), [], () => {}, new URL("data:,x")];
  const attempt = async (name, given) => {
    const result = Reflect.get(life, name)(...given);
    await (name === "ticks" ? result.next() : result);
  };
  for (const [name, right] of Object.entries(calls)) {
    for (const at of right.keys()) {
      for (const wrong of wrongs.filter((each) => !(each instanceof URL) || at === 0)) {
        const error = await attempt(name, right.with(at, wrong)).catch((thrown) => thrown);
        expect(error, `${name}, argument ${at}: ${typeof wrong}`).toBeInstanceOf(life.LifeError);
      }
    }
  }
  const circular = {};
  circular.ticks = circular;
  for (const options of [circular, { ticks: 7n }, { theme: Symbol("s") }, { grid: [1n] }])
    await expect(life.render("glider", options)).rejects.toBeInstanceOf(life.LifeError);
  for (const hooks of [{ signal: true }, { onProgress: 1 }, { onWarning: "loud" }])
    await expect(life.render("glider", {}, hooks)).rejects.toMatchObject({ code: "usage" });
});

test("in Node the bytes are a Buffer, whose methods a program may use", async () => {
  const gif = await life.render("glider", { ticks: 1 });
  expect(gif.toString("latin1", 0, 6)).toBe("GIF89a");
});
