// A frame's projection, and marks over and under the cells, read back from each format's file.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { joinChunks } from "../../src/core/bytes.ts";
import { OUTPUTS } from "../../src/encode/outputs.ts";
import { Simulation } from "../../src/plan/simulation/simulation.ts";
import { createContactSheet } from "../../src/render/contact-sheet.ts";
import { TextWriter } from "../../src/render/figures/text.ts";
import { withEvenSides } from "../../src/render/film/film.ts";
import { Painter } from "../../src/render/film/paint.ts";
import { Projection } from "../../src/render/film/projection.ts";
import { decodeApng, decodeWebp, differingFrames } from "../support/animations.js";
import { useChromium } from "../support/chromium.js";
import { workspace } from "../support/command.js";
import { newContext } from "../support/context.js";
import { makeFilm } from "../support/films.js";
import { decodeGif, decodePng } from "../support/pictures.js";
import { has, outputOf } from "../support/programs.js";

const GREEN = [34, 139, 34];
const PEACH = [255, 218, 185];
const CRIMSON = [220, 20, 60];
const middleOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

const FILMS = [
  ["stairs", { grid: "14x11", ticks: 4, size: 200 }],
  ["lwss", { seamless: true, size: 200, lines: false }],
  ["r-pentomino", { camera: "follow", from: 20, ticks: 4, size: "300x200" }],
  ["hex-flower", { camera: "whole", ticks: 4, size: 240 }],
  [["glider", "toad"], { grid: 12, ticks: 4, size: 360 }],
];

async function encode(format, film) {
  const context = { ...newContext(), threads: 1, onSpooled() {} };
  const chunks = OUTPUTS[format].encode(film, context);
  if (format !== "frames") return Buffer.from(await joinChunks(chunks));
  const files = [];
  for await (const chunk of chunks) files.push(Buffer.from(chunk));
  return files;
}

function colourAt({ data }, width, box, { x, y }) {
  const at = 4 * (Math.floor(box.y + y) * width + Math.floor(box.x + x));
  return [...data.subarray(at, at + 3)];
}

/**
 * Calls `check` for each cell whose middle is well inside a panel, with its state and its pixel.
 */
async function forEachCell(film, check) {
  for (let index = 0; index < film.count; index++) {
    const { panels } = await film.frameAt(index);
    for (const [panel, { box, projection, generation }] of panels.entries()) {
      const world = await new Simulation(film.plans[panel], newContext()).worldAt(generation);
      const { x: left, y: top, width, height } = world.bounds();
      for (let y = top - 1; y <= top + height; y++) {
        for (let x = left - 1; x <= left + width; x++) {
          const pixel = projection.toPixel(middleOf({ x, y }));
          expect(pixel.x > 0 && pixel.x < box.width && pixel.y > 0 && pixel.y < box.height).toBe(
            true,
          );
          check({ index, box, pixel, isAlive: world.stateAt(x, y) === 1 });
        }
      }
    }
  }
}

describe("a frame's projection", () => {
  test.each([...FILMS, ["glider", { grid: "none", from: 4e12, seamless: true, size: 200 }]])(
    "puts each cell where it is drawn: %j with %j",
    async (pattern, options) => {
      const film = await makeFilm(pattern, options);
      const { frames, width } = decodeGif(await encode("gif", film));
      await forEachCell(film, ({ index, box, pixel, isAlive }) =>
        expect(colourAt(frames[index], width, box, pixel)).toEqual(
          isAlive ? GREEN : [255, 255, 255],
        ),
      );
    },
  );

  test.each(FILMS)("gives the cell that a pixel shows: %j with %j", async (pattern, options) => {
    const film = await makeFilm(pattern, Object.assign({ lines: false }, options));
    const frame = await film.frameAt(1);
    const pixels = new Painter(film).paint(frame);
    const [{ box, projection, generation }] = frame.panels;
    const world = await new Simulation(film.plans[0], newContext()).worldAt(generation);
    const counts = { right: 0, wrong: 0 };
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) {
        const index = pixels[(box.y + y) * film.size.width + box.x + x];
        const cell = projection.cellAt(middleOf({ x, y }));
        // Any other colour is an antialiased edge.
        if (index <= 1) counts[index === world.stateAt(cell.x, cell.y) ? "right" : "wrong"]++;
      }
    }
    expect(counts.wrong).toBe(0);
    expect(counts.right).toBeGreaterThan(0.8 * box.width * box.height);
  });

  test("goes back to the same point and cell at any scale", () => {
    const place = fc.record({
      x: fc.integer({ min: -1e9, max: 1e9 }),
      y: fc.integer({ min: -1e9, max: 1e9 }),
    });
    const scale = fc.double({ min: 1e-6, max: 100, noNaN: true });
    fc.assert(
      fc.property(place, place, scale, fc.boolean(), (corner, cell, pixelsPerCell, isHexagonal) => {
        const projection = new Projection(corner, pixelsPerCell, isHexagonal);
        const pixel = projection.toPixel(middleOf(cell));
        expect(projection.toWorld(pixel).x).toBeCloseTo(cell.x + 0.5, 3);
        expect(projection.toWorld(pixel).y).toBeCloseTo(cell.y + 0.5, 3);
        expect(projection.cellAt(pixel)).toEqual({ x: cell.x + 0, y: cell.y + 0 });
      }),
    );
  });
});

