// What each kind of note draws, where and when, read back from GIFs.
import { describe, expect, test } from "vitest";
import { parsePattern, render } from "../../dist/lib/index.js";
import { differingFrames } from "../support/animations.js";
import { workspace } from "../support/command.js";
import { after, AROUND, CONWAY, fromTidy, pointOf } from "../support/oracle.js";
import { allTicks } from "../support/library.js";
import { cellsIn, decodeGif, GREEN, WHITE } from "../support/pictures.js";

const RED = "#ff0000";
/** A board of 30x20 tiles that are 10 px a side, with rows and columns as the pattern has them. */
const BOARD = { grid: "30x20", offset: "0,0", cell: 10, margin: 0, label: false, lines: false };
const middleOf = (r, c) => ({ x: 10 * c - 5, y: 205 - 10 * r });

const film = async (pattern, options) => decodeGif(Buffer.from(await render(pattern, options)));
const onBoard = (notes, options, pattern = "block") =>
  film(pattern, { ...BOARD, ticks: 1, notes, ...options });

/** The box of the pixels that are at all red, or undefined if there are none. */
function redBoxOf({ width, data }) {
  const [xs, ys] = [[], []];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] - data[at + 1] < 24 || data[at] - data[at + 2] < 24) continue;
    xs.push((at / 4) % width);
    ys.push(Math.floor(at / 4 / width));
  }
  if (xs.length === 0) return undefined;
  const [left, right] = [
    xs.reduce((a, b) => Math.min(a, b)),
    xs.reduce((a, b) => Math.max(a, b)) + 1,
  ];
  const [top, bottom] = [ys[0], ys.at(-1) + 1];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return { left, right, top, bottom, x, y, width: right - left, height: bottom - top };
}

function expectNear(point, wanted, slack = 2) {
  const error = Math.max(Math.abs(point.x - wanted.x), Math.abs(point.y - wanted.y));
  expect(error, JSON.stringify([point, wanted])).toBeLessThanOrEqual(slack);
}

const redTicksOf = ({ frames }) => frames.flatMap((frame, at) => (redBoxOf(frame) ? at + 1 : []));

