import { describe, expect, test } from "vitest";
import { compare, compareToFile, parsePattern } from "../../dist/lib/index.js";
import { workspace } from "../support/command.js";
import { compared, cropOf, gif } from "../support/drawn.js";
import { decodeGif, inkOf } from "../support/pictures.js";

const RED = "#ff0000";
/** Red grid lines show where the panels are. */
const RED_LINES = "--lines red --cell 8";

/** Finds the boxes that have red grid lines, in reading order. */
function findPanels(frame) {
  const boxes = [];
  const isRed = (x, y) => frame.at(x, y) === RED;
  const countWhile = (isOn, length = 0) => (isOn(length) ? countWhile(isOn, length + 1) : length);
  for (let y = 1; y < frame.height; y++) {
    for (let x = 1; x < frame.width; x++) {
      if (!isRed(x, y) || isRed(x - 1, y) || isRed(x, y - 1)) continue;
      const width = countWhile((at) => isRed(x + at, y));
      const height = countWhile((at) => isRed(x, y + at));
      boxes.push({ x, y, width, height });
    }
  }
  return boxes;
}

const cropTitles = (frame) =>
  findPanels(frame).map((box) => cropOf(frame, { ...box, y: box.y - 18, height: 17 }));

test("each panel is what life run shows: a row for a pattern, and a column for a rule", () => {
  const options = `--grid 20 --edges wrap --from 3 --ticks 9 --every 2 --shade change ${RED_LINES}`;
  const rules = ["Life", "HighLife", "B2/S/C4"];
  const film = compared(
    `stairs glider ${rules.map((rule) => `--rule ${rule}`).join(" ")} ${options}`,
  );
  const boxes = findPanels(film.frames[0]);
  expect([new Set(boxes.map(({ x }) => x)).size, boxes.length]).toEqual([3, 6]);
  for (const [at, box] of boxes.entries()) {
    const line = `${at < 3 ? "stairs" : "glider"} --rule ${rules[at % 3]} ${options}`;
    const alone = gif(`${line} --margin 0 --no-label`);
    expect(film.frames.map((frame) => cropOf(frame, box))).toEqual(
      alone.frames.map((frame) => cropOf(frame, alone)),
    );
    expect(film.delays).toEqual(alone.delays);
  }
});

test.each([
  ["", 2],
  [" --columns 1", 1],
  [" --columns 9", 4],
  [" --size 900x250", 4],
])("four patterns with%s are laid out %i across", (options, columns) => {
  const [frame] = compared(`block boat loaf toad --ticks 1 --grid 8 ${RED_LINES}${options}`).frames;
  expect(new Set(findPanels(frame).map(({ x }) => x)).size).toBe(columns);
});

test("boards that are fitted have one size, and --ticks auto lasts until all have settled", () => {
  const { frames } = compared(`block stairs --ticks auto --grid fit ${RED_LINES}`);
  const [small, large] = findPanels(frames[0]);
  expect([small.width, small.height]).toEqual([large.width, large.height]);
  expect(frames).toHaveLength(gif("stairs --ticks auto").frames.length);
});

test("cameras keep one scale, whatever each would choose alone", () => {
  const space = workspace({ "blocks.rle": "2o58b2o$2o58b2o!" });
  const line = `block ${space.path("blocks.rle")} --camera whole --ticks 1 --no-lines --no-label`;
  const [frame] = compared(`${line} --ink white`).frames;
  const middle = frame.width >> 1;
  expect(inkOf(frame, middle).amount / inkOf(frame, 0, middle).amount).toBeCloseTo(2, 1);
});

