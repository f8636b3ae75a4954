import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { flagName } from "../../src/app/options/settings.ts";
import { OPTION_KEYS } from "../../src/app/options/table.ts";
import { OUTPUT_NAMES } from "../../src/encode/outputs.ts";
import { listBundledNames } from "../../src/io/package-files.ts";
import { THEME_NAMES } from "../../src/render/colours/themes.ts";
import { inProject, workspace } from "../support/command.js";

test.each([
  ["run stairs --tiks 5", 2, /Did you mean --ticks/],
  ["rn stairs", 2, /Did you mean run/],
  ["run", 2, /missing required argument/],
  ["run stairs glider", 2, /too many arguments/],
  ["run stairs --ticks 0", 2, /--ticks cannot be "0"/],
  ["run stairs --ticks 1.5", 2, /whole number/],
  ["run stairs --grid 8y8", 2, /120x60/],
  ["run stairs --theme drak", 2, /Did you mean dark/],
  ["run stairs --alive forestgren", 2, /Did you mean forestgreen/],
  ["run stairs --alive transparent", 2, /--alive/],
  ["run stairs --rule HighLif", 2, /Did you mean HighLife/],
  ["run stairs --rotate -90", 2, /\n {2}It takes 0, 90/],
  ["run stairs --fps 60", 2, /faster than 50 fps/],
  ["run stairs --interval 0.01", 2, /faster than 50 fps/],
  ["run stairs --fps 5 --interval 1", 2, /cannot be used together/],
  ["run stairs --interval 600 --hold 600", 2, /655.34 seconds/],
  ["run stairs --out a.mov", 2, /no known format.*\n.*\.mp4/],
  ["run stairs --fps 1001 --out a.mp4", 2, /to 1,000/],
  ["completions tcsh", 2, /bash, zsh or fish/],
  ["run stairs --size 8000 --out a.webp", 1, /WebP's limit/],
  ["run stairs --out a.gif --format csv", 2, /does not suit/],
  ["run stairs --out - --json", 2, /standard output/],
  ["run stairs --out - --format frames", 2, /standard output/],
  ["play glider", 2, /needs a terminal/],
  ["list theme", 2, /Did you mean themes/],
  ["run glidr", 1, /Did you mean glider/],
  ["run .", 1, /folder/],
  ["run random --grid 8193", 1, /8,192 cells a side/],
  ["run glider --grid fit --ticks 40000", 1, /8,192 cells a side/],
  ["run stairs --cell 205", 1, /16,384 px a side/],
  ["run stairs --size 1e15", 1, /16,384 px a side/],
  ["run stairs --cell 1e15", 1, /16,384 px a side/],
  ["run stairs --margin 1e15", 1, /16,384 px a side/],
  ["run stairs --grid 1000000000000", 1, /8,192 cells a side/],
  ["run stairs --grid fit --offset 1000000000,1", 1, /8,192 cells a side/],
  ["run stairs --grid fit --ticks 1e15", 1, /100,000/],
  ["run stairs --grid fit --from 2^52+1", 1, /starts past the limit of 2\^52/],
  ["run stairs --ticks 2000 --format sheet", 1, /16,384 px a side/],
  ["run stairs --ticks 100001", 1, /100,000 frames/],
  ["run stairs --ticks 1e16 --out a.rle", 1, /more than the limit of 2\^52/],
  ["run random --rule Seeds --edges open --ticks 90000 --out a.rle", 1, /open plane's limit/],
  ["run stairs --rule B1/S --edges open --ticks 90000", 1, /open plane's limit/],
])("life %s exits %i", (line, status, message) => {
  const space = workspace();
  const result = space.life(line);
  expect(result).toMatchObject({ status, text: "", stderr: expect.stringMatching(message) });
  expect(result.stderr).toMatch(/^life: .+\n {2}\S.*\n$/);
  expect(space.list()).toEqual([]);
});

test("the help and the manual name every option", () => {
  const space = workspace();
  const manual = readFileSync(inProject("docs/command.md"), "utf8");
  for (const text of [space.ok("run --help").text, space.ok("batch --help").text, manual]) {
    for (const word of [...OPTION_KEYS.map(flagName), ...OUTPUT_NAMES])
      expect(text).toContain(word);
  }
  expect(space.ok("--help").text).toMatch(
    /Commands:.*run.*batch.*docs.*info.*play.*studio.*list.*completions/s,
  );
  expect(space.ok("--version").text.trim()).toBe(
    JSON.parse(readFileSync(inProject("package.json"))).version,
  );
});

test.each(["", "run ", "batch ", "docs ", "info ", "play ", "studio ", "list ", "completions "])(
  "life %s--help leads with examples, and fits 80 columns",
  (subcommand) => {
    const { text } = workspace().ok(`${subcommand}--help`);
    expect(text).toMatch(/^Usage: .+\n\n.+\n\nExamples:\n {2}.*life /);
    expect(text).not.toMatch(/.{81}/);
  },
);

test.each(["run", "compare", "batch", "docs", "info", "play", "studio"])(
  "life %s -h fits one screen, with a line for each of at most a dozen options",
  (subcommand) => {
    const space = workspace();
    const { text } = space.ok(`${subcommand} -h`);
    expect(text).toMatch(
      /^Usage: .+\n\n.+\n\nExamples:\n( {2}.*life .+\n){2}\nOptions:\n( {2}-.+\n){3,12}\n.+/,
    );
    expect(text).toMatch(/ --help .+\n$/);
    expect(text.split("\n").length).toBeLessThanOrEqual(24);
    expect(text).not.toMatch(/.{81}/);
    expect(space.ok(`${subcommand} --help`).text).toMatch(/--input-format.*\n {2}-h /s);
  },
);

test("-h is help wherever it stands, unless it is another option's value", () => {
  const space = workspace();
  expect(space.ok("run glider --ticks 3 -h").text).toBe(space.ok("run -h").text);
  expect(space.list()).toEqual([]);
  space.ok("run glider --ticks 3 --label -h");
  expect(space.list()).toEqual(["glider.gif"]);
});

test("list shows every pattern and theme", () => {
  const firstWords = (what) => workspace().ok(`list ${what}`).text.match(/^\S+/gm);
  expect([firstWords("patterns"), firstWords("themes")]).toEqual([listBundledNames(), THEME_NAMES]);
});

test("--json prints the summary, for a failure too", () => {
  const space = workspace({ "none.rle": "x = 0, y = 0\n!" });
  const summary = JSON.parse(space.ok("run none.rle --ticks 2 --json").text);
  const warnings = ["the pattern has no live cells"];
  const bytes = space.read("none.gif").length;
  expect(summary).toEqual({
    input: "none.rle",
    output: "none.gif",
    status: "written",
    frames: 2,
    width: 480,
    height: 480,
    firstView: { at: [expect.any(Number), expect.any(Number)], width: 80 },
    lastView: summary.firstView,
    bytes,
    warnings,
    error: null,
  });
  expect(JSON.parse(space.life("run gone.rle --json").text)).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/^gone.rle: no such file/),
  });
});

test("--quiet leaves errors only, and a pipe gets no progress bar", () => {
  const space = workspace();
  expect(space.ok("run glider --grid 8 --quiet").stderr).toBe("");
  expect(space.life("run gone --quiet").stderr).toMatch(/no such file/);
  expect(space.ok("run random --grid 400 --edges wrap --ticks 900").stderr).toMatch(
    /^wrote [^\r]*$/,
  );
});

test("a pattern's name is never a path or a control sequence", () => {
  const space = workspace({ "in/a.rle": "#N ../../evil\x1b[2J\u0085x = 9\u2028o!\n2o$2o!" });
  space.ok("run in/a.rle");
  expect(space.list()).toEqual(["a.gif", "in"]);
  for (const line of [
    "info in/a.rle",
    "info in/a.rle --json",
    "run in/a.rle --format rle --out -",
  ]) {
    expect(space.ok(line).text).toContain("../../evil");
    expect(space.ok(line).text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028]/u);
  }
  expect(space.ok("run in/a.rle --format rle --out -").text.split("\n")).toHaveLength(4);
  expect(space.life(["run", "\x1b[2J\n.rle"]).stderr.replace(/\n( {2}|$)/g, "")).not.toMatch(
    /\p{Cc}/u,
  );
});
