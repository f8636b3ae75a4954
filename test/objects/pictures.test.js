// --shade objects, --names and a shot that follows a ship.
import { describe, expect, test, vi } from "vitest";
import { render } from "../../dist/lib/index.js";
import { THEMES } from "../../src/render/colours/themes.ts";
import { TagWriter } from "../../src/render/figures/tags.ts";
import { workspace } from "../support/command.js";
import { minDifference } from "../support/eyes.js";
import { makeFilm } from "../support/films.js";
import { byTick, objectRows } from "../support/objects.js";
import { cellsIn, decodeGif, inkedBoxOf } from "../support/pictures.js";

const BARE = { margin: 0, label: false, lines: false };
const KINDS = ["still life", "oscillator", "spaceship", "active"];
const film = async (pattern, options) => decodeGif(Buffer.from(await render(pattern, options)));
/** A block, a blinker, a glider and an R-pentomino. */
const ONE_OF_EACH = "rle:2o6b3o6bo8b2o$2o16bo6b2o$16b3o7bo";

describe("--shade objects", () => {
  test("each cell has the colour of its row in the table", async () => {
    const board = { grid: "50x40", edges: "wrap", ticks: 400, every: 19, seed: 3 };
    const { frames } = await film("random", { ...board, ...BARE, cell: 3, shade: "objects" });
    const ticks = byTick(await objectRows("random", board));
    const counts = frames.map((frame) =>
      THEMES.tidy.objects.map(
        (colour) => cellsIn(frame, { rows: 40, columns: 50, cell: 3, colour }).length,
      ),
    );
    const sumOf = (rows, kind) =>
      rows.reduce((sum, row) => sum + (row.kind === kind ? row.population : 0), 0);
    expect(counts).toEqual(ticks.map((rows) => KINDS.map((kind) => sumOf(rows, kind))));
    expect(KINDS.every((_, kind) => counts.some((each) => each[kind] > 0))).toBe(true);
  });

  test.each([
    ...Object.keys(THEMES).map((theme) => ({ theme })),
    { alive: "crimson" },
    { alive: "gold", dead: "navy" },
  ])("with %j, the kinds and the dead cells differ to colour-blind eyes", async (colours) => {
    const options = { ...BARE, ...colours, grid: 40, cell: 1, ticks: 1, shade: "objects" };
    const seen = [...(await film(ONE_OF_EACH, options)).frames[0].coloursIn()];
    expect(seen).toHaveLength(5);
    for (const [at, colour] of seen.entries())
      for (const other of seen.slice(0, at))
        expect(minDifference(colour, other)).toBeGreaterThan(colours.theme ? 20 : 8);
  });

  test.each([40, 2000])(
    "a view %i cells wide has each kind in its hue, from left to right",
    async (width) => {
      const add = ["blinker", "glider", "r-pentomino"].map(
        (name, at) => `at=0,${(width / 5) * (at + 1)} pattern=${name}`,
      );
      const shots = [`at=0,${0.3 * width} width=${width}`];
      const [frame] = (
        await film("block", { ...BARE, add, shots, size: 200, ticks: 1, shade: "objects" })
      ).frames;
      const inkOf = (hex) => [...Buffer.from(hex.slice(1), "hex")].map((part) => 255 - part);
      const likeness = (a, b) =>
        a.reduce((sum, part, at) => sum + part * b[at], 0) / Math.hypot(...b);
      const hues = [0, 1, 2, 3].map((kind) => {
        const inks = [...frame.coloursIn(20 + 40 * kind, 0, 60 + 40 * kind)].map(inkOf);
        const [darkest] = inks.sort((a, b) => Math.hypot(...b) - Math.hypot(...a));
        const scores = THEMES.tidy.objects.map((colour) => likeness(darkest, inkOf(colour)));
        return scores.indexOf(Math.max(...scores));
      });
      expect(hues).toEqual([0, 1, 2, 3]);
    },
  );

  test("the legend has the four colours", async () => {
    const [frame] = (await film("empty", { ticks: 1, shade: "objects", legend: true })).frames;
    expect([...frame.coloursIn()]).toEqual(expect.arrayContaining(THEMES.tidy.objects));
  });
});