describe("each kind of note", () => {
  test("a label is centred on its cell, in the pattern's coordinates wherever it is put", async () => {
    const notes = ["at=8,12 colour=red text=HOH"];
    expectNear(redBoxOf((await onBoard(notes)).frames[0]), middleOf(8, 12));
    expectNear(redBoxOf((await onBoard(notes, { offset: "3,5" })).frames[0]), middleOf(11, 17));
  });

  test("an arrow goes from at to to, and has its text at its tail", async () => {
    const [plain] = (await onBoard(["at=10,10 to=10,25 colour=red"])).frames;
    const { left, right, y } = redBoxOf(plain);
    expectNear({ x: left, y }, middleOf(10, 10));
    expectNear({ x: right, y }, middleOf(10, 25), 4);
    const heightAt = (x) =>
      Array.from({ length: 200 }, (_, row) => plain.at(x, row)).filter((each) => each !== WHITE)
        .length;
    expect(heightAt(right - 7)).toBeGreaterThan(heightAt(left + 7) + 2);

    const [worded] = (await onBoard(["at=10,10 to=10,25 colour=red text=tail"])).frames;
    expect(redBoxOf(worded).right).toBe(right);
    expect(redBoxOf(worded).left).toBeLessThan(left - 15);
  });

  test("an outline goes round its box, whichever corners are given", async () => {
    const [frame] = (await onBoard(["box=12,5:6,20 colour=red"])).frames;
    const { left, right, top, bottom } = redBoxOf(frame);
    expectNear({ x: left, y: top }, { x: 40, y: 80 }, 1);
    expectNear({ x: right, y: bottom }, { x: 200, y: 150 }, 1);
    expect([frame.at(100, 80), frame.at(100, 100)]).toEqual([RED, WHITE]);
  });

  test("a line that crosses an earlier one leaves no gap in it", async () => {
    const notes = ["at=10,5 to=10,25 colour=red", "at=5,15 to=15,15 colour=red"];
    const [frame] = (await onBoard(notes)).frames;
    const { x, y } = middleOf(10, 15);
    const alongFirst = Array.from({ length: 20 }, (_, at) => frame.at(x - 10 + at, y));
    const [alone] = (await onBoard(notes.slice(0, 1))).frames;
    const greenOf = (colour) => parseInt(colour.slice(3, 5), 16);
    expect(Math.max(...alongFirst.map(greenOf))).toBe(greenOf(alone.at(x, y)));
  });

  test.each([1, 4])(
    "a part tints what is ever alive, and a cell around, with --every %i",
    async (every) => {
      const pattern = await parsePattern("r,c\n10,14\n11,14\n12,14\n11,13\n12,15");
      const { frames } = await onBoard(
        ["part=5,9:14,15 colour=red"],
        { ticks: 13, every },
        pattern,
      );
      const start = fromTidy((await allTicks(pattern, { grid: "none", ticks: 1 }))[0].cells);
      const livingAt = (generation) => [...after(generation, start, CONWAY).keys()].map(pointOf);
      const tinted = Array.from({ length: 13 }, (_, generation) => livingAt(generation))
        .flat()
        .filter(([x, y]) => -y >= 5 && -y <= 14 && x >= 9 && x <= 15)
        .flatMap(([x, y]) => [[0, 0], ...AROUND].map(([dx, dy]) => `${-y - dy},${x + dx}`));
      const tint = [...frames[0].coloursIn()].find(
        (colour) => colour !== WHITE && colour !== GREEN,
      );
      expect(tint).toMatch(/^#ff[a-e].[a-e].$/);
      for (const [at, frame] of frames.entries()) {
        const read = (colour) => cellsIn(frame, { rows: 20, columns: 30, cell: 10, colour }).sort();
        const alive = livingAt(at * every).map(([x, y]) => `${-y},${x}`);
        expect(read(GREEN)).toEqual(alive.sort());
        expect(read(tint)).toEqual(
          [...new Set(tinted)].filter((cell) => !alive.includes(cell)).sort(),
        );
      }
    },
  );

  test("a caption goes under the cells, and is wrapped and never cut", async () => {
    const inkOf = ({ frames: [{ data }] }) =>
      data.reduce(
        (sum, value, at) => sum + (at % 4 === 2 && at > 4 * 300 * 200 ? 255 - value : 0),
        0,
      );
    const captioned = (count) => onBoard([`colour=red size=12 text=${"HHH ".repeat(count)}`]);
    const [short, long] = [await captioned(2), await captioned(30)];
    expect(redBoxOf(short.frames[0]).top).toBeGreaterThan(200);
    expect(redBoxOf(long.frames[0]).height).toBeGreaterThan(2.5 * redBoxOf(short.frames[0]).height);
    expect(inkOf(long) / inkOf(short)).toBeCloseTo(15, 0);
  });

  test("a caption keeps an exact --size", async () => {
    const { width, height, frames } = await film("block", {
      size: "200x120",
      ticks: 1,
      notes: [`colour=red text=${"word ".repeat(30)}`],
    });
    expect([width, height]).toEqual([200, 120]);
    expect(redBoxOf(frames[0]).bottom).toBeLessThan(120);
  });
});

describe("text", () => {
  test("takes the label's slots and line breaks", async () => {
    const options = { ticks: 1, from: 5 };
    const slots = await onBoard(
      ["at=10,15 text={name} {rule}\\n{tick} {gen} {pop}", "text={gen}"],
      options,
    );
    const words = await onBoard(
      [{ at: [10, 15], text: "Block B3/S23\n5 4 4" }, { text: "4" }],
      options,
    );
    expect(differingFrames(slots.frames, words.frames)).toEqual([]);
    const [one, two] = await Promise.all(
      ["H", "H\\nH"].map((text) => onBoard([`at=10,15 colour=red text=${text}`])),
    );
    expect(redBoxOf(two.frames[0]).height).toBeGreaterThan(2 * redBoxOf(one.frames[0]).height);
  });

  test("has the size that is asked for", async () => {
    const heightAt = async (size) =>
      redBoxOf((await onBoard([`at=10,15 size=${size} colour=red text=H`])).frames[0]).height;
    expect([await heightAt(11), await heightAt(44)]).toEqual([8, 32]);
  });

  test("shrinks rather than break a word", async () => {
    const redBoxAt = async (size) =>
      redBoxOf((await onBoard([`at=10,15 colour=red size=${size} text=HHHHHHHH`])).frames[0]);
    const { width, height } = await redBoxAt(120);
    expect(width).toBeGreaterThan(230);
    expect(height).toBeLessThan(45);
  });

  test("steps aside from an earlier label", async () => {
    const notes = ["at=10,14 text=HOHOH", "at=10,16 colour=red text=HOHOH"];
    const { x, y } = redBoxOf((await onBoard(notes)).frames[0]);
    expectNear({ x, y: 0 }, { x: middleOf(10, 16).x, y: 0 });
    expect(middleOf(10, 16).y - y).toBeGreaterThan(12);
    expect(middleOf(10, 16).y - y).toBeLessThan(25);
  });

  test("of a box gives way to a label, even one that is given later", async () => {
    const notes = ["box=5,10:9,20 text=HOHOH", "at=11,15 colour=red text=HOHOH"];
    expectNear(redBoxOf((await onBoard(notes)).frames[0]), middleOf(11, 15));
  });

  test("stays inside the picture", async () => {
    const boxAt = async (at) =>
      redBoxOf((await onBoard([`at=${at} colour=red text=a long label`])).frames[0]);
    const [middle, corner] = [await boxAt("10,15"), await boxAt("20,30")];
    expect([corner.width, corner.height]).toEqual([middle.width, middle.height]);
    expect(corner.right).toBeGreaterThan(285);
  });

  test.each(["tidy", "dark", "ember", "blueprint", "paper", "mono"])(
    "hides the cells behind it, and stands out from its plate, in the theme %s",
    async (theme) => {
      for (const colour of [undefined, "yellow", "navy"]) {
        const notes = [{ at: [10, 15], size: 30, colour, text: "HH" }];
        const regions = await Promise.all(
          [1, 2].map(async (seed) => {
            const [frame] = (await onBoard(notes, { theme, seed, density: 0.5 }, "random")).frames;
            return Array.from({ length: 40 * 30 }, (_, at) =>
              frame.at(125 + (at % 40), 90 + Math.floor(at / 40)),
            );
          }),
        );
        expect(regions[0]).toEqual(regions[1]);
        const lumas = regions[0].map((hex) =>
          [0.3, 0.59, 0.11].reduce(
            (sum, weight, at) => sum + weight * parseInt(hex.slice(1 + 2 * at, 3 + 2 * at), 16),
            0,
          ),
        );
        expect(Math.max(...lumas) - Math.min(...lumas)).toBeGreaterThan(100);
      }
    },
  );

  test("keeps its size and its cell as the camera zooms", async () => {
    const shots = ["at=1,1 width=20", "at=1,1 width=80 time=1"];
    const notes = ["at=1,9 colour=red text=HH"];
    const { frames } = await film("block", {
      shots,
      notes,
      size: "400x200",
      label: false,
      margin: 0,
    });
    const [first, last] = [frames[0], frames.at(-1)].map(redBoxOf);
    expect([last.width, last.height]).toEqual([first.width, first.height]);
    expect((first.x - 200) / 20).toBeCloseTo(7.5, 0);
    expect((last.x - 200) / 5).toBeCloseTo(7.5, 0);
  });
});

describe("when a note shows", () => {
  test("ticks= includes both ends, and fades in and out", async () => {
    const gif = await onBoard(["box=5,5:9,9 colour=red ticks=4-15"], { ticks: 20 });
    expect(redTicksOf(gif)).toEqual(Array.from({ length: 12 }, (_, at) => at + 4));
    const strengths = gif.frames.map((frame) => 255 - parseInt(frame.at(60, 110).slice(3, 5), 16));
    expect(strengths.slice(5, 13)).toEqual(Array(8).fill(255));
    expect(strengths[3]).toBeLessThan(strengths[4]);
    expect(strengths[14]).toBeLessThan(strengths[13]);
  });

  test("captions that share a tick take turns, and leave the picture's size alone", async () => {
    const [both, one] = [
      await onBoard(["ticks=1-4 text=a", "ticks=4-8 colour=red text=b"], { ticks: 8 }),
      await onBoard(["text=a"]),
    ];
    expect(redTicksOf(both)).toEqual([4, 5, 6, 7, 8]);
    expect(both.height).toBe(one.height);
  });

  test.each([{}, { holdFirst: 1.5 }, { ticks: 3, hold: 3 }])(
    "time= is the player's clock with %j",
    async (options) => {
      const { frames, delays } = await onBoard(["time=1-2 colour=red text=H"], {
        ticks: 30,
        ...options,
      });
      const starts = delays.map((_, at) => delays.slice(0, at).reduce((a, b) => a + b, 0));
      const shown = redTicksOf({ frames });
      expect([starts[shown[0] - 1], starts[shown.at(-1)]]).toEqual([100, 200]);
      const plain = await onBoard([], { ticks: 30, ...options });
      expect(starts.at(-1) + delays.at(-1)).toBe(plain.delays.reduce((a, b) => a + b));
    },
  );

  test("widths= goes by the cells across the view", async () => {
    const shots = ["at=1,1 width=10", "at=1,1 width=100 time=2"];
    const ticksFor = async (widths) =>
      redTicksOf(
        await film("block", {
          shots,
          size: 120,
          notes: [`at=1,1 widths=${widths} colour=red text=H`],
        }),
      );
    const [near, far] = [await ticksFor("0-30"), await ticksFor("31-")];
    expect([...near, ...far]).toEqual(await ticksFor("0-"));
    expect(Math.min(near.length, far.length)).toBeGreaterThan(3);
  });

  test("move= goes that far in each period, from tick 1", async () => {
    const { frames } = await onBoard(["at=15,5 move=-1,2/4 colour=red text=H"], {
      from: 5,
      ticks: 13,
    });
    expectNear(redBoxOf(frames[0]), middleOf(14, 7));
    expectNear(redBoxOf(frames[2]), middleOf(13.5, 8));
    expectNear(redBoxOf(frames[12]), middleOf(11, 13));
  });

  test("move= goes round a torus, and in its loop never fades", async () => {
    const notes = ["at=5,25 move=-1,1/4 colour=red text=H"];
    const { frames } = await onBoard(notes, { edges: "wrap", ticks: 41 }, "glider");
    expectNear(redBoxOf(frames[40]), middleOf(15, 5));
    const options = { grid: "12x12", edges: "wrap", seamless: true, ticks: undefined };
    const loop = await onBoard(["box=5,5:7,7 move=-1,1/4 colour=red"], options, "glider");
    expect([0, 47].map((at) => loop.frames[at].coloursIn().has(RED))).toEqual([true, true]);
  });

  test("a note that no frame shows gets a warning", () => {
    const notes = ["at=1,1 text=a", "ticks=90-99 text=b", "at=900,1 text=c"].flatMap((note) => [
      "--note",
      note,
    ]);
    expect(workspace().ok(["run", "block", "--grid", "20", ...notes]).stderr).toContain(
      "no frame shows notes 2 and 3",
    );
  });
});

describe("framing", () => {
  test("leaves more room for longer text", () => {
    const widthWith = (text) => {
      const words = ["run", "gosper-gun", "--seamless", "--note", `at=5,-2 to=5,1 text=${text}`];
      return workspace().summaries(words)[0].firstView.width;
    };
    expect(widthWith("a block at the left")).toBeGreaterThan(widthWith("a") + 5);
  });

  test.each([
    { auto: true },
    { grid: "fit" },
    { camera: "whole" },
    { camera: "follow" },
    { seamless: true },
  ])("leaves room for a note with %j", async (options) => {
    const notes = ["box=30,40:34,44 colour=red"];
    const { width, height, frames } = await film("blinker", { notes, ...options });
    const box = redBoxOf(frames[0]);
    expect(Math.abs(box.width - box.height)).toBeLessThanOrEqual(1);
    expect(Math.min(box.left, box.top, width - box.right, height - box.bottom)).toBeGreaterThan(4);
    expect(frames[0].coloursIn()).toContain(GREEN);
  });

  test.each([
    ["glider", 4, ["part=0,0:4,4 text=a", "at=6,6 to=3,3 text=b", "box=1,1:3,3 move=-1,1/4"]],
    [
      "gosper-gun",
      30,
      [
        "part=1,6:9,17 text=a",
        "at=9,3 ticks=25-40 text=b",
        "at=0,24 move=-1,1/4 ticks=1-60 text=c",
      ],
    ],
  ])("a loop of %s comes round to the same pictures", async (pattern, period, notes) => {
    const options = { seamless: true, size: 240, notes, axes: true };
    const [first, next] = [
      await film(pattern, { ...options, from: 121 }),
      await film(pattern, { ...options, from: 121 + period / 2 }),
    ];
    const turned = [...first.frames.slice(period / 2), ...first.frames.slice(0, period / 2)];
    expect(differingFrames(next.frames, turned)).toEqual([]);
  });
});

describe("finding a place", () => {
  test.each([0, 3e9])(
    "--axes has lines through round rows and columns, %i cells out",
    async (far) => {
      const options = { ...BOARD, ticks: 1, axes: true, offset: `${-far},${-far}` };
      const [frame] = (await film(await parsePattern(`r,c\n${far + 18},${far + 28}`), options))
        .frames;
      const columns = Array.from({ length: 25 }, (_, at) => at + 5).filter(
        (c) =>
          frame.at(middleOf(1, c).x, middleOf(13, 1).y) !== WHITE ||
          frame.at(middleOf(1, c).x - 1, middleOf(13, 1).y) !== WHITE,
      );
      expect(columns).toEqual(far ? [10, 20] : [5, 10, 15, 20, 25]);
    },
  );

  test("--axes numbers its lines as a label would", async () => {
    const [ruled] = (await onBoard([], { axes: true })).frames;
    const [moved] = (await onBoard([], { axes: true, offset: "0,5" })).frames;
    const numberAt = (frame, c) =>
      Array.from({ length: 200 }, (_, at) =>
        frame.at(middleOf(1, c).x - 10 + (at % 20), 187 + Math.floor(at / 20)),
      );
    expect(numberAt(moved, 20)).toEqual(numberAt(ruled, 15));
    expect(numberAt(moved, 20)).not.toEqual(numberAt(ruled, 20));
  });

  test("the summary's views are shots that show the same", () => {
    const space = workspace();
    const shots = ["--shot", "at=7,-3 width=21", "--shot", "at=-40,90 width=300 tick=9"];
    expect(space.summaries(["run", "glider", ...shots])[0]).toMatchObject({
      firstView: { at: [7, -3], width: 21 },
      lastView: { at: [-40, 90], width: 300 },
    });
    expect(space.summaries("run glider --grid 21x11 --offset 3,4")[0].lastView).toEqual({
      at: [3, 7],
      width: 21,
    });
    expect(space.summaries("run glider --out a.csv")[0].firstView).toBeNull();
  });

  test("at=whole shows the whole pattern at the shot's tick", async () => {
    const shots = ["--shot", "at=whole", "--shot", "at=whole tick=400"];
    const [{ firstView, lastView }] = workspace().summaries([
      "run",
      "r-pentomino",
      "--duration",
      "1",
      ...shots,
    ]);
    const [{ cells }] = await allTicks("r-pentomino", { grid: "none", from: 400, ticks: 1 });
    const reach = Math.max(
      ...cells.flatMap(({ r, c }) => [Math.abs(r - lastView.at[0]), Math.abs(c - lastView.at[1])]),
    );
    expect(lastView.width / 2).toBeGreaterThan(reach);
    expect(lastView.width / 2).toBeLessThan(1.3 * reach);
    expect(firstView.width).toBeLessThan(30);
  });

  test("between two shots at=whole, a growing pattern stays in view", async () => {
    const { frames } = await film("glider", {
      add: ["at=14,-10 pattern=block"],
      shots: ["at=whole", "at=whole tick=401"],
      every: 20,
      size: 400,
      alive: "red",
    });
    // With the glider or the block out of view, the red would be a speck.
    expect(Math.min(...frames.map((frame) => redBoxOf(frame).width))).toBeGreaterThan(120);
  });

  test("a shot with a move keeps up with a spaceship", async () => {
    const shots = ["at=2,2 width=11 move=-1,1/4"];
    const { frames } = await film("glider", {
      shots,
      ticks: 41,
      size: "110x110",
      label: false,
      lines: false,
    });
    expect(frames[0].coloursIn()).toContain(GREEN);
    expect(frames[40].equals(frames[0])).toBe(true);
  });
});

describe("bad notes", () => {
  test.each([
    ["at=1 text=a", 'note 2\'s at cannot be "1"'],
    ["color=red text=a", 'note 2 has no part called "color"'],
    ["colour=reddish text=a", 'note 2\'s colour cannot be "reddish"'],
    ["ticks=9-3 text=a", 'note 2\'s ticks cannot be "9-3"'],
    ["at=1,1 move=1,1 text=a", 'note 2\'s move cannot be "1,1"'],
    ["at=1,1 at=2,2 text=a", "note 2 gives at twice"],
    ["at=1,1", "note 2 has no text"],
    ["at=1,1 Hello there", "Did you leave out text=?"],
    ["to=1,1 text=a", "note 2 has a to, but no at"],
    ["at=1,1 box=1,1:2,2", "note 2 has both at and box"],
    ["move=1,1/4 text=a", "note 2 is a caption, which cannot have a move"],
  ])("%j is a usage error that names the note and the part", (note, message) => {
    const space = workspace();
    const { status, stderr } = space.life(["run", "block", "--note", "text=fine", "--note", note]);
    expect(stderr).toContain(message);
    expect([status, space.list()]).toEqual([2, []]);
  });

  test("2,000 are drawn, and past 10,000 are refused", async () => {
    const many = (length) =>
      Array.from(
        { length },
        (_, at) => `at=${1 + (at % 20)},${(1 + at / 20) | 0} ticks=${1 + (at >> 4)} text=${at}`,
      );
    const last = "at=10,15 ticks=2 colour=red text=H";
    expect(redTicksOf(await onBoard([...many(1999), last], { ticks: 3 }))).toEqual([2]);
    await expect(onBoard(many(10_001))).rejects.toThrow("10,001 notes, over the limit of 10,000");
  });
});