describe("titles", () => {
  const files = { "a.rle": "#N Same\n3o!", "b.rle": "#N Same\n2o$2o!" };
  const renderTitles = (space, line, ...more) => {
    const words = `compare ${line} --ticks 1 --grid 24 ${RED_LINES} --out -`.split(" ");
    return cropTitles(decodeGif(space.ok([...words, ...more]).stdout).frames[0]);
  };
  /** Renders patterns that have these names, and gives the pictures of their titles. */
  const renderNames = (space, ...names) => {
    for (const [at, name] of names.entries()) space.write(`${at}.rle`, `#N ${name}\no!`);
    return renderTitles(space, [...names.keys()].map((at) => `${at}.rle`).join(" "));
  };

  test.each([
    ["glider toad", undefined, ["Glider", "Toad"]],
    ["glider --rule Life --rule B36/S23", undefined, ["Life", "B36/S23"]],
    ["a.rle b.rle", undefined, ["a.rle", "b.rle"]],
    [
      "toad boat --rule Life --rule Maze",
      undefined,
      ["Toad · Life", "Toad · Maze", "Boat · Life", "Boat · Maze"],
    ],
    ["glider toad", "{pop} cells", ["Glider · 5 cells", "Toad · 6 cells"]],
    ["glider toad", "{name}, {gen}", ["Glider, 0", "Toad, 0"]],
    ["glider --rule Life --rule Maze", "{name}", ["Life", "Maze"]],
  ])("of %s with the label %s", (line, label, titles) => {
    const space = workspace(files);
    const found = renderTitles(space, line, ...(label ? ["--label", label] : []));
    expect(found).toEqual(renderNames(space, ...titles));
    expect(found[0]).not.toEqual(found[1]);
  });
});

describe("--seamless", () => {
  test("lasts the least common multiple of the periods", () => {
    const { frames } = compared(`glider pulsar --seamless ${RED_LINES}`);
    expect(frames).toHaveLength(12);
    for (const [at, period] of [4, 3].entries()) {
      const box = findPanels(frames[0])[at];
      const phases = frames.map((frame) => cropOf(frame, box).join());
      expect(phases).toEqual(phases.map((_, tick) => phases[tick % period]));
      expect(new Set(phases).size).toBe(period);
    }
  });

  test("starts once the last panel has settled", () => {
    const { frames } = compared(`toad stairs --seamless ${RED_LINES}`);
    const ash = frames.map((frame) => cropOf(frame, findPanels(frame)[1]));
    expect(ash).toEqual([ash[0], ash[0]]);
  });

  test("names the periods if a panel has none, or if they are too long together", () => {
    const gliderOn = (side) => `x = 3, y = 3, rule = B3/S23:T${side},${side}\nbo$2bo$3o!`;
    const space = workspace({
      "a.rle": gliderOn(31),
      "b.rle": gliderOn(37),
      "c.rle": gliderOn(41),
    });
    expect(space.life("compare diehard glider pulsar --seamless").stderr).toMatch(
      /Diehard: the pattern dies.*Glider has period 4 and Pulsar has period 3\n.*--ticks auto/,
    );
    const { status, stderr } = space.life("compare a.rle b.rle c.rle --seamless");
    expect(stderr).toContain("a has period 124, b has period 148 and c has period 164");
    expect([status, space.list()]).toEqual([1, ["a.rle", "b.rle", "c.rle"]]);
  });
});

test.each([
  ["glider pulsar block", { seamless: true }],
  ["block boat", { ticks: 1 }],
  ["stairs toad", { grid: "fit", edges: "open" }],
  ["r-pentomino diehard --duration 1", { camera: "follow" }],
])("--auto chooses for all of %s, and its options give the same bytes", async (line, chosen) => {
  const space = workspace();
  const [{ options }] = space.summaries(`compare ${line} --auto --size 300 --out a.gif`);
  expect(options).toMatchObject(chosen);
  const patterns = line.split(" --")[0].split(" ");
  expect(space.read("a.gif").equals(await compare(patterns, options))).toBe(true);
});

test("--auto shrinks a comparison to fit --max-bytes", () => {
  const [{ bytes }] = workspace().summaries("compare stairs diehard --auto --max-bytes 20KB");
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(20_000);
});

