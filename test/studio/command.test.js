// `life studio` at the shell. The page itself is tried in the files beside this one.
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { makeFont } from "../support/font.js";
import { AGEING_RULE } from "../support/studio.js";

const GLIDER = "bo$2bo$3o!";

function dataOf(html) {
  const { files, ...data } = JSON.parse(/<script id="data".*?>(.*?)<\/script>/.exec(html)[1]);
  const unpack = ({ path, packed }) => [path, gunzipSync(Buffer.from(packed, "base64"))];
  return { ...data, files: Object.fromEntries(files.map(unpack)) };
}

test("it writes one page of under 1.5 MB, named after the pattern, and then leaves it alone", () => {
  const space = workspace({ "ship.rle": GLIDER });
  const [first] = space.summaries("studio ship.rle --ticks 9 --no-open");
  const { length } = space.read("ship.html");
  expect(first).toEqual({
    input: "ship.rle",
    output: "ship.html",
    status: "written",
    bytes: length,
  });
  expect(length).toBeLessThan(1_500_000);
  expect(space.ok("studio ship.rle --ticks 9 --no-open").stderr).toMatch(/^unchanged ship.html/);
  expect(space.life("studio ship.rle --ticks 9 --check").status).toBe(0);
  expect(space.life("studio ship.rle --ticks 8 --check").status).toBe(3);
  space.ok("studio --no-open");
  expect(space.list()).toEqual(["ship.html", "ship.rle", "studio.html"]);
});

test("the page holds each file that the film reads, and no folder that was searched", () => {
  const files = {
    "in/a.rle": "x = 1, y = 1, rule = Ageing\nA!",
    "b.rle": GLIDER,
    "boxes.otf": makeFont(),
  };
  const space = workspace({ ...files, "in/Ageing.rule": AGEING_RULE, "in/Other.rule": "" });
  const add = ["--add", "at=9,9 pattern=b.rle"];
  const html = space.ok(["studio", "in/a.rle", ...add, "--font", "boxes.otf", "-o", "-"]).text;
  const wanted = Object.entries({ ...files, "Ageing.rule": AGEING_RULE });
  expect(dataOf(html).files).toEqual(
    Object.fromEntries(wanted.map(([path, content]) => [path, Buffer.from(content)])),
  );
  expect(html).not.toContain(space.path("."));
});

test.each([
  [
    {
      "Ageing.table": AGEING_RULE.match(/n_states.*(?=@COLORS)/s)[0],
      "Ageing.colors": "color = 2 9 9 9",
    },
    ["Ageing.table", "Ageing.colors"],
  ],
  [
    { "Ageing.rule": "@RULE Ageing\n@COLORS\n2 9 9 9", "far/Ageing.rule": AGEING_RULE },
    ["Ageing.rule", "more/Ageing.rule"],
  ],
])("a rule that is in two files has both in the page", (files, paths) => {
  const html = workspace(files).ok("studio block --rule Ageing --rule-path .:far -o -").text;
  const held = Object.entries(dataOf(html).files).map(([path, bytes]) => [path, String(bytes)]);
  expect(held).toEqual(Object.values(files).map((text, at) => [paths[at], text]));
});

test("what comes through a pipe gets the name of a file", () => {
  const space = workspace();
  const { pattern, files } = dataOf(space.ok("studio - -o -", GLIDER).text);
  expect([pattern, String(files["stdin.txt"])]).toEqual(["stdin.txt", GLIDER]);
  const added = dataOf(
    space.ok(["studio", "block", "--add", "at=9,9 pattern=-", "-o", "-"], GLIDER).text,
  );
  expect([added.options.add[0].pattern, Object.keys(added.files)]).toEqual([
    "stdin.txt",
    ["stdin.txt"],
  ]);
});

test("the --out of a command that was life run stays the film's", () => {
  const space = workspace();
  space.ok("studio glider --out films/a.webp --no-open");
  expect(space.list()).toEqual(["glider.html"]);
  expect(dataOf(space.text("glider.html"))).toMatchObject({
    out: "films/a.webp",
    options: { format: "webp" },
  });
});

test("it replaces neither its input, nor a page that it did not make and was not told to", () => {
  const space = workspace({ "glider.html": "<p>Mine", "a.txt": GLIDER });
  expect(space.life("studio glider --no-open").stderr).toMatch(
    /glider.html: .*not a studio's page/,
  );
  expect(space.life("studio a.txt --out a.txt").stderr).toMatch(/would overwrite the input/);
  expect([space.text("glider.html"), space.text("a.txt")]).toEqual(["<p>Mine", GLIDER]);
  space.ok("studio glider --no-open --out glider.html");
  expect(space.ok("studio glider --no-open --ticks 5").stderr).toMatch(/^wrote glider.html/);
});

test.each([
  ["bad.rle", 1, /bad.rle:2:2: unexpected/],
  ["glidr", 1, /Did you mean glider/],
  ["glider --theme drak", 2, /Did you mean dark/],
  ["glider --grid none --edges wrap", 2, /has no edges/],
  ["glider --font bad.rle", 1, /is not a font/],
  ["glider --format csv", 2, /cannot show the format csv/],
  ["glider --out frames/", 2, /cannot show the format frames/],
  ["glider --out - --json", 2, /both need standard output/],
])("life studio %s fails as a run does, and writes nothing", (line, code, message) => {
  const space = workspace({ "bad.rle": "x = 3, y = 1\no?o!" });
  const { status, stderr } = space.life(`studio ${line} --no-open`);
  expect([status, stderr, space.list()]).toEqual([
    code,
    expect.stringMatching(message),
    ["bad.rle"],
  ]);
});

test.skipIf(process.platform !== "linux")("it opens the page only where there is a display", () => {
  // In place of the program that opens a browser, this runs one that does nothing.
  const spy = `const processes = require("child_process"), { spawn } = processes;
    processes.spawn = (program, words) => (console.log(JSON.stringify(words)), spawn("true"));`;
  const space = workspace({ "spy.cjs": spy });
  const run = (display, more) =>
    space.shell(
      `unset WAYLAND_DISPLAY WSL_DISTRO_NAME; export DISPLAY=${display} NODE_OPTIONS="-r ./spy.cjs"; life studio glider ${more}`,
    );
  const { href } = pathToFileURL(space.path("-a b.html"));
  expect(JSON.parse(run("any", "--out '-a b.html'").text)).toEqual([href]);
  expect(run("any", "--no-open").text).toBe("");
  expect(run("", "--out '-a b.html'")).toMatchObject({
    status: 0,
    text: "",
    stderr: expect.stringContaining(`open ${href} in a browser`),
  });
});
