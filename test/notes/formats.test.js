// Notes look the same in every picture format. A GIF finds their changes by tiles, and the other
// formats paint every pixel, so each is a check on the other.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compare, render } from "../../dist/lib/index.js";
import { decodeApng, decodeWebp, differingFrames } from "../support/animations.js";
import { useChromium } from "../support/chromium.js";
import { workspace } from "../support/command.js";
import { decodeGif, decodePng } from "../support/pictures.js";
import { has, outputOf } from "../support/programs.js";

const NOTES = [
  "part=0,0:4,4 colour=orange text=a <b>",
  "box=-1,-1:2,2 ticks=2-5 colour=blue",
  "at=6,6 to=3,3 move=-1,1/2 colour=red text={pop}",
  "at=0,5 ticks=4- text=&amp;",
  "ticks=1-3 text=one",
  "ticks=4- text=Generation {gen}",
].flatMap((note) => ["--note", note]);

const FILMS = [
  "run stairs --grid 24x20 --ticks 7 --size 240",
  "run stairs --grid 24x20 --ticks 7 --size 240 --no-lines --trail 3 --theme ember --axes",
  "run lwss --seamless --size 220",
  "run r-pentomino --camera follow --from 2 --ticks 7 --size 300x240 --axes",
  "run hex-flower --camera whole --ticks 7 --size 240",
  "run toad --grid 16 --ticks 7 --size 200 --dead transparent --background transparent",
  "compare glider toad --grid 16 --ticks 7 --size 420",
];

function film(space, line, format) {
  space.ok([...line.split(" "), ...NOTES, "--format", format, "--out", format]);
  if (format !== "frames") return space.read(format);
  return space.list(format).map((name) => decodePng(space.read(`frames/${name}`)));
}

/** The share of pixels in which some channel is off by more than `slack`. */
function shareThatDiffers(a, b, slack) {
  let count = 0;
  for (let at = 0; at < b.length; at += 4)
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > slack)) count++;
  return count / (b.length / 4);
}

test.each(FILMS)("GIF, WebP and APNG have the PNG frames' pixels: %s", async (line) => {
  const space = workspace();
  const frames = film(space, line, "frames");
  const decoders = { gif: decodeGif, webp: decodeWebp, apng: decodeApng };
  for (const [format, decode] of Object.entries(decoders)) {
    const decoded = await decode(film(space, line, format));
    expect(differingFrames(decoded.frames, frames), format).toEqual([]);
  }
});

test("a GIF has an APNG's pixels with any notes on any tiles", async () => {
  const coordinate = fc.integer({ min: -8, max: 36 });
  const cell = fc.tuple(coordinate, coordinate);
  const shape = fc.oneof(
    fc.record({ at: cell, text: fc.constantFrom("x", "{gen}", "{pop}\n{pop}") }),
    fc.record({ at: cell, to: cell }),
    fc.record({ box: fc.tuple(cell, cell) }),
    fc.record({ part: fc.tuple(cell, cell) }),
  );
  const manner = fc.record(
    {
      ticks: fc.constantFrom("2-9", "5-", "3"),
      move: fc.constantFrom("1,1/1", "-1,2/3"),
      colour: fc.constantFrom("red", "gold", "white"),
    },
    { requiredKeys: [] },
  );
  const notes = fc.array(
    fc.tuple(shape, manner).map(([a, b]) => ({ ...a, ...b })),
    { minLength: 1, maxLength: 20 },
  );
  const look = fc.record({
    cell: fc.integer({ min: 2, max: 9 }),
    margin: fc.constantFrom(0, 7),
    trail: fc.constantFrom(0, 4),
    lines: fc.constantFrom(false, "grey"),
  });
  const property = fc.asyncProperty(notes, look, fc.boolean(), async (list, style, isPair) => {
    const options = { grid: "31x27", edges: "wrap", ticks: 12, fps: 20, notes: list, ...style };
    const make = async (format) =>
      Buffer.from(
        await (isPair
          ? compare(["random", "acorn"], { ...options, format })
          : render("random", { ...options, format })),
      );
    const [gif, apng] = [decodeGif(await make("gif")), decodeApng(await make("apng"))];
    expect(differingFrames(gif.frames, apng.frames)).toEqual([]);
  });
  await fc.assert(property, { numRuns: 60 });
});

test.skipIf(!has("ffmpeg"))("a video has them", () => {
  const space = workspace();
  const line = "run stairs --grid 24x20 --ticks 7 --size 320x300";
  const frames = film(space, line, "frames");
  film(space, line, "mp4");
  const words = ["-v", "error", "-i", space.path("mp4"), "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
  const pixels = outputOf("ffmpeg", words);
  for (const [at, { data }] of frames.entries())
    expect(shareThatDiffers(pixels.subarray(at * data.length), data, 70)).toBeLessThan(0.005);
});

describe.skipIf(!has("chromium"))("an SVG", () => {
  const chromium = useChromium();
  test.each(FILMS.filter((line) => !line.includes("transparent")))(
    "looks like the PNG frames, and has no text as markup: %s",
    async (line) => {
      const space = workspace();
      const frames = film(space, line, "frames");
      const markup = String(film(space, line, "svg"));
      expect(markup).not.toMatch(/<b>|&amp;|<image/);
      await chromium.show(markup);
      for (const [at, { data, width, height }] of frames.entries()) {
        const shot = await chromium.svgAt((at + 0.5) * 0.1, width, height);
        expect(shareThatDiffers(shot.data, data, 60), `frame ${at}`).toBeLessThan(0.015);
      }
    },
  );
});