test("a manifest and the library make what the command does", async () => {
  const options = { ticks: 5, grid: 12, chart: "population", shade: "age", legend: true };
  const rules = ["Life", "HighLife"];
  const animations = [
    { compare: ["row.rle", "glider"], rules },
    { pattern: "row.rle", rules },
  ];
  const manifest = JSON.stringify({ defaults: options, animations });
  const space = workspace({ "in/m.json": manifest, "in/row.rle": "4o!" });
  const flags = "--rule Life --rule HighLife -t 5 -g 12 --chart population --shade age --legend";
  space.ok("batch --manifest in/m.json");
  space.ok(`compare in/row.rle glider ${flags}`);
  space.ok(`compare - ${flags} --out row-compared.gif --no-label`, "4o!");
  space.ok(`compare in/row.rle ${flags} --out in/row-compared.gif --check`);
  const made = space.read("row-vs-glider.gif");
  expect(made.equals(space.read("in/row-vs-glider.gif"))).toBe(true);

  const row = space.path("in/row.rle");
  expect(made.equals(await compare([row, "glider"], { ...options, rules }))).toBe(true);
  const out = space.path("row-compared.gif");
  const summary = await compareToFile([row], out, { ...options, rules, label: false });
  expect(summary).toMatchObject({ status: "unchanged", frames: 5 });
});

test("the library compares loaded patterns, each under its own rule", async () => {
  const under = (rule) => parsePattern("b2o$2o$bo!", { rule });
  const patterns = [await under("Life"), await under("Seeds")];
  const { frames } = decodeGif(Buffer.from(await compare(patterns, { ticks: 9, ink: "white" })));
  const middle = frames[0].width >> 1;
  const gap = (frame) => Math.abs(inkOf(frame, middle).amount - inkOf(frame, 0, middle).amount);
  expect([gap(frames[0]) < 1, gap(frames[8]) < 1]).toEqual([true, false]);
  for (const wrong of [
    [patterns, { rules: ["Maze"] }],
    [[]],
    ["glider"],
    [["glider"], { rules: [] }],
  ])
    await expect(compare(...wrong)).rejects.toMatchObject({ name: "LifeError", code: "usage" });
});

test.each([
  ["glider lwss --out a.csv", 2, "a comparison is a picture"],
  ["glider --rule Life --rule B9", 2, '--rule: rule "B9"'],
  ["glider lwss --size 30x30", 2, "glider vs lwss: the picture has no room left for the panels"],
  ["glider gone.rle", 1, "life: gone.rle: no such file"],
  ["glider gosper-gun --grid 20", 1, "Gosper glider gun: the pattern needs a 36x9 board"],
  ["glider a.gif --out a.gif", 1, "would overwrite the input"],
  [Array(65).fill("block").join(" "), 1, "65 panels, over the limit of 64"],
])("compare %s is refused", (line, status, message) => {
  const space = workspace({ "a.gif": "3o!" });
  expect(space.life(`compare ${line}`)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
  expect([space.list(), space.text("a.gif")]).toEqual([["a.gif"], "3o!"]);
});

test.each([
  [{ pattern: "glider", compare: ["lwss"] }, "animations[0] has both pattern and compare"],
  [{ compare: "glider" }, "animations[0].compare cannot be"],
  [{ compare: ["glider"], rules: ["B9"] }, "animations[0].rules: rule"],
  [{ compare: ["glider"], out: "a.rle" }, "animations[0]: a comparison is a picture"],
])("a manifest with %j is refused", (animation, message) => {
  const space = workspace({ "m.json": JSON.stringify({ animations: [animation] }) });
  expect(space.life("batch --manifest m.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

test("a warning names its panel", () => {
  const [{ warnings }] = workspace().summaries("compare block glider --grid 8");
  expect(warnings).toEqual([expect.stringMatching(/^Glider: the dead edge changes the outcome/)]);
});

test("panels in many rows are evenly spaced", () => {
  const film = compared(`block blinker glider stairs --columns 1 --grid 8 --ticks 1 ${RED_LINES}`);
  const tops = findPanels(film.frames[0]).map(({ y }) => y);
  expect(tops).toEqual([0, 1, 2, 3].map((row) => tops[0] + row * (tops[1] - tops[0])));
});
