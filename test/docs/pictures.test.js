// What a block makes: its images, their names, its markup and its alt text.
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { split } from "shlex";
import { expect, test } from "vitest";
import { inProject } from "../support/command.js";
import { block, site, SMALL, toHtml } from "../support/pages.js";
import { decodeGif } from "../support/pictures.js";
import { has, launchChromium } from "../support/programs.js";

const FENCE = "```";
const R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!\n";

// A page that passes --check must pass it in every later release, so all of this text is fixed.
test("a comment and a fence each get a light and a dark picture, as life run makes them", () => {
  const fence = `${FENCE}life --ticks 5 --size 160\n${R_PENTOMINO}${FENCE}\n`;
  const space = site({
    "a.md": `${block("gosper-gun --seamless")}\n${fence}`,
    pattern: R_PENTOMINO,
  });
  space.ok("docs a.md");
  const picture = (name, alt) =>
    `\n<picture><source media="(prefers-color-scheme: dark)" srcset="life/${name}-dark.gif" /><img src="life/${name}-light.gif" alt="${alt}" /></picture>\n\n<!-- /life -->\n`;
  expect(space.text("a.md")).toBe(
    block("gosper-gun --seamless") +
      picture("gosper-gun-344e19", "Gosper glider gun: a gun of period 30") +
      `\n${fence}` +
      picture(
        "pattern-3dce04",
        "R-pentomino: a pattern of 5 cells that settles after 1,103 generations",
      ),
  );
  const made = (line) => space.ok(`run ${line} --out -`).stdout;
  expect(space.imagesOf("a.md").map((path) => space.read(path))).toEqual([
    made("gosper-gun --seamless --theme github-dark"),
    made("gosper-gun --seamless --theme github-light"),
    made("pattern --ticks 5 --size 160 --theme github-dark"),
    made("pattern --ticks 5 --size 160 --theme github-light"),
  ]);
});

test.each([
  ["run", "diehard --auto --size 100 --duration 1"],
  ["run", "random --seed 3 --grid 20 --edges wrap --ticks 4 --add at=1,1;pattern=glider"],
  ["compare", `glider lwss ${SMALL}`],
  ["compare", "replicator --rule Life --rule HighLife --grid 20 --ticks 3"],
])("life %s %s makes the same images from a block", (verb, line) => {
  const space = site({ "a.md": block(`${verb} ${line}`) });
  space.ok("docs a.md --jobs 1");
  const made = (theme) => space.ok(`${verb} ${line} --theme ${theme} --out -`).stdout;
  expect(space.imagesOf("a.md").map(space.read)).toEqual(["github-dark", "github-light"].map(made));
});

test.skipIf(!has("chromium"))("a browser shows the image that suits its theme", async () => {
  const name = '"><script>document.title="x"</script> {{a}} | [b](c) `d` &amp;';
  const space = site({
    "my page/a.md": block(`'ü, (1).rle' ${SMALL} --out "a b/c:d, #1%.gif"`),
    "my page/ü, (1).rle": `#N ${name}\n3o!`,
  });
  space.ok("docs .");
  space.write("my page/a.html", toHtml(space.text("my page/a.md")));
  const browser = await launchChromium();
  try {
    for (const [colorScheme, file] of [
      ["light", "1%.gif"],
      ["dark", "1%-dark.gif"],
    ]) {
      const page = await browser.newPage({ colorScheme });
      await page.goto(pathToFileURL(space.path("my page/a.html")).href);
      const shown = await page.$eval("img", (img) => [
        decodeURIComponent(img.currentSrc),
        img.naturalWidth,
        img.alt,
      ]);
      expect(shown).toEqual([
        expect.stringContaining(`/a b/c:d, #${file}`),
        60,
        `${name}: an oscillator of period 2`,
      ]);
      expect(await page.$$("script")).toEqual([]);
    }
  } finally {
    await browser.close();
  }
});