/** A tint under the whole panel, and over it a bar that moves, a line and a word along the top. */
const overlay = {
  colours: [PEACH, CRIMSON],
  draw({ box, frame }, [peach, crimson]) {
    const all = { x: -5, y: -5, width: box.width + 10, height: box.height + 10 };
    const bar = { x: 3 * frame, y: 0, width: 3, height: 3 };
    const points = [
      { x: -20, y: box.height - 9 },
      { x: box.width + 20, y: box.height - 2 },
    ];
    return {
      under: [{ kind: "box", box: all, colour: peach.at(-1) }],
      over: [
        { kind: "box", box: bar, colour: crimson.at(-1) },
        { kind: "line", points, thickness: 2, ramp: crimson },
        new TextWriter(box, 11, crimson).write("a <b>", 20, 10),
      ],
    };
  },
};

/** A dot that is larger than any panel. */
const coverAll = {
  colours: [CRIMSON],
  draw: ({ box }, [crimson]) => ({
    under: [],
    over: [
      {
        kind: "line",
        points: [{ x: box.width / 2, y: box.height / 2 }],
        thickness: 900,
        ramp: crimson,
      },
    ],
  }),
};

const expectNear = (colour, wanted, slack) =>
  expect(Math.max(...colour.map((value, at) => Math.abs(value - wanted[at])))).toBeLessThanOrEqual(
    slack,
  );

async function expectOverlaid(film, frames, slack = 0) {
  const { width } = film.size;
  await forEachCell(film, ({ index, box, pixel, isAlive }) => {
    const isClear = pixel.y > 14 && pixel.y < box.height - 12;
    if (isClear)
      expectNear(colourAt(frames[index], width, box, pixel), isAlive ? GREEN : PEACH, slack);
    expectNear(colourAt(frames[index], width, box, { x: 3 * index + 1, y: 1 }), CRIMSON, 3 * slack);
  });
}

