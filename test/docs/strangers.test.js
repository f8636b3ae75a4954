// A page from a stranger reads and writes only in the working folder, and its text stays text.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { block, site, SMALL, toHtml } from "../support/pages.js";

const RULE = "@RULE Own\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
const OUTSIDE = /this path leads out of the folder/;

/** The command runs in repo/. Beside it is out/, which it must leave alone. */
function repository(files = {}) {
  const space = site({
    "out/p.rle": "3o!",
    "out/Own.rule": RULE,
    "out/f.ttf": "a font",
    "out/page.md": block("glider"),
    "repo/.git/config": "3o!",
    "repo/own.rle": "3o!",
    ...files,
  });
  space.link("repo/folder", "../out");
  space.link("out/back.rle", "../repo/own.rle");
  for (const name of ["p.rle", "Own.rule", "f.ttf", "new.gif"])
    space.link(`repo/${name}`, `../out/${name}`);
  return { ...space, docs: (line) => space.shell(`cd repo && life docs ${line} --ticks 2`) };
}

test("no block reads or writes outside, by any option or link", () => {
  const space = repository({ "repo/s.rle": "#C [[ PASTE 2o$2o! 5 5 ]]\n3o!" });
  space.link("repo/rle:2o$2o", "../out/p.rle");
  for (let n = 0; n < 100; n++) space.link(`repo/chain${n}`, n > 0 ? `chain${n - 1}` : "folder");
  const commands = [
    "chain99/p.rle",
    "../out/p.rle",
    "../out/none.rle",
    space.path("out/p.rle"),
    "p.rle",
    "folder/p.rle",
    "folder/back.rle",
    ".git/config",
    "s.rle --script",
    "compare glider p.rle",
    "glider --add at=9,9;pattern=folder/p.rle",
    "glider --rule ../out/Own.rule",
    "compare glider --rule Life --rule Own.rule",
    "glider --rule Own --rule-path folder",
    "glider --font f.ttf",
    ...[
      "../out/a.gif",
      "../repo-2/a.gif",
      space.path("out/a.gif"),
      "folder/a.gif",
      "new.gif",
      ".git/a.gif",
    ].map((path) => `glider --out ${path}`),
  ];
  space.write("repo/a.md", commands.map(block).join(""));
  const before = space.snapshot();
  const errors = space
    .docs("a.md --json")
    .text.match(/.+/g)
    .map((line) => JSON.parse(line));
  expect(
    errors.sort((a, b) => a.line - b.line).map(({ line, error }) => [commands[line - 1], error]),
  ).toEqual(commands.map((command) => [command, expect.stringMatching(OUTSIDE)]));
  expect(space.snapshot()).toEqual(before);
});

