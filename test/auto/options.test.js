// How --auto works with the options around it.
import { expect, test } from "vitest";
import { render, renderToFile } from "../../dist/lib/index.js";
import { fixture, workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { decodeGif } from "../support/pictures.js";

const secondsOf = ({ delays }) => delays.reduce((sum, delay) => sum + delay) / 100;

test("its options in a manifest, and its flags on the command line, make the same bytes", () => {
  const space = workspace();
  const names = ["block", "glider", "simkin-gun", "stairs", "diehard", "r-pentomino", "space-rake"];
  const given = ["--size", "110x90", "--theme", "dark"];
  const summaries = space.summaries(["batch", ...names, "--auto", ...given]);
  const animations = summaries.map(({ input, output, options }) => ({
    pattern: input,
    out: output,
    ...options,
  }));
  expect(animations.filter((animation) => "auto" in animation)).toEqual([]);
  space.write("pinned.json", JSON.stringify({ animations }));
  expect(
    space.summaries("batch --manifest pinned.json --check").map(({ status }) => status),
  ).toEqual(names.map(() => "unchanged"));
  const commands = summaries.map(
    ({ input, choice }) =>
      `life run ${input} ${given.join(" ")} ${choice.split("; chose ")[1]} --check`,
  );
  expect(space.shell(commands.join(" && ")).status).toBe(0);
});

test("it says what it found and chose in one line, unless it is quiet", () => {
  const space = workspace();
  expect(space.ok("run pulsar --auto").stderr).toMatch(
    /^pulsar: oscillator, period 3; chose --seamless --interval 0.3\nwrote .*\n$/,
  );
  expect(space.ok("batch pulsar --auto").stderr).toMatch(/^pulsar: oscillator, period 3; chose/);
  expect(space.ok("run pulsar --auto --quiet").stderr).toBe("");
  expect(space.summaries("run gone.rle --auto")).toMatchObject([
    { status: "failed", choice: null, options: null },
  ]);
});

test("a manifest turns it on and off, and the library has it", async () => {
  const animations = [{ pattern: "pulsar" }, { pattern: "blinker", auto: false }];
  const space = workspace({ "all.json": JSON.stringify({ defaults: { auto: true }, animations }) });
  expect(space.summaries("batch --manifest all.json").map(({ frames }) => frames)).toEqual([3, 70]);
  expect(space.read("pulsar.gif").equals(await render("pulsar", { auto: true }))).toBe(true);
  expect(await allTicks("diehard", { auto: true })).toHaveLength(131);
});

test.each([
  ["pulsar", { ticks: 10 }, ({ frames }) => frames.length, 10],
  ["pulsar", { seamless: false }, ({ frames }) => frames.length, 100],
  ["pulsar", { fps: 20 }, ({ delays }) => delays, [5, 5, 5]],
  ["pulsar", { cell: 3, margin: 0, size: undefined }, ({ width }) => width, 57],
  ["gosper-gun", { every: 5 }, ({ frames }) => frames.length, 6],
  ["stairs", { duration: 3 }, secondsOf, 3],
  ["stairs", { hold: 0, holdFirst: 0 }, ({ delays }) => new Set(delays).size, 1],
  ["stairs", { hold: 15 }, (gif) => secondsOf(gif) <= 20, true],
  ["r-pentomino", { interval: 0.5 }, ({ delays }) => [delays.length, delays[1]], [34, 50]],
  [
    "r-pentomino",
    { every: 2, fps: 10 },
    (gif) => [gif.delays[1], secondsOf(gif) <= 20],
    [10, true],
  ],
  ["glider", { ticks: 100_000 }, (gif) => secondsOf(gif) <= 20, true],
  ["glider", { grid: 8, edges: "wrap" }, ({ frames }) => frames.length, 32],
  ["block", { every: 2, fps: 10, duration: 1 }, secondsOf, 1],
])("%s keeps %j", async (name, given, measure, expected) => {
  const space = workspace();
  const { options } = await renderToFile(name, space.path("a.gif"), {
    size: "64x64",
    ...given,
    auto: true,
  });
  expect(options).toMatchObject(JSON.parse(JSON.stringify({ ...given, grid: undefined })));
  expect(measure(decodeGif(space.read("a.gif")))).toEqual(expected);
});

test("--max-bytes takes frames, then size, and a size that was given stays", async () => {
  const space = workspace();
  const makeGif = (options) =>
    renderToFile("simkin-gun", space.path("a.gif"), { auto: true, ...options });
  const full = await makeGif({});
  const fewer = await makeGif({ maxBytes: Math.round(full.bytes * 0.7) });
  expect(fewer.frames).toBeLessThan(full.frames);
  expect(fewer.width).toBe(full.width);
  const smaller = await makeGif({ maxBytes: 8000 });
  expect(smaller).toMatchObject({ options: { seamless: true, maxBytes: 8000 } });
  expect(smaller.width).toBeLessThan(full.width);
  expect(space.read("a.gif").length).toBeLessThanOrEqual(8000);
  expect(space.read("a.gif").equals(await render("simkin-gun", smaller.options))).toBe(true);
  expect(await makeGif({ maxBytes: 8000, size: "300x300" })).toMatchObject({ width: 300 });
  await expect(makeGif({ maxBytes: 50 })).rejects.toThrow(/larger than --max-bytes/);
});

test("a picture is kept under 5 MB, unless the options leave no way", async () => {
  const noise = { auto: true, rule: "B2/S", grid: 400, edges: "wrap", limit: 300, cell: 1 };
  const { length } = await render("random", noise);
  expect(length).toBeLessThanOrEqual(5e6);
  expect(length).toBeGreaterThan(3e6);
  expect(
    (await render("random", { ...noise, ticks: 240, every: 1, fps: 25 })).length,
  ).toBeGreaterThan(5e6);
});

test("an output of cells loses none, and a sheet has few frames", () => {
  const space = workspace();
  expect(space.ok("run r-pentomino --auto --format stats --out -").text).toMatch(
    /\n1124,116,.*\n$/,
  );
  expect(space.summaries("run r-pentomino --auto --out a.rle")).toMatchObject([{ warnings: [] }]);
  expect(space.summaries("run r-pentomino --auto --size 60x60 --format sheet")).toMatchObject([
    { frames: 16, width: 240 },
  ]);
});

test("a default run that meets the edge suggests it", () => {
  expect(workspace().ok("run glider --ticks 200").stderr).toMatch(/dead edge.*use --auto/);
});

test.each([
  ["--every 10", 1106, undefined],
  ["--every 2 --fps 5", 160, 16],
  ["--every 2 --fps 5 --duration 4", undefined, 4],
])("%s covers fewer ticks only if nothing else is left to choose", (given, ticks, seconds) => {
  const space = workspace();
  const [{ options, frames }] = space.summaries(`run r-pentomino --auto --size 64 ${given}`);
  if (seconds) expect([options.ticks, frames / 5]).toEqual([ticks, seconds]);
  else expect(options.ticks).toBeGreaterThanOrEqual(ticks);
});

test.each(["", " --ticks 39", " --ticks 10 --camera follow"])(
  "a sheet%s shows no tick twice",
  (given) => {
    const space = workspace();
    const line = `run ${fixture("reported/two-objects.rle")}${given}`;
    const [{ choice, frames }] = space.summaries(`${line} --auto --size 64 --format sheet`);
    const flags = choice.split("; chose ")[1].replace(/ --columns \d+/, "");
    // A table has each tick once, however often a picture shows it.
    const ticks = space.ok(`${line} ${flags} --format stats --out -`).text.match(/^\d+/gm);
    expect(ticks).toHaveLength(frames);
    expect(frames).toBeLessThanOrEqual(16);
    expect(Number(ticks.at(-1))).toBeGreaterThanOrEqual(Number(/\d+/.exec(given) ?? 39));
  },
);

test("a picture that is a little over --max-bytes is made only a little smaller", () => {
  const space = workspace();
  const line = "run random --auto --ticks 1 --grid 600 --camera whole --out a.png";
  const [whole] = space.summaries(line);
  const [smaller] = space.summaries(`${line} --max-bytes ${Math.floor(0.7 * whole.bytes)}`);
  expect(smaller.width).toBeLessThan(whole.width);
  expect(smaller.width).toBeGreaterThan(0.55 * whole.width);
});

test("a board that would flash shows every other tick, unless the rate is given", () => {
  const chooseEvery = (more) =>
    workspace().summaries(
      `run glider --rule B03/S23 --grid 12 --edges wrap --ticks 20 --auto${more}`,
    )[0].options.every;
  expect([chooseEvery(""), chooseEvery(" --fps 5")]).toEqual([2, undefined]);
});
