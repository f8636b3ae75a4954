// How a picture looks: its size, colours, trails, labels and playback.
import { describe, expect, test } from "vitest";
import { THEMES } from "../../src/render/colours/themes.ts";
import { workspace } from "../support/command.js";
import { gif, png } from "../support/drawn.js";
import { allTicks } from "../support/library.js";
import { cellsIn, CLEAR, decodeGif, decodePng, GREEN, WHITE } from "../support/pictures.js";

const BARE = "--margin 0 --no-label";

test.each([
  [`--grid 7x5 --cell 4 ${BARE}`, 29, 21],
  [`--grid 7x5 --cell 3 ${BARE}`, 21, 15],
  [`--grid 7x5 --cell 9 --no-lines ${BARE}`, 63, 45],
  ["--grid 7x5 --cell 4 --margin 10 --no-label", 49, 41],
  ["--size 333", 333, 333],
  ["--grid 80x40", 480, 280],
  ["--grid 40x80 --size 800", 440, 800],
  ["--grid 600", 662, 662],
])("%s is %i by %i pixels", (options, width, height) => {
  expect(png(`block --ticks 1 ${options}`)).toMatchObject({ width, height });
});

test.each([
  [3, [WHITE, GREEN]],
  [4, ["#e9e9e9", WHITE, GREEN]],
  [7, ["#e9e9e9", WHITE, GREEN]],
  [8, ["#d3d3d3", WHITE, GREEN]],
])("at %i px a cell the colours are %j", (cell, colours) => {
  expect([...png(`block --grid 4 --cell ${cell} ${BARE}`).coloursIn()]).toEqual(colours);
});

test.each(Object.entries(THEMES))("the %s theme colours each part", (name, theme) => {
  const [frame] = gif(
    `block --ticks 1 --grid 4 --cell 100 --margin 40 --theme ${name} --label H`,
  ).frames;
  const parts = [frame.at(190, 190), frame.at(90, 90), frame.at(40, 90), frame.at(1, 470)];
  expect(parts).toEqual([theme.alive, theme.dead, theme.lines, theme.background]);
  expect(frame.coloursIn(0, 0, 40, 40)).toContain(theme.ink);
});

test("each colour option overrides its part of the theme", () => {
  const frame = png(
    "block --grid 4 --cell 100 --margin 40 --theme dark --alive Tomato --dead #012 --lines 445566 --background navy --ink gold --label H",
  );
  expect([frame.at(190, 190), frame.at(90, 90), frame.at(40, 90), frame.at(1, 470)]).toEqual([
    "#ff6347",
    "#001122",
    "#445566",
    "#000080",
  ]);
  expect(frame.coloursIn(0, 0, 40, 40)).toContain("#ffd700");
});

test("a label stays legible on a background that is too like the theme's ink", () => {
  expect(png("block --background black --label H").coloursIn(0, 0, 40, 30)).toContain(WHITE);
});

test.each([
  "--dead transparent",
  "--background transparent",
  "--background transparent --no-label",
  "--dead transparent --background transparent --no-lines --trail 3",
  "--trail 30 --every 2 --theme ember",
  "--rule 345/2/4 --label {pop}:{gen}:{name}",
  "--cell 1 --margin 0",
])("the GIF and the PNG frames are the same pixels with %s", (options) => {
  const space = workspace();
  const line = `run r-pentomino --grid 21 --size 150 --ticks 24 ${options}`;
  space.ok(`${line} --out frames/`);
  const { frames } = decodeGif(space.ok(`${line} --out -`).stdout);
  const pngs = space.list("frames").map((name) => decodePng(space.read(`frames/${name}`)));
  expect(frames.map((frame, at) => frame.equals(pngs[at]))).toEqual(pngs.map(() => true));
});

test("a transparent board leaves no ghosts", async () => {
  const { frames } = gif(
    "glider --grid 12 --ticks 9 --cell 5 --margin 4 --no-label --no-lines --dead transparent --background transparent",
  );
  for (const [at, { cells }] of (await allTicks("glider", { grid: 12, ticks: 9 })).entries()) {
    expect([...frames[at].coloursIn()]).toEqual([CLEAR, GREEN]);
    expect(cellsIn(frames[at], { rows: 12, cell: 5, margin: 4 })).toEqual(
      cells.map(({ r, c }) => `${r},${c}`),
    );
  }
});

