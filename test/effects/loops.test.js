// --cycles, --dissolve, and seamless loops under the other effects.
import { expect, test } from "vitest";
import { differingFrames } from "../support/animations.js";
import { workspace } from "../support/command.js";
import { apng, gif } from "../support/drawn.js";
import { sum } from "../support/numbers.js";
import { distanceBetween, rgbaAt } from "../support/pictures.js";

test.each([
  "pulsar",
  "glider --trail 3",
  "gosper-gun --shade age",
  "copperhead --every 3",
  "galaxy --smooth --glow --tile round --theme ember",
  "glider --smooth --glow --trail 3",
  "lwss --smooth --shade change --camera follow",
  "gosper-gun --smooth --glow --trail 2 --interval 0.02 --fps 10",
  "hex-flower --smooth --glow --interval 0.04",
])("each of three cycles is the one seamless cycle: %s", (options) => {
  const line = `${options} --seamless --size 90x90`;
  const [once, thrice] = [apng(line), apng(`${line} --cycles 3`)];
  expect(thrice.frames).toHaveLength(3 * once.frames.length);
  for (const [at, frame] of thrice.frames.entries())
    expect(distanceBetween(frame, once.frames[at % once.frames.length])).toBeLessThan(0.01);
  expect(sum(thrice.delays)).toBeCloseTo(3 * sum(once.delays), -1);
});

test("a duration is that of all the cycles", () => {
  const { frames, delays } = apng("blinker --seamless --cycles 2 --duration 2 --smooth --size 40");
  expect(sum(delays)).toBe(2000);
  expect(differingFrames(frames.slice(25), frames.slice(0, 25))).toEqual([]);
});

test("a note that travels with a ship does so in every cycle", () => {
  const line = "glider --seamless --size 120";
  const note = ["--note", "at=2,2 move=-1,1/4 text=a"];
  const { frames } = gif(line, ...note);
  expect(
    differingFrames(gif(`${line} --cycles 2`, ...note).frames, [...frames, ...frames]),
  ).toEqual([]);
});

test("--cycles needs a loop, except under --auto, which may not find one", () => {
  const space = workspace();
  expect(space.life("run pulsar --cycles 2")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Add --seamless"),
  });
  const framesOf = (line) => space.summaries(`run ${line} --auto --size 40`)[0].frames;
  expect(framesOf("pulsar --cycles 4")).toBe(12);
  expect(framesOf("stairs --cycles 4")).toBe(framesOf("stairs"));
});

const SOUP = "random --grid 30 --edges wrap --size 90x90";

test.each([
  `${SOUP} --ticks 30`,
  `${SOUP} --duration 3 --smooth --glow --theme ember`,
  `${SOUP} --ticks 30 --dead transparent --background transparent`,
  "r-pentomino --camera follow --ticks 200 --duration 3 --size 90x90 --smooth",
  "diehard --ticks 140 --every 5 --size 90x90",
])("a dissolve changes only the end, and loops with no jump: %s", (line) => {
  const [plain, faded] = [apng(`${line} --no-label`), apng(`${line} --dissolve 1`)];
  expect(faded.delays).toEqual(plain.delays);
  const { frames } = faded;
  const fading = Math.round(1000 / faded.delays[0]);
  const kept = frames.length - fading;
  expect(differingFrames(frames.slice(0, kept), plain.frames.slice(0, kept))).toEqual([]);

  const jumpsIn = (film) => film.map((frame, at) => distanceBetween(frame, film.at(at - 1)));
  const [seam, ...others] = jumpsIn(frames);
  const [plainSeam, ...plainOthers] = jumpsIn(plain.frames);
  expect(seam).toBeLessThan(plainSeam / 10);
  expect(Math.max(...others)).toBeLessThanOrEqual(Math.max(...plainOthers, plainSeam / 5));
});

test("a dissolve takes its time from a hold, and gives a slow film more frames to fade in", () => {
  const line = "stairs -g 12 --size 60 --ticks 4 --interval 0.5 --hold 1.02 --no-label";
  const [plain, faded] = [apng(line), apng(`${line} --dissolve 1`)];
  expect(faded.delays).toEqual(Array(30).fill(100));
  expect(faded.frames[19].equals(plain.frames[3])).toBe(true);
  const distances = faded.frames.slice(19).map((frame) => distanceBetween(frame, plain.frames[0]));
  expect(distances).toEqual([...new Set(distances)].sort((a, b) => b - a));
});

test("on a transparent ground a cell fades by its alpha, and keeps its colour", () => {
  const line = "rle:o -g 1 --cell 4 --margin 0 --no-lines --dead transparent --alive red";
  const pixels = apng(`${line} --ticks 6 --dissolve 0.3`).frames.map((frame) =>
    rgbaAt(frame, 1, 1),
  );
  expect(pixels.slice(3)).toEqual([40, 128, 215].map((alpha) => [255, 0, 0, alpha]));
});

test("a followed ship's wake stays inside the board's border", () => {
  const { frames, width, height } = apng(
    "space-rake --seamless --smooth --cell 9 --margin 0 --duration 1",
  );
  const border = frames[0].at(0, 0);
  for (const frame of frames) {
    const sides = [
      frame.coloursIn(0, 0, 1),
      frame.coloursIn(width - 1),
      frame.coloursIn(0, 0, width, 1),
      frame.coloursIn(0, height - 1),
    ];
    expect(sides).toEqual(Array(4).fill(new Set([border])));
  }
});

test("a dissolve that is too long is an error, and one on a seamless loop is left out", () => {
  const space = workspace();
  expect(space.life("run stairs --ticks 10 --dissolve 2")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("longer than the film, which lasts 1 s"),
  });
  const loop = space.ok("run pulsar --seamless --dissolve 0.1 --out -");
  expect(loop.stderr).toMatch(/warning: .*--dissolve/);
  expect(loop.stdout.equals(space.ok("run pulsar --seamless --out -").stdout)).toBe(true);
});
