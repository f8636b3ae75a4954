// Every format in Chromium, on a page that is served from memory.
import { describe, expect, test } from "vitest";
import { differingFrames, FILMS } from "../support/animations.js";
import { useChromium } from "../support/chromium.js";
import { workspace } from "../support/command.js";
import { decodeGif, distanceBetween, GREEN } from "../support/pictures.js";
import { has } from "../support/programs.js";

const TYPES = { svg: "image/svg+xml", apng: "image/png", mp4: "video/mp4", webm: "video/webm" };
const typeOf = (format) => TYPES[format] ?? `image/${format}`;
const made = (line, format) => workspace().ok(`${line} --format ${format} --out -`).stdout;
const urlOf = (line, format) =>
  `data:${typeOf(format)};base64,${made(line, format).toString("base64")}`;

describe.skipIf(!has("chromium"))("in Chromium", () => {
  const chromium = useChromium();
  const { show, screenshot, svgAt } = chromium;

  test.each([FILMS[0], FILMS[4], FILMS[6]])(
    "GIF, WebP and APNG show the same: %s",
    async (line) => {
      const wanted = decodeGif(made(line, "gif"));
      for (const format of ["gif", "webp", "apng"]) {
        const frames = await chromium.page.evaluate(framesIn, [
          urlOf(line, format),
          typeOf(format),
        ]);
        const pictures = frames.map(({ pixels }) => ({ data: Buffer.from(pixels) }));
        expect(differingFrames(pictures, wanted.frames), format).toEqual([]);
        expect(frames.map(({ duration }) => duration / 10_000)).toEqual(wanted.delays);
      }
    },
  );

  test.each(FILMS)("an SVG looks like the GIF, and stops on its last frame: %s", async (film) => {
    const line = `${film} --hold-first 0.3 --plays 1`;
    const { width, height, frames, delays } = decodeGif(made(line, "gif"));
    await show(made(line, "svg"));
    const times = [0.3, (delays[0] + delays[1] / 2) / 100, 1000];
    for (const [at, wanted] of [frames[0], frames[1], frames.at(-1)].entries()) {
      const { data } = await svgAt(times[at], width, height);
      // Letters and a camera's edges are smoothed in another way. The label has the top 17 rows.
      const isFar = (part, place) => Math.abs(part - wanted.data[place]) > 100;
      const below = data.filter((part, place) => place >= 4 * 17 * width && isFar(part, place));
      expect(below.length, `at ${times[at]} s`).toBeLessThanOrEqual(/camera/.test(film) ? 40 : 0);
      expect(data.filter(isFar).length).toBeLessThan(100);
    }
  });

  test.each([
    "run glider --ticks 3 --grid 6 --size 120 --trail 2",
    "run hex-flower --ticks 3 --camera whole --size 400",
  ])("an SVG's round tiles lie where the GIF's do: %s", async (film) => {
    const line = `${film} --no-label --no-lines`;
    const { width, height, frames } = decodeGif(made(`${line} --tile round`, "gif"));
    await show(made(`${line} --tile round`, "svg"));
    const picture = await svgAt(0.25, width, height);
    const fromSquares = distanceBetween(picture, decodeGif(made(line, "gif")).frames[2]);
    expect(distanceBetween(picture, frames[2])).toBeLessThan(fromSquares / 2);
  });

  test("an SVG is sharp when it is enlarged, a camera's too", async () => {
    const svg = String(
      made("run glider --camera follow --ticks 9 --size 60x60 --no-label --no-lines", "svg"),
    );
    await show(svg.replace('width="60" height="60"', 'width="600" height="600"'));
    const picture = await svgAt(0.45, 600, 600);
    const row = Array.from({ length: 600 }, (_, x) => picture.at(x, 300));
    expect(row).toContain(GREEN);
    expect(row.filter((colour) => ![GREEN, "#ffffff"].includes(colour)).length).toBeLessThan(5);
  });

  test.for(["webp", "apng", "svg", "mp4", "webm"])(
    "%s plays by itself",
    async (format, { skip }) => {
      const isVideo = typeOf(format).startsWith("video");
      skip(isVideo && !has("ffmpeg"));
      const url = urlOf(
        "run blinker --seamless --grid 5 --cell 20 --margin 0 --interval 0.17",
        format,
      );
      await show(isVideo ? `<video src="${url}" autoplay loop muted>` : `<img src="${url}">`);
      const isGreen = (picture, x, y) => /^#[12].[89].[12].$/.test(picture.at(x, y));
      for (const [x, y] of [
        [30, 50],
        [50, 30],
        [30, 50],
      ])
        await expect
          .poll(async () => isGreen(await screenshot(100, 100), x, y), { timeout: 60_000 })
          .toBe(true);
    },
  );
});

/** It runs in the chromium.page. */
async function framesIn([url, type]) {
  const data = Uint8Array.from(atob(url.split(",")[1]), (character) => character.charCodeAt(0));
  const decoder = new ImageDecoder({ data, type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const context = new OffscreenCanvas(image.codedWidth, image.codedHeight).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data: pixels } = context.getImageData(0, 0, image.codedWidth, image.codedHeight);
    frames.push({ pixels, duration: image.duration });
  }
  return frames;
}
