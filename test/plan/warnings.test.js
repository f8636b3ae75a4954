// Each surprise is told, in --json too, and the remedy that is named does away with it.
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";

const TORUS = { "torus.rle": "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!" };

function onlyWarningOf(space, line) {
  const { text, stderr } = space.ok(`${line} --json`);
  const { warnings } = JSON.parse(text);
  expect(warnings).toHaveLength(1);
  expect(stderr).toContain(warnings[0]);
  return warnings[0];
}

function withoutWarning(space, line) {
  const [summary] = space.summaries(line);
  expect(summary).toMatchObject({ error: null, warnings: [] });
  return summary;
}

test("a CSV that leaves out live cells", () => {
  const space = workspace();
  const line = "run r-pentomino --ticks auto --grid fit --edges open --out a.csv";
  const rowsAtTheEnd = () => space.text("a.csv").match(/^1104,/gm).length;
  const warning = onlyWarningOf(space, line);
  expect([warning, rowsAtTheEnd()]).toEqual([expect.stringMatching(/leaves out 30 cells/), 86]);
  withoutWarning(space, `${line} ${/; (.*) keeps all/.exec(warning)[1]}`);
  expect(rowsAtTheEnd()).toBe(116);
});

test("a loop of what is left after the story", () => {
  const space = workspace();
  const warning = onlyWarningOf(space, "run r-pentomino --seamless");
  expect(warning).toMatch(/only what is left after generation 1,103/);
  const remedy = /use (.*) in its place/.exec(warning)[1];
  expect(withoutWarning(space, `run r-pentomino ${remedy}`).frames).toBeGreaterThan(1103);
  for (const name of ["pulsar", "glider", "gosper-gun"])
    withoutWarning(space, `run ${name} --seamless`);
});

test.each(["--edges dead", "--edges open", "--grid 20"])("%s on a file's own torus", (option) => {
  const space = workspace(TORUS);
  const warning = onlyWarningOf(space, `run torus.rle --ticks 2 ${option}`);
  expect(warning).toMatch(/replaces the pattern's own torus \(:T8,8\)/);
  expect(warning).toContain(`leave out ${option.split(" ")[0]}`);
});

test("a torus that is kept needs no warning", () => {
  const space = workspace(TORUS);
  for (const options of ["", " --edges wrap", " --grid fit", " --grid 20 --edges wrap"])
    expect(withoutWarning(space, `run torus.rle${options}`).frames).toBe(70);
});

test.each(["--grid 300", "--grid 40x300 --no-label", "--cell 6"])(
  "a picture larger than --size, with %s",
  (options) => {
    const space = workspace();
    const line = `run block --ticks 1 ${options}`;
    const warning = onlyWarningOf(space, `${line} --size 200`);
    const size = Number(/larger than --size 200.*use --size (\d+)/.exec(warning)[1]);
    const { width, height } = withoutWarning(space, `${line} --size ${size}`);
    expect(Math.max(width, height)).toBeLessThanOrEqual(size);
    withoutWarning(space, line);
  },
);

test.each([
  ["{tik}", "{tick}"],
  ["{generation}", "{gen}"],
  ["{Name}", "{name}"],
])("the label's unknown slot %s", (slot, meant) => {
  const space = workspace();
  const warning = onlyWarningOf(space, `run block --ticks 1 --label ${slot}`);
  expect(warning).toContain(`${slot} is not a slot`);
  expect(warning).toContain(`Did you mean ${meant}?`);
  withoutWarning(space, `run block --ticks 1 --label ${meant}`);
});
