import { readFileSync } from "node:fs";
import { GifWriter } from "omggif";
import { expect, test } from "vitest";
import { fixture, workspace } from "../support/command.js";
import { decodeGif } from "../support/pictures.js";
import { has, outputOf } from "../support/programs.js";

test
  .skipIf(!has("gifsicle"))
  .each([
    "copperhead --seamless",
    "glider --seamless --size 1000",
    "lwss --seamless --dead transparent --background transparent --no-lines",
    "glider --camera follow --ticks 20 --size 100",
    "glider --camera follow --ticks 16",
    "acorn --camera whole --ticks 1000 --duration 1",
    "gosper-gun --camera zoom-out --ticks 500 --duration 1 --theme dark",
  ])("gifsicle -O3 saves under two per cent of %s", (line) => {
  const gif = workspace().ok(`run ${line} --out -`).stdout;
  expect(gif.length / outputOf("gifsicle", ["-O3"], gif).length).toBeLessThan(1.02);
});

const RELEASED = {
  "copperhead.gif": "copperhead --seamless --size 160",
  "lwss-clear.gif":
    "lwss --seamless --size 120 --dead transparent --background transparent --plays 2",
};

test.each(Object.entries(RELEASED))("the release's %s is left as it is", (name, options) => {
  const old = readFileSync(fixture(`release/stored/${name}`));
  const space = workspace({ [name]: old });
  const line = `run ${options} --out ${name}`;
  for (const each of [line, `${line} --check`])
    expect(space.summaries(each)).toMatchObject([{ status: "unchanged", bytes: old.length }]);
  for (const change of ["--hold 0.01", "--plays 3", "--alive #228b23", "--from 2"])
    expect(space.life(`${line} --check ${change}`).status, change).toBe(3);
  expect([space.list(), space.read(name)]).toEqual([[name], old]);

  space.ok(`${line} --max-bytes ${old.length - 1}`);
  expect(space.read(name).length).toBeLessThan(old.length);
});

/** Writes the same film with another encoder, as whole frames. `change` may alter their pixels. */
function reencode({ width, height, frames, delays }, change = () => {}) {
  const bytes = Buffer.alloc(2 * width * height * frames.length);
  const palette = [];
  const indexed = frames.map(({ data }) =>
    Array.from({ length: width * height }, (_, at) => {
      const colour = data.readUIntBE(4 * at, 3);
      return palette.includes(colour) ? palette.indexOf(colour) : palette.push(colour) - 1;
    }),
  );
  change(indexed);
  const table = Array.from({ length: 256 }, (_, index) => palette[index] ?? 0);
  const writer = new GifWriter(bytes, width, height, { loop: 0 });
  for (const [at, pixels] of indexed.entries())
    writer.addFrame(0, 0, width, height, pixels, { palette: table, delay: delays[at] ?? 10 });
  return bytes.subarray(0, writer.end());
}

test("a GIF is the same only if every pixel of every frame is", () => {
  const space = workspace();
  const line = "run random --grid 60 --cell 1 --ticks 5 --out a.gif";
  space.ok(line);
  const film = decodeGif(space.read("a.gif"));
  const statusWith = (bytes) => (space.write("a.gif", bytes), space.life(`${line} --check`).status);
  expect(statusWith(reencode(film))).toBe(0);
  const changes = [
    (frames) => (frames[4][frames[4].length - 1] ^= 1),
    (frames) => frames.pop(),
    (frames) => frames.push(frames[4]),
  ];
  for (const change of changes) expect(statusWith(reencode(film, change))).toBe(3);
  const whole = reencode(film);
  for (const damaged of [
    whole.subarray(0, -1),
    whole.subarray(0, 9),
    Buffer.from(whole).fill(0xff, 900, 1000),
  ])
    expect(statusWith(damaged)).toBe(3);
});

test("a GIF whose bytes differ only near its end is compared from its start", () => {
  const space = workspace();
  const line = "run random --grid 200 --edges wrap --ticks 30 --out a.gif";
  space.ok(line);
  const ours = space.read("a.gif");
  expect(ours.length).toBeGreaterThan(3 * 2 ** 16);
  const commented = Buffer.concat([
    ours.subarray(0, -1),
    Buffer.from("\x21\xfe\x02hi\0;", "latin1"),
  ]);
  space.write("a.gif", commented);
  expect(space.summaries(line)).toMatchObject([{ status: "unchanged" }]);
  expect(space.summaries(`${line} --hold 1`)).toMatchObject([{ status: "written" }]);
  expect(decodeGif(space.read("a.gif")).delays).toEqual([...Array(29).fill(10), 110]);
});