test.each([
  [
    "a rule's name",
    "a.md",
    /leads out of its folder/,
    (space) => space.write("repo/a.md", "```life\nx = 1, y = 1, rule = Own\no!\n```"),
  ],
  ["the images' folder", "a.md", OUTSIDE, (space) => space.link("repo/life", "../out")],
  ["a page", "b.md", OUTSIDE, (space) => space.link("repo/b.md", "../out/page.md")],
  [
    "the record beside a page",
    "folder/page.md",
    OUTSIDE,
    (space) => space.write("out/.life-docs.json", '<<<<<<< a\n{"version": 1}'),
  ],
  ["a folder of pages", "folder", OUTSIDE],
  ["--images", "a.md --images folder", OUTSIDE],
  ["the command line's font", "a.md --font f.ttf", OUTSIDE],
  [
    "the record",
    "a.md",
    /must be a plain file/,
    (space) => space.link("repo/.life-docs.json", "../out/new.json"),
  ],
  [
    "an image",
    "a.md --out g.gif",
    /not written through a link/,
    (space) => space.link("repo/g.gif", "run.sh"),
  ],
])("a link is not followed for %s", (_, line, message, prepare) => {
  const space = repository({ "repo/a.md": block("glider") });
  prepare?.(space);
  const before = space.snapshot();
  expect(space.docs(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(space.snapshot()).toEqual(before);
});

test("a pipe is refused, and not waited for", () => {
  const space = site({ "a.md": block("p.rle") + block("glider --out p.gif") });
  const { stderr } = space.shell("mkfifo p.rle p.gif; life docs a.md");
  expect(stderr.match(/uses no pipe/g)).toHaveLength(2);
});

test("a walk does not go outside, and a link that stays inside is followed", () => {
  const space = repository({ "repo/d/a.md": block("../same/own.rle") });
  space.link("repo/same", ".");
  for (const line of [".", "'**/*.md'"]) expect(space.docs(line).status).toBe(0);
  expect([space.imagesOf("repo/d/a.md").length, space.imagesOf("out/page.md")]).toEqual([2, []]);
});

test("only whoever runs the command can name a rule elsewhere", () => {
  const space = repository({
    "repo/d/a.md": block("glider --rule Own"),
    "home/.golly/Rules/Own.rule": RULE,
  });
  const withHome = (verb) =>
    space.shell(`export HOME=$PWD/home; cd repo && life ${verb} --ticks 2`);
  expect(withHome("run glider --rule Own").status).toBe(0);
  expect(withHome("docs d").stderr).toContain('rule "Own" is an unknown name');
  expect(space.docs("d --rule-path ../out").status).toBe(0);
});

test("a forged record removes nothing but an image in the folder", () => {
  const digest = createHash("sha256").update("3o!").digest("hex");
  const names = ["own.rle", "../out/a.gif", "folder/a.gif", ".git/a.gif", "link.gif"];
  const images = Object.fromEntries(names.map((name) => [name, digest]));
  const space = repository({
    "repo/a.md": "",
    "repo/.life-docs.json": JSON.stringify({ version: 1, images }),
    "repo/.git/a.gif": "3o!",
    "out/a.gif": "3o!",
  });
  space.link("repo/link.gif", "own.rle");
  expect(space.docs("a.md").status).toBe(0);
  expect(names.map((name) => space.text(`repo/${name}`))).toEqual(names.map(() => "3o!"));
});

test("nothing in a block is expanded or run", () => {
  const text = "$(touch x) `touch y` $HOME ~ *; touch z";
  const space = site({ "a.md": block(`glider ${SMALL} --theme mono --alt "${text}"`) });
  space.ok("docs a.md");
  expect([space.altsOf("a.md"), space.list()]).toEqual([
    [text],
    [".life-docs.json", "a.md", "life"],
  ]);
});

test("a pattern's name stays text in Markdown, in HTML and on the terminal", () => {
  const name = 'A](x) --> <!-- /life --><b a="1"> *b* \\[ `c` | &lt; \x1b[2J # {{d}}';
  const command = block(`a.rle ${SMALL} --theme mono`);
  const space = site({
    "a.md": `${command}\n<p>\n${command}</p>\n`,
    "a.rle": `#N ${name}\n2o$2o!`,
  });
  space.ok("docs a.md");
  const entities = { lt: "<", gt: ">", quot: '"', amp: "&" };
  const decode = (alt) =>
    alt.replace(/&#?(\w+);/g, (_, key) => entities[key] ?? String.fromCharCode(key));
  const { name: printed } = JSON.parse(space.ok("info a.rle --json").text);
  expect(printed).toContain("{{d}}");
  expect(space.altsOf("a.md").map(decode)).toEqual(Array(2).fill(`${printed}: a still life`));
  expect(toHtml(space.text("a.md")).match(/<\w+/g)).toEqual(["<p", "<img", "<p", "<img"]);
  expect(space.text("a.md")).not.toMatch(/[|{]/);
  space.ok("docs a.md --check");

  space.write(
    "b.md",
    block("glider --\x1b[2J") + block(`glider ${SMALL} --alt $'a\\n\\n# b' --out $'\\e[2J.gif'`),
  );
  expect(space.life("docs b.md").stderr.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(space.altsOf("b.md")).toEqual(["a  # b"]);
});
