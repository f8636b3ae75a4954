// Each surprising result gets a warning, in --json too, and the remedy that it names removes it.
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { gif } from "../support/drawn.js";

const TORUS = { "torus.rle": "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!" };

function expectOneWarning(space, line) {
  const { text, stderr } = space.ok(`${line} --json`);
  const { warnings } = JSON.parse(text);
  expect(warnings).toHaveLength(1);
  expect(stderr).toContain(warnings[0]);
  return warnings[0];
}

function expectNoWarning(space, line) {
  const [summary] = space.summaries(line);
  expect(summary).toMatchObject({ error: null, warnings: [] });
  return summary;
}

test("a CSV that leaves out live cells", () => {
  const space = workspace();
  const line = "run r-pentomino --ticks auto --grid fit --edges open --out a.csv";
  const rowsAtTheEnd = () => space.text("a.csv").match(/^1104,/gm).length;
  const warning = expectOneWarning(space, line);
  expect([warning, rowsAtTheEnd()]).toEqual([expect.stringMatching(/leaves out 30 cells/), 86]);
  expectNoWarning(space, `${line} ${/; (.*) keeps all/.exec(warning)[1]}`);
  expect(rowsAtTheEnd()).toBe(116);
});

test("a loop of what is left once the pattern has settled", () => {
  const space = workspace();
  const warning = expectOneWarning(space, "run r-pentomino --seamless");
  expect(warning).toMatch(/only what is left after generation 1,103/);
  const remedy = /use (.*) in its place/.exec(warning)[1];
  expect(expectNoWarning(space, `run r-pentomino ${remedy}`).frames).toBeGreaterThan(1103);
  for (const name of ["pulsar", "glider", "gosper-gun"])
    expectNoWarning(space, `run ${name} --seamless`);
});

test.each(["--edges dead", "--edges open", "--grid 20"])("%s on a file's own torus", (option) => {
  const space = workspace(TORUS);
  const warning = expectOneWarning(space, `run torus.rle --ticks 2 ${option}`);
  expect(warning).toMatch(/replaces the pattern's own torus \(:T8,8\)/);
  expect(warning).toContain(`leave out ${option.split(" ")[0]}`);
});

test("a torus that is kept needs no warning", () => {
  const space = workspace(TORUS);
  for (const options of ["", " --edges wrap", " --grid fit", " --grid 20 --edges wrap"])
    expect(expectNoWarning(space, `run torus.rle${options}`).frames).toBe(70);
});

test.each(["--grid 300", "--grid 40x300 --no-label", "--cell 6"])(
  "a picture larger than --size, with %s",
  (options) => {
    const space = workspace();
    const line = `run block --ticks 1 ${options}`;
    const warning = expectOneWarning(space, `${line} --size 200`);
    const size = Number(/larger than --size 200.*use --size (\d+)/.exec(warning)[1]);
    const { width, height } = expectNoWarning(space, `${line} --size ${size}`);
    expect(Math.max(width, height)).toBeLessThanOrEqual(size);
    expectNoWarning(space, line);
  },
);

test.each([
  ["{tik}", "{tick}"],
  ["{generation}", "{gen}"],
  ["{Name}", "{name}"],
])("the label's unknown slot %s", (slot, meant) => {
  const space = workspace();
  const warning = expectOneWarning(space, `run block --ticks 1 --label ${slot}`);
  expect(warning).toContain(`${slot} is not a slot`);
  expect(warning).toContain(`Did you mean ${meant}?`);
  expectNoWarning(space, `run block --ticks 1 --label ${meant}`);
});

test.each([
  ["--label Generations-since-the-start:{gen} --size 100", /label ".*:\d+" is cut/, "--size 400"],
  ["--label 日本{gen}", /font has no "日本"/, "--label é{gen}"],
  [
    "--grid 9 --edges open --from 90",
    /no live cell is in view.*--camera follow/,
    "--camera follow",
  ],
  ["--out a.gif --out b.gif", /--out is given 2 times/, undefined],
])("a film with %s", (options, warning, remedy) => {
  const space = workspace();
  const line = `run glider --ticks 12 ${options}`;
  expect(expectOneWarning(space, line)).toMatch(warning);
  if (remedy) expectNoWarning(space, `${line} ${remedy}`);
});

test("a shot gets a warning only if it never holds a cell", () => {
  const warningsAt = (place) =>
    workspace().summaries([
      ..."run glider --ticks 200 --every 20 --shot".split(" "),
      `at=${place} width=12`,
    ])[0].warnings;
  expect(warningsAt("-20,22")).toEqual([]);
  expect(warningsAt("20,22")).toEqual([expect.stringMatching(/no live cell is in view.*--shot/)]);
});

test.each([
  ["--rule B3/S23:T20000,20000", /^--auto replaces .* with the plane/],
  ["--rule B3/S23:T20,20 --edges dead", /^--edges replaces .*; leave out --edges to keep it$/],
])("--auto with %s blames no --grid", (options, warning) => {
  expect(expectOneWarning(workspace(), `run glider --auto --size 100 ${options}`)).toMatch(warning);
});

test("no remedy names a board that is over the limit", () => {
  const { stderr } = workspace().life("run glider --offset 1048568,1048566 --grid 20");
  expect(stderr).toMatch(/\n {2}No board is over 8,192 cells a side, so use --grid none/);
});

test("a torus that is fitted to a dying pattern holds it until it dies", () => {
  const line = "run diehard --ticks auto --grid fit --edges wrap";
  expect(expectNoWarning(workspace(), line).frames).toBe(131);
});

test.each([
  ["glider --ticks 2 --hold 655", [10, 65510]],
  ["glider --ticks 2 --hold 655 --hold-first 655 --duration 0.08", [65504, 65504]],
  ["blinker --auto --hold 655", [34, 65534]],
])("%s has the longest hold", (line, delays) => {
  expect(gif(line).delays).toEqual(delays);
});

test("two holds on a lone frame are refused if a GIF cannot store their sum", () => {
  const { status, stderr } = workspace().life(
    "run glider -t 2 --every 5 --hold 600 --hold-first 600",
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(/over the limit of 655.34 seconds/)]);
});