describe("an overlay", () => {
  test.each([...FILMS, ["toad", { grid: 9, ticks: 4, size: 160, dead: "transparent" }]])(
    "lies under and over the cells in PNG, GIF, WebP and APNG: %j with %j",
    async (pattern, options) => {
      const film = await makeFilm(pattern, options, { overlay });
      const frames = (await encode("frames", film)).map(decodePng);
      await expectOverlaid(film, frames);
      for (const [format, decode] of Object.entries({
        gif: decodeGif,
        webp: decodeWebp,
        apng: decodeApng,
      }))
        expect(
          differingFrames((await decode(await encode(format, film))).frames, frames),
          format,
        ).toEqual([]);
    },
  );

  test("may cover opaque cells with a transparent background", async () => {
    const draw = ({ frame }, [[background]]) => {
      const box = { x: 20 * frame, y: 10, width: 30, height: 30 };
      return { under: [], over: [{ kind: "box", box, colour: background }] };
    };
    const options = { grid: 9, ticks: 4, size: 160, background: "transparent", label: false };
    const film = await makeFilm("toad", options, { overlay: { colours: [CRIMSON], draw } });
    const frames = (await encode("frames", film)).map(decodePng);
    expect(differingFrames(decodeGif(await encode("gif", film)).frames, frames)).toEqual([]);
  });

  test("covers live cells too, and nothing outside its panel", async () => {
    const [plain, covered] = await Promise.all(
      [undefined, coverAll].map(async (each) => makeFilm(...FILMS[4], { overlay: each })),
    );
    const [before, after] = [
      decodePng((await encode("frames", plain))[0]),
      decodePng((await encode("frames", covered))[0]),
    ];
    const boxes = (await covered.frameAt(0)).panels.map(({ box }) => box);
    const wanted = Buffer.from(before.data);
    for (const { x: left, y: top, width, height } of boxes)
      for (let y = top; y < top + height; y++)
        for (let x = left; x < left + width; x++) wanted.set(CRIMSON, 4 * (y * before.width + x));
    expect(wanted.equals(after.data)).toBe(true);
  });

  test("blends a soft edge with the cell that it lies on", async () => {
    const halfRow = {
      colours: [CRIMSON],
      draw: ({ box }, [ramp]) => ({
        under: [],
        // It goes there and back, which must not make it darker.
        over: [
          {
            kind: "line",
            points: [0, box.width, 0].map((x) => ({ x, y: 25 })),
            thickness: 1,
            ramp,
          },
        ],
      }),
    };
    const film = await makeFilm(
      "block",
      { grid: 4, cell: 20, lines: false, ticks: 1 },
      { overlay: halfRow },
    );
    const [picture] = (await encode("frames", film)).map(decodePng);
    const [{ box }] = (await film.frameAt(0)).panels;
    const halfOn = (base) => base.map((value, at) => (value + CRIMSON[at]) / 2);
    expectNear(colourAt(picture, picture.width, box, { x: 10, y: 25 }), halfOn([255, 255, 255]), 1);
    expectNear(colourAt(picture, picture.width, box, { x: 30, y: 25 }), halfOn(GREEN), 1);
  });

  test("leaves live cells on top when the background has their colour", async () => {
    const film = await makeFilm(
      "toad",
      { grid: 9, ticks: 2, size: 160, background: "forestgreen" },
      { overlay },
    );
    await expectOverlaid(film, (await encode("frames", film)).map(decodePng));
  });

  test("may have marks between pixels, and far outside the picture", async () => {
    const far = [
      { x: -1e12, y: 60 },
      { x: 1e12, y: 60 },
    ];
    const draw = (_, [ramp]) => ({
      under: [],
      over: [
        { kind: "box", box: { x: 9.6, y: 10.4, width: 5.3, height: 2.3 }, colour: ramp.at(-1) },
        { kind: "area", points: far, base: 62, colour: ramp.at(-1) },
        { kind: "area", points: [], base: 0, colour: ramp.at(-1) },
      ],
    });
    const film = await makeFilm(
      "block",
      { grid: 4, cell: 20, lines: false, ticks: 1 },
      { overlay: { colours: [CRIMSON], draw } },
    );
    const [picture] = (await encode("frames", film)).map(decodePng);
    const [{ box }] = (await film.frameAt(0)).panels;
    const isMarked = (x, y) =>
      colourAt(picture, picture.width, box, { x, y }).join() === CRIMSON.join();
    const countInRow = (y) =>
      Array.from({ length: 80 }, (_, x) => isMarked(x, y)).filter(Boolean).length;
    expect([9, 10, 12, 13, 59, 60, 61, 62].map(countInRow)).toEqual([0, 5, 5, 0, 0, 80, 80, 0]);
    expect([isMarked(10, 10), isMarked(14, 12)]).toEqual([true, true]);
    expect(String(await encode("svg", film))).toContain("</svg>");
  });

  test("is on each frame of a contact sheet", async () => {
    const film = await makeFilm(...FILMS[0], { overlay });
    const sheet = createContactSheet(film, 2);
    const picture = decodePng(await encode("sheet", sheet));
    const { panels } = await sheet.frameAt(0);
    expect(
      panels.map(({ box }, index) =>
        colourAt(picture, picture.width, box, { x: 3 * index + 1, y: 1 }),
      ),
    ).toEqual(Array(4).fill(CRIMSON));
  });

  test("is not there without one, so the cells stay tiles", async () => {
    const { layers } = await (await makeFilm(...FILMS[0])).frameAt(0);
    expect(layers[0].kind).toBe("tiles");
  });

  test.skipIf(!has("ffmpeg"))("is in a video", async () => {
    const film = withEvenSides(await makeFilm(...FILMS[0], { overlay }));
    const space = workspace({ "a.mp4": await encode("mp4", film) });
    const data = outputOf("ffmpeg", [
      "-v",
      "error",
      "-i",
      space.path("a.mp4"),
      "-f",
      "rawvideo",
      "-pix_fmt",
      "rgba",
      "-",
    ]);
    const length = 4 * film.size.width * film.size.height;
    const frames = Array.from({ length: film.count }, (_, at) => ({
      data: data.subarray(at * length),
    }));
    await expectOverlaid(film, frames, 30);
  });

  describe.skipIf(!has("chromium"))("in an SVG", () => {
    const chromium = useChromium();
    test.each(FILMS)("lies under and over the cells: %j with %j", async (pattern, options) => {
      const film = await makeFilm(pattern, options, { overlay });
      const markup = (await encode("svg", film)).toString();
      expect(markup).not.toContain("<b>");
      await chromium.show(markup);
      const frames = [];
      for (let index = 0; index < film.count; index++) {
        const { endsAt } = await film.frameAt(index);
        frames.push(await chromium.svgAt(endsAt - 0.01, film.size.width, film.size.height));
      }
      await expectOverlaid(film, frames, 2);
    });
  });
});