describe("--names", () => {
  /**
   * Each frame's labels, and the middles of their outlines. They count from the corner of the
   * cells.
   */
  async function labelsOf(pattern, options) {
    const made = await makeFilm(pattern, { names: true, ...options });
    const { calls, results } = vi.spyOn(TagWriter.prototype, "write").mock;
    const textOf = (tag) => calls[results.findLastIndex(({ value }) => value === tag)][0];
    const frames = [];
    for await (const { layers } of made.frames) {
      const tags = layers[0].overlay.filter(({ kind }) => kind === "tag");
      const labels = tags.map(({ tag, corner, opacity }) => ({
        text: textOf(tag),
        box: { x: corner.x, y: corner.y, width: tag.width, height: tag.height },
        opacity,
      }));
      const strokes = layers[0].overlay.filter(({ kind }) => kind === "stroke");
      const outlines = strokes.map(({ points: [a, b, c = b] }) => ({
        x: (a.x + c.x) / 2,
        y: (a.y + c.y) / 2,
      }));
      frames.push({ labels, outlines });
    }
    vi.restoreAllMocks();
    return frames;
  }
  const textsOf = ({ labels }) => labels.map(({ text }) => text).sort();
  const overlaps = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const isSameLabel = (a, b) =>
    a.text.split("×")[0].trim() === b.text.split("×")[0].trim() && overlaps(a.box, b.box);

  test("the staircase has none while it reacts, and four at its end", async () => {
    const frames = await labelsOf("stairs", {});
    expect(frames.slice(0, 45).flatMap(textsOf)).toEqual([]);
    expect(textsOf(frames.at(-1))).toEqual(["block", "block", "block", "block"]);
    const [plain, named] = await Promise.all(
      [false, true].map((names) => film("stairs", { names })),
    );
    expect([0, 69].map((at) => named.frames[at].equals(plain.frames[at]))).toEqual([true, false]);
  });

  test("a label keeps its place beside a ship", async () => {
    const frames = await labelsOf("glider", { grid: 40, cell: 8, ticks: 41, every: 4 });
    const corners = frames.map(({ labels: [{ box }] }) => [box.x, box.y]);
    expect(corners).toEqual(corners.map((_, at) => corners[0].map((start) => start + 8 * at)));
  });

  test.each([
    ["xq16_gcbgzvgg826frc", "xq16_gcbgzvgg826frc"],
    ["xp46_330279cx1aad3y833zx4e93x855bc", "cis-twin bees shuttle"],
    ["xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "p3 oscillator", "B3/S238"],
  ])("%s is labelled %s", async (code, text, rule) => {
    expect(textsOf((await labelsOf(code, { rule, ticks: 1 }))[0])).toEqual([text]);
  });

  test("a crowd has one label for each kind, with its count", async () => {
    const [frame] = await labelsOf("acorn", {
      shots: ["at=23,10 width=260"],
      from: 5300,
      ticks: 1,
    });
    expect(textsOf(frame)).toEqual(
      "barge ×2, beehive ×30, blinker ×41, block ×34, boat ×8, loaf ×5, mango, pond ×2, ship ×3".split(
        ", ",
      ),
    );
  });

  test("where there is room for few, the rarest get them", async () => {
    const [frame] = await labelsOf("acorn", {
      shots: ["at=23,10 width=260"],
      from: 5300,
      ticks: 1,
      size: 90,
    });
    expect(textsOf(frame)).toContain("mango");
    expect(textsOf(frame).length).toBeLessThan(9);
  });

  test.each([
    ["r-pentomino", { camera: "follow", ticks: 1120, every: 5, fps: 20 }],
    [
      "random",
      { grid: 60, edges: "wrap", ticks: 500, every: 2, fps: 25, notes: ["at=30,30 text=note"] },
    ],
  ])("in %s with %j none overlaps, hides a reaction or flickers", async (pattern, options) => {
    const frames = await labelsOf(pattern, { ...options, ...BARE });
    const shaded = await film(pattern, { ...options, ...BARE, notes: [], shade: "objects" });
    expect(shaded.frames).toHaveLength(frames.length);
    let runs = [];
    const lengths = [];
    for (const [at, { labels: all }] of frames.entries()) {
      for (const [index, { box }] of all.entries())
        expect(all.slice(0, index).filter((other) => overlaps(box, other.box))).toEqual([]);
      const labels = all.filter(({ text }) => text !== "note");
      for (const { x, y, width, height } of labels.map(({ box }) => box)) {
        const under = shaded.frames[at].coloursIn(x, y, x + width, y + height);
        expect(under.has(THEMES.tidy.objects[3]), `frame ${at}`).toBe(false);
      }
      const goOn = labels.map((label) => runs.find((run) => isSameLabel(run.label, label)));
      lengths.push(...runs.filter((run) => !goOn.includes(run)).map(({ length }) => length));
      runs = labels.map((label, index) => ({ label, length: (goOn[index]?.length ?? 0) + 1 }));
    }
    expect(lengths.length).toBeGreaterThan(5);
    expect(Math.min(...lengths) / options.fps).toBeGreaterThanOrEqual(0.8);
  });

  test("a loop's labels go on across its end", async () => {
    const gun = await labelsOf("gosper-gun", { seamless: true });
    const solid = gun.at(-1).labels.filter(({ opacity }) => opacity === 1);
    expect(solid.map(({ text }) => text).sort()).toEqual([
      "block",
      "block",
      "glider",
      "glider",
      "glider",
    ]);
    for (const label of solid)
      expect(gun[0].labels.find((next) => isSameLabel(label, next))).toMatchObject({ opacity: 1 });
    const ship = await labelsOf("copperhead", { seamless: true });
    expect(ship[0].labels).toMatchObject([{ text: "copperhead", opacity: 1 }]);
    expect(ship).toEqual(ship.map(() => ship[0]));
  });

  test("an object that forms as the film ends is named, if it will stay", async () => {
    expect(textsOf((await labelsOf("stairs", { ticks: 54 })).at(-1))).toHaveLength(4);
  });

  test("a block that is disturbed for a moment keeps its label", async () => {
    const frames = await labelsOf("gosper-gun", {
      cell: 12,
      grid: "60x30",
      edges: "open",
      ticks: 90,
      fps: 25,
    });
    for (const frame of frames) expect(textsOf(frame).slice(0, 2)).toEqual(["block", "block"]);
  });

  test("in dense ash no text lies on an outline, even where it is moved in from an edge", async () => {
    for (let seed = 1; seed <= 3; seed++) {
      const ash = { grid: 300, edges: "wrap", seed, from: 9000, ticks: 1, cell: 1 };
      const [{ labels, outlines }] = await labelsOf("random", { ...BARE, ...ash });
      expect(labels.length).toBeGreaterThan(8);
      expect(
        labels.filter(({ box }) =>
          outlines.some((each) => overlaps(box, { ...each, width: 1, height: 1 })),
        ),
      ).toEqual([]);
    }
  });

  test("a puffer's close line of blinkers has one label", async () => {
    const [frame] = await labelsOf("blinker-puffer", { seamless: true, interval: 0.2 });
    expect(textsOf(frame).filter((text) => text.startsWith("blinker"))).toEqual(["blinker ×7"]);
  });

  test("a ship that crosses a torus's edge is labelled on both sides of it", async () => {
    const frames = await labelsOf("lwss", { grid: 40, edges: "wrap", cell: 10, ticks: 81 });
    const lefts = frames.map(({ labels }) => labels[0]?.box.x);
    expect(lefts.filter((x) => x === undefined).length).toBeLessThan(6);
    expect(lefts.at(-1)).toBe(lefts[0]);
  });
});

describe("a shot with follow=", () => {
  const offCentre = (frames) => {
    const { x, y, width, height } = inkedBoxOf(frames);
    return Math.max(Math.abs(x + width / 2 - 100), Math.abs(y + height / 2 - 100));
  };

  test.each([
    ["glider", "follow=2,2 width=20", {}],
    ["copperhead", "follow=5,4 width=20", { ticks: 300, every: 13 }],
    ["r-pentomino", "follow=3,-11 width=20 tick=200", { from: 200, every: 400, ticks: 4001 }],
  ])("keeps the ship of %s in the middle", async (pattern, shot, options) => {
    const { frames } = await film(pattern, { ...BARE, size: 200, shots: [shot], ...options });
    for (const frame of frames.slice(1)) expect(offCentre([frame])).toBeLessThanOrEqual(10);
  });

  test("on a torus the view comes back with the ship", async () => {
    const options = { ...BARE, size: 200, grid: 30, edges: "wrap", ticks: 361, every: 120 };
    const { frames } = await film("glider", { ...options, shots: ["follow=2,2 width=20"] });
    expect(frames.every((frame) => frame.equals(frames[0]))).toBe(true);
    expect(offCentre(frames)).toBeLessThanOrEqual(10);
  });

  test("where there is none, the error names the nearest, which can then be followed", () => {
    const space = workspace();
    const { status, stderr } = space.life("run r-pentomino --shot follow=0,0,width=40,tick=200");
    expect([status, space.list()]).toEqual([2, []]);
    expect(stderr).toContain("shot 1 finds no spaceship at 0,0 at tick 200");
    const [, place] = /The nearest is the glider at (follow=\S+)\./.exec(stderr);
    space.ok(`run r-pentomino --shot ${place},width=40,tick=200 --ticks 3`);
    expect(space.life("run block --shot follow=0,0,width=40").stderr).toContain(
      "There is none near it",
    );
    expect(space.life("run glider --shot follow=0,0,at=1,1,width=9").stderr).toContain(
      "both follow and at",
    );
  });
});
