// Films in true colour, in each format. encode/browser.test.js plays an SVG's round tiles.
import { describe, expect, test } from "vitest";
import { decodeApng, decodeWebp, differingFrames } from "../support/animations.js";
import { workspace } from "../support/command.js";
import { CLEAR, decodeGif, decodePng, distanceBetween } from "../support/pictures.js";
import { has, outputOf } from "../support/programs.js";

const GALAXY = "run galaxy --seamless --smooth --glow --tile round --theme ember --size 120";
const made = (line, format) => workspace().ok(`${line} --format ${format} --out -`).stdout;

test.each([
  GALAXY,
  "run glider --ticks 4 -g 40 --size 101x67 --smooth --tile round",
  "run block --ticks 3 -g 4 --size 40 --no-label --glow",
  "run lwss --seamless --size 90 --smooth --glow --dead transparent --background transparent",
  "compare glider toad --ticks 4 --size 300x200 --smooth --glow --chart population",
])("WebP, APNG and PNG have the same pixels: %s", async (line) => {
  const space = workspace();
  space.ok(`${line} --out frames/`);
  const pngs = space.list("frames").map((name) => decodePng(space.read(`frames/${name}`)));
  const [webp, apng] = [await decodeWebp(made(line, "webp")), decodeApng(made(line, "apng"))];
  expect(differingFrames(webp.frames, pngs)).toEqual([]);
  expect(differingFrames(apng.frames, pngs)).toEqual([]);
  expect(webp.delays).toEqual(apng.delays);
});

test("a contact sheet holds the frames", () => {
  const line = "run toad --ticks 2 -g 6 --size 60 --glow --theme dark --no-label";
  const sheet = decodePng(made(`${line} --columns 1`, "sheet"));
  const frames = decodeApng(made(line, "apng")).frames.map(({ data }) => data);
  expect(sheet.data.equals(Buffer.concat(frames))).toBe(true);
});

test.each([
  GALAXY,
  "run random -g 30 --edges wrap --size 120 --duration 2 --dissolve 1 --smooth --glow --shade age",
])(
  "a GIF has one palette that is near every frame, and a pixel changes only if its colour does: %s",
  (line) => {
    const [gif, wanted] = [decodeGif(made(line, "gif")), decodeApng(made(line, "apng")).frames];
    expect(gif.infos.filter((info) => info.has_local_palette)).toEqual([]);
    const shownAs = new Map();
    let changes = 0;
    for (const [at, frame] of gif.frames.entries()) {
      expect(distanceBetween(frame, wanted[at])).toBeLessThan(1.5);
      for (let place = 0; place < frame.data.length; place += 4) {
        const [colour, shown] = [wanted[at], frame].map(({ data }) => data.readInt32LE(place));
        if ((shownAs.get(colour) ?? shown) !== shown) changes++;
        shownAs.set(colour, shown);
      }
    }
    expect(changes).toBe(0);
    expect(new Set(shownAs.values()).size).toBeGreaterThan(240);
  },
);

test("a GIF's palette has the colours of a brief dissolve", () => {
  const line = "run random -g 20 --edges wrap --size 60 --ticks 400 --dissolve 0.5 --shade change";
  const [gif, wanted] = [decodeGif(made(line, "gif")), decodeApng(made(line, "apng"))];
  expect(differingFrames(gif.frames, wanted.frames)).toEqual([]);
});

test("a transparent GIF keeps what is mostly opaque, and clears what a cell has left", () => {
  const line =
    "run glider --ticks 5 -g 6 --size 90 --smooth --tile round --no-lines --no-label --dead transparent";
  const wanted = decodeApng(made(line, "apng")).frames;
  for (const [at, frame] of decodeGif(made(line, "gif")).frames.entries()) {
    const isClear = (_, pixel) =>
      frame.at(pixel % frame.width, Math.floor(pixel / frame.width)) === CLEAR;
    const alphas = wanted[at].data.filter((_, place) => place % 4 === 3);
    expect(Math.max(...alphas.filter(isClear))).toBeLessThan(128);
    expect(Math.min(...alphas.filter((...given) => !isClear(...given)))).toBeGreaterThanOrEqual(
      128,
    );
  }
});

test.each(["gif", "webp", "apng", "png"])(
  "--check knows a %s with effects from another",
  (format) => {
    const space = workspace();
    space.ok(`${GALAXY} --out a.${format}`);
    const statusOf = (line) => space.life(`${line} --check --out a.${format}`).status;
    expect([statusOf(GALAXY), statusOf(GALAXY.replace(" --glow", ""))]).toEqual([0, 3]);
  },
);

test.each(["--smooth", "--glow", "--dissolve 1"])("an SVG refuses %s, with a remedy", (option) => {
  const space = workspace();
  expect(space.life(`run stairs ${option} --out a.svg`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(`cannot show ${option.split(" ")[0]}\n  Write .webp`),
  });
  expect(space.list()).toEqual([]);
});

describe.skipIf(!has("ffmpeg"))("a video", () => {
  test.each([
    ["mp4", 122, 90],
    ["webm", 121, 67],
  ])("has the APNG's frames: %s of %dx%d", (format, width, height) => {
    const space = workspace();
    const line = GALAXY.replace("120", `${width}x${height}`);
    space.ok(`${line} --out a.${format}`);
    const how = `-sws_flags accurate_rnd+full_chroma_int -vf format=rgba,crop=${width}:${height}:0:0 -f rawvideo -`;
    const data = outputOf("ffmpeg", ["-i", space.path(`a.${format}`), ...how.split(" ")]);
    const wanted = Buffer.concat(decodeApng(made(line, "apng")).frames.map((frame) => frame.data));
    expect(data).toHaveLength(wanted.length);
    expect(distanceBetween({ data }, { data: wanted })).toBeLessThan(4);
    for (const channel of [0, 1, 2]) {
      const meanOf = (bytes) =>
        (4 * bytes.reduce((sum, byte, at) => sum + (at % 4 === channel) * byte, 0)) / bytes.length;
      expect(Math.abs(meanOf(data) - meanOf(wanted))).toBeLessThan(1);
    }
    expect(space.life(`${line} --check --out a.${format}`).status).toBe(0);
  });
});