test("the alt text says what each kind of pattern is and does", () => {
  const expected = {
    block: "Block: a still life",
    "xq4_153 --grid 9": "Glider: a spaceship of period 4 and speed c/4 diagonal",
    "glider --grid 9 --edges dead": expect.stringMatching(
      /^Glider: a pattern of 5 cells that settles after \d+ generations, on a bounded grid$/,
    ),
    "glider --grid 8 --edges wrap": "Glider: an oscillator of period 32, on a torus",
    "gosper-gun --crop 1,1:5,5": "Gosper glider gun, cropped: a still life",
    "text:Hi --limit 1": expect.stringMatching(/^The text &quot;Hi&quot;: a pattern of \d+ cells$/),
    "glider --rule B0/S2/3": "Glider: a pattern of 5 cells, under the rule B0/S2/3",
    "glider --rule B3/S23:T8,8 --grid none": expect.stringMatching(
      /^Glider: a spaceship .* diagonal$/,
    ),
    diehard: "Diehard: a pattern of 7 cells that dies out after 130 generations",
    "space-rake": "Space rake: a rake of period 20 and speed c/2 orthogonal",
    "rle:o": "A pattern of 1 cell that dies out after 1 generation",
    "acorn --limit 10": "Acorn: a pattern of 7 cells",
    empty: "An empty board",
    "random --rule HighLife": "A random soup, under the rule HighLife",
    "blinker --add at=9,9;pattern=block":
      "Blinker, with 1 pattern added: an oscillator of period 2",
    "compare block blinker":
      "Side by side. Block: a still life. Blinker: an oscillator of period 2",
    "compare block blinker beehive boat tub": "Side by side: Block, Blinker, Beehive, Boat, Tub",
    "long.rle": `${"N".repeat(100)}...: a still life`,
    'glider --alt "Say <b>, Zoë"': "Say &lt;b&gt;, Zoë",
    'glider --alt ""': "",
  };
  const space = site({
    "a.md": Object.keys(expected).map(block).join(""),
    "long.rle": `#N ${"N".repeat(500)}\n2o$2o!`,
  });
  space.ok("docs a.md --ticks 1 --theme mono --cell 2");
  expect(space.altsOf("a.md")).toEqual(Object.values(expected));
});

test("names are readable, and stay as blocks are added, moved and run from elsewhere", () => {
  const blocks = [
    block(`glider ${SMALL}`),
    block("glider --seamless --size 61"),
    block(`../p/My_Ship.rle ${SMALL}`),
    `${FENCE}life ${SMALL}\n#N ../Two Words\n3o!\n${FENCE}\n`,
  ];
  const space = site({ "d/a.md": blocks.join(""), "p/My_Ship.rle": "3o!" });
  space.ok("docs d --theme dark");
  const names = space.imagesOf("d/a.md");
  expect(names.map((name) => name.replace(/-[0-9a-f]{6}\./, "."))).toEqual(
    ["glider", "glider", "my-ship", "two-words"].map((name) => `life/${name}.gif`),
  );
  expect(new Set(names).size).toBe(4);

  const reworded = block('run glider --size=60 --seamless --alt "another"');
  space.write("d/a.md", block(`block ${SMALL}`) + blocks.slice(1).reverse().join("") + reworded);
  space.ok(["docs", space.path("d/a.md"), "--theme", "dark"]);
  expect(space.imagesOf("d/a.md").slice(1)).toEqual(names.toReversed());
});

test("images go in --images, or to a block's --out, and paths start from the page", () => {
  const space = site({
    "a/p.md":
      block("x.rle") + block("glider --out pics/g.svg") + block("block --out '{name}.{theme}.png'"),
    "a/x.rle": "3o!",
    "b/p.md": block("x.rle"),
    "b/x.rle": "2o$2o!",
  });
  space.link("alias", ".");
  space.ok(`docs */p.md --images ${space.path("alias/img")} --format webp ${SMALL}`);
  const [a, b] = ["a/p.md", "b/p.md"].map(space.imagesOf);
  const inImages = expect.stringMatching(/^\.\.\/img\/x-.*\.webp$/);
  expect(a).toEqual([
    inImages,
    inImages,
    "pics/g-dark.svg",
    "pics/g.svg",
    "block.github-dark.png",
    "block.github-light.png",
  ]);
  expect(b).toEqual([inImages, inImages]);
  expect(space.list("img")).toHaveLength(4);
  expect(space.text("a/pics/g.svg")).toContain("<svg");
});