describe("fading", () => {
  const redOf = (frame) => parseInt(frame.at(0, 0).slice(1, 3), 16);
  const filmLoneCell = (line) =>
    decodeGif(
      workspace().ok(`run - --grid 1 --cell 1 ${BARE} ${line} --out -`, "x = 1, y = 1\no!").stdout,
    ).frames;

  test.each(["--trail 4", "--rule /2/6", "--rule /2/4 --trail 2"])(
    "%s fades a cell over four ticks",
    (options) => {
      const reds = filmLoneCell(`--ticks 7 ${options}`).map(redOf);
      expect([reds[0], reds[5], reds[6]]).toEqual([0x22, 0xff, 0xff]);
      for (let tick = 1; tick <= 5; tick++) expect(reds[tick]).toBeGreaterThan(reds[tick - 1]);
    },
  );

  test("a trail counts ticks, whether or not they are shown", () => {
    const all = filmLoneCell("--ticks 5 --trail 4").map(redOf);
    expect(filmLoneCell("--from 3 --ticks 3 --every 2 --trail 4").map(redOf)).toEqual([
      all[2],
      all[4],
    ]);
  });
});

describe("labels", () => {
  const labelled = (text, line = "block --ticks 12") => png(line, "--label", text);

  test("slots are filled, and other braces stay text", () => {
    expect(labelled("{name} {tick} {gen} {pop}").equals(labelled("Block 12 11 4"))).toBe(true);
    expect(labelled("{x}").equals(labelled("x"))).toBe(false);
    expect(png("block --ticks 12").equals(labelled("12"))).toBe(true);
  });

  test("accents show as themselves or as their base letter", () => {
    expect(labelled("é").equals(labelled("e"))).toBe(false);
    expect(labelled("e\u0301").equals(labelled("é"))).toBe(true);
    expect(labelled("ệ").equals(labelled("e"))).toBe(false);
    expect(labelled("ⓔ").equals(labelled("e"))).toBe(true);
  });

  test("a long label ends in an ellipsis", () => {
    const cut = labelled("0".repeat(500));
    expect([48, 49, 50, 51].some((kept) => cut.equals(labelled(`${"0".repeat(kept)}…`)))).toBe(
      true,
    );
  });

  test("the font size scales with the picture", () => {
    const inkedRows = (size) => {
      const frame = labelled("H", `block --size ${size}`);
      return Array.from(
        { length: size / 20 },
        (_, y) => frame.coloursIn(0, y, size / 20, y + 1).size > 1,
      ).filter(Boolean).length;
    };
    expect([inkedRows(480), inkedRows(1440)]).toEqual([10, 31]);
  });

  test("a label never overlaps the board, even without a margin", () => {
    const line = "block --grid 30 --cell 5 --margin 0";
    const bare = png(`${line} --no-label`);
    const frame = labelled("Ågjy|_".repeat(9), line);
    expect(frame.height).toBeGreaterThan(bare.height);
    expect(frame.data.subarray(-bare.data.length).equals(bare.data)).toBe(true);
  });
});

test("a contact sheet lays the labelled frames out in reading order", () => {
  const line = "stairs --grid 20 --size 120 --ticks 10 --every 2";
  const { frames } = gif(line);
  const sheet = decodePng(workspace().ok(`run ${line} --format sheet --columns 3 --out -`).stdout);
  expect(sheet).toMatchObject({ width: 360, height: 240 });
  frames.forEach((frame, at) => {
    const start = (y) => 4 * ((Math.floor(at / 3) * 120 + y) * 360 + (at % 3) * 120);
    const rows = Array.from({ length: 120 }, (_, y) =>
      sheet.data.subarray(start(y), start(y) + 480),
    );
    expect(Buffer.concat(rows).equals(frame.data)).toBe(true);
  });
  expect([...sheet.coloursIn(240, 120)]).toEqual([WHITE]);
});

test.each([
  ["", [10, 10, 10, 10], 0],
  ["--fps 30", [3, 4, 3, 3], 0],
  ["--interval 0.025", [3, 2, 3, 2], 0],
  ["--fps 50 --hold 1.5", [2, 2, 2, 152], 0],
  ["--plays 1", [10, 10, 10, 10], null],
  ["--plays 3", [10, 10, 10, 10], 2],
])("playback with %j", (options, delays, loops) => {
  expect(gif(`block --no-label --ticks 4 ${options}`.trim())).toMatchObject({ delays, loops });
});

test("a frame rate does not drift", () => {
  expect(
    gif("blinker --grid 3 --cell 1 --ticks 2400 --fps 24").delays.reduce((a, b) => a + b),
  ).toBe(10_000);
});

test("{rule} is the rule's name as life info gives it", () => {
  const line = "block --rule HighLife --label";
  expect(png(line, "{rule}!").equals(png(line, "B36/S23!"))).toBe(true);
  expect(png(line, "{rule}!").equals(png(line, "B3/S23!"))).toBe(false);
});
