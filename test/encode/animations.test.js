import { mkdirSync, statSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import * as animations from "../support/animations.js";
import { fixture, workspace } from "../support/command.js";
import { decodeGif, decodePng } from "../support/pictures.js";
import { has, outputOf } from "../support/programs.js";

const { chunksOfPng, decodeApng, decodeWebp, differingFrames, FILMS, pngOf } = animations;
const DECODERS = { webp: decodeWebp, apng: decodeApng };

test.each(FILMS)("GIF, WebP and APNG have the pixels of the PNG frames: %s", async (line) => {
  const space = workspace();
  space.ok(`${line} --out frames/`);
  const wanted = space.list("frames").map((name) => decodePng(space.read(`frames/${name}`)));
  for (const [format, decode] of Object.entries({ gif: decodeGif, ...DECODERS })) {
    const { frames } = await decode(space.ok(`${line} --format ${format} --out -`).stdout);
    expect(differingFrames(frames, wanted), format).toEqual([]);
  }
});

test("the staircase is small in each format, and a batch and the library write the same", async () => {
  const animations = ["webp", "apng", "svg"].map((end) => ({ pattern: "stairs", out: `a.${end}` }));
  const space = workspace({ "m.json": JSON.stringify({ animations }) });
  space.ok("batch --manifest m.json");
  for (const [format, maxBytes] of Object.entries({ webp: 18_000, apng: 23_000, svg: 100_000 })) {
    const bytes = space.read(`a.${format}`);
    expect(bytes.length).toBeLessThan(maxBytes);
    expect(bytes.equals(await render("stairs", { format }))).toBe(true);
  }
});

describe.each(Object.keys(DECODERS))("%s", (format) => {
  const readTiming = async (options) => {
    const line = `run glider --grid 6 --size 30 ${options} --format ${format} --out -`;
    const { plays, delays } = await DECODERS[format](workspace().ok(line).stdout);
    return { plays, delays };
  };

  test("keeps rates above a GIF's, holds and plays", async () => {
    expect(await readTiming("--ticks 4 --fps 60")).toEqual({ plays: 0, delays: [17, 16, 17, 17] });
    expect(await readTiming("--ticks 3 --hold-first 0.25 --hold 600 --plays 3")).toEqual({
      plays: 3,
      delays: [350, 100, 600_100],
    });
    const { delays } = await readTiming("--ticks 200 --edges wrap --duration 1 --fps 80");
    expect([delays.length, delays.reduce((a, b) => a + b)]).toEqual([80, 1000]);
  });

  test("warns of a rate that browsers would slow down", () => {
    const { stderr } = workspace().ok(`run block --ticks 2 --size 90 --fps 100 --out a.${format}`);
    expect(stderr).toMatch(/browsers slow down .* above 90 fps/);
  });
});

test.each(["webp", "apng", "svg"])("%s is checked, and a failed run leaves nothing", (format) => {
  const space = workspace();
  mkdirSync(space.path("tmp"));
  const run = (options) =>
    space.shell(`TMPDIR=tmp life run glider --grid 12 --ticks 9 --out a.${format} ${options}`);
  expect(run("").status).toBe(0);
  const bytes = space.read(`a.${format}`);
  const { ino } = statSync(space.path(`a.${format}`));
  expect(run("").stderr).toMatch(/^unchanged/);
  expect(["--check", "--check --hold 1"].map((each) => run(each).status)).toEqual([0, 3]);
  expect(run("--theme dark --max-bytes 500")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--max-bytes"),
  });
  expect(statSync(space.path(`a.${format}`)).ino).toBe(ino);
  space.write(`a.${format}`, bytes.subarray(0, -9));
  expect(run("--check").status).toBe(3);
  expect([space.list(), space.list("tmp")]).toEqual([[`a.${format}`, "tmp"], []]);
});

test.each(["webp", "svg"])("--auto shrinks %s to fit", (format) => {
  const space = workspace();
  const [summary] = space.summaries(
    `run stairs --auto --size 200 --max-bytes 6KB --out a.${format}`,
  );
  expect(summary.bytes).toBe(space.read(`a.${format}`).length);
  expect(summary.bytes).toBeLessThanOrEqual(6000);
  expect(summary.frames).toBeGreaterThan(3);
});

test.skipIf(!has("ffmpeg")).each([FILMS[0], FILMS[3]])("ffmpeg reads the APNG of %s", (line) => {
  const space = workspace();
  space.ok(`${line} --out a.apng`);
  const apng = space.read("a.apng");
  const how = "-pix_fmt rgba -f rawvideo -".split(" ");
  const pixels = outputOf("ffmpeg", ["-i", space.path("a.apng"), ...how]);
  expect(pixels.equals(Buffer.concat(decodeApng(apng).frames.map(({ data }) => data)))).toBe(true);
});

test("an APNG that another zlib compressed is the same", () => {
  const space = workspace();
  const line = "run glider --grid 12 --ticks 9 --out a.apng";
  space.ok(line);
  const recompress = (change) =>
    chunksOfPng(space.read("a.apng")).map(([type, data]) => {
      if (type !== "fdAT") return [type, data];
      const pixels = change(inflateSync(data.subarray(4)));
      return [type, Buffer.concat([data.subarray(0, 4), deflateSync(pixels, { level: 1 })])];
    });
  space.write("a.apng", pngOf(recompress((pixels) => pixels)));
  expect(space.life(`${line} --check`).status).toBe(0);
  space.write("a.apng", pngOf(recompress((pixels) => pixels.fill(0x11, 1, 2))));
  expect(space.life(`${line} --check`).status).toBe(3);
});

test("one tick is a plain WebP, and .png stays a still", () => {
  const space = workspace();
  space.ok("run glider --ticks 1 --out a.webp");
  expect(space.read("a.webp").toString("latin1", 8, 16)).toBe("WEBPVP8L");
  space.ok("run glider --ticks 3 --out a.png");
  expect(space.read("a.png").includes("acTL")).toBe(false);
});

test("a folder that has a format's ending takes PNG frames", () => {
  const space = workspace({ "a.svg/notes": "" });
  space.ok("run glider --ticks 1 --out a.svg");
  expect(space.list("a.svg")).toEqual(["frame-0001.png", "notes"]);
});

test("a rate above 50 is refused only for a GIF, before any job runs", async () => {
  const animations = ["a.webp", "a.gif"].map((out) => ({ pattern: "block", ticks: 2, out }));
  const space = workspace({
    "fast.json": JSON.stringify({ defaults: { fps: 60 }, animations }),
    "plain.json": JSON.stringify({ animations }),
  });
  expect(space.life("batch --manifest fast.json")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/animations\[1\]: .* too fast for a GIF/),
  });
  expect(space.life("batch --manifest plain.json --fps 60").status).toBe(2);
  expect(space.life("batch block --interval 0.01").status).toBe(2);
  expect(space.list()).toHaveLength(2);
  space.ok("batch --manifest fast.json --fps 50");
  await expect(render("block", { fps: 60 })).rejects.toMatchObject({ code: "usage" });
});

test.each([
  ["tiles.apng", "glider --ticks 3 --grid 8 --size 60 --trail 2"],
  ["lens.apng", "glider --ticks 3 --camera follow --size 60 --theme ember"],
])("%s, which an earlier build wrote, passes --check", (name, line) => {
  workspace().ok([...`run ${line} --check --out`.split(" "), fixture(name)]);
});