test("the command line gives defaults, which a block overrides", () => {
  const space = site({ "a.md": block("glider") + block("glider --ticks 3 --size 90x50") });
  space.ok(`docs a.md --theme mono ${SMALL} --alt same`);
  const films = space.imagesOf("a.md").map((path) => decodeGif(space.read(path)));
  expect(films.map(({ frames }) => [frames.length, frames[0].width])).toEqual([
    [4, 60],
    [3, 90],
  ]);
  expect(space.altsOf("a.md")).toEqual(["same", "same"]);
});

test("a fence keeps its options' backslashes, finds a rule beside its page, and can be compared", () => {
  const rule = "@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
  const space = site({
    "d/a.md": `${FENCE}life --alt "a\\"b" --ticks 2\n3o!\n${FENCE}\n\n~~~life compare blinker --ticks 2\nx = 3, y = 1, rule = Still\n3o!\n~~~\n`,
    "d/Still.rule": rule,
  });
  space.ok("docs d --theme mono --grid 9");
  expect(space.altsOf("d/a.md")).toEqual([
    "a&quot;b",
    "Side by side. A still life, under the rule Still. Blinker: an oscillator of period 2",
  ]);
});

test("--json has a line for each image and page, in the same order for any --jobs", () => {
  const page = `${block(`pulsar ${SMALL}`)}\n${block("glidr")}\n${block(`block ${SMALL}`)}`;
  const [one, three] = [1, 3].map((jobs) =>
    site({ "a.md": page, "b.md": block(`pulsar ${SMALL}`), "c.md": "None." }).summaries(
      `docs . --theme mono --jobs ${jobs}`,
    ),
  );
  expect(one).toEqual(three);
  expect(one.map(({ kind, page, line, status }) => [kind, page, line, status])).toEqual([
    ["image", "a.md", 1, "written"],
    ["image", "a.md", 3, "failed"],
    ["image", "a.md", 5, "written"],
    ["page", "a.md", null, "written"],
    ["page", "b.md", null, "written"],
  ]);
  const [ofBatch] = site().summaries(`batch pulsar ${SMALL} --theme mono`);
  expect(one[0]).toMatchObject({ ...ofBatch, output: expect.stringMatching(/^life.pulsar-/) });
  for (const line of one) expect(Object.keys(line)).toEqual(Object.keys(one[0]));
});

test("a warning that both of a block's images have is shown once, at the block's line", () => {
  const space = site({ "a.md": `\n${block("glider --grid 6 --ticks 30 --size 60")}` });
  expect(space.ok("docs a.md").stderr.match(/.*warning.{15}/g)).toEqual([
    "life: a.md:2: warning: the dead edge",
  ]);
});

test("each command that the manual shows above a block is that block's", () => {
  const pairs = readdirSync(inProject("docs"))
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => [
      ...readFileSync(inProject(`docs/${name}`), "utf8").matchAll(
        /```sh\nlife (?!docs )(?:run )?([^`]*)```\n\n<!-- life ([^]*?) -->/g,
      ),
    ]);
  expect(pairs.length).toBeGreaterThan(20);
  for (const [, shown, hidden] of pairs) {
    // The tutorial's blocks use the bundled gun in place of the file that the reader downloads.
    const words = split(shown.replace("gosperglidergun.rle", "gosper-gun"));
    expect(split(hidden.replace("img/", "")).slice(0, words.length)).toEqual(words);
  }
});
