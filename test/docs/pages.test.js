// How pages are found, parsed and edited, and what happens when a block is wrong.
import { chmodSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { block, site, SMALL, toHtml } from "../support/pages.js";

const FENCE = "```";
const GLIDER = block(`glider ${SMALL}`);
const PICTURE = /<picture>.*?<\/picture>|!\[Glider[^\]]*\]\([^)]*\)|<img [^>]*>/g;

/** Each leaf is some lines, and how many blocks they hold. */
const LEAVES = [
  [["<!-- life glider -->"], 1],
  [["<!--life", "  glider --theme mono", "-->  "], 1],
  [[`${FENCE}life`, "bo$2bo$", "", "3o!", FENCE], 1],
  [["~~~~ life --theme mono", "bo$2bo$3o!", "~~~~~ "], 1],
  [["Zoë's <!-- life glider --> and <!-- life glider --theme mono --> *two*."], 2],
  [
    ["<div>", "      <!-- life glider --theme mono -->", "<b><!-- life glider --></b></div>", ""],
    2,
  ],
  [["<!-- life glider --> <!-- life glider -->"], 2],
  [["# Heading à"], 0],
  [["Prose, with `<!-- life glider -->` as code."], 0],
  [["~~~~md", "<!-- life glider -->", `${FENCE}life`, "o!", FENCE, "<!-- /life -->", "~~~~"], 0],
  [["<!-- off: <!-- life glider -->"], 0],
  [["<!-- lifetime -->"], 0],
  [['<script>"<!-- life glider -->"</script>'], 0],
  [['<p title="<!-- life glider -->">', ""], 0],
  [["***"], 0],
].map(([lines, count]) => ({ lines, count }));

/** What a container puts before its first line, and before the others. */
const CONTAINERS = [
  ["> ", "> "],
  ["- ", "  "],
  ["10. ", "    "],
  [">- ", ">   "],
];

const { sequence } = fc.letrec((tie) => ({
  sequence: fc
    .array(
      fc.tuple(
        fc.oneof({ maxDepth: 3 }, fc.constantFrom(...LEAVES), tie("container")),
        fc.boolean(),
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((parts) => ({
      lines: parts.flatMap(([{ lines, isContainer }, isSpaced]) =>
        isContainer ? ["", ...lines, "", "<!-- -->"] : isSpaced ? [...lines, ""] : lines,
      ),
      count: parts.reduce((sum, [{ count }]) => sum + count, 0),
    })),
  container: fc.tuple(fc.constantFrom(...CONTAINERS), tie("sequence")).map(putInside),
}));
/** A tab's width depends on its column, so only an outermost list has one. */
const pageContent = fc.oneof(
  sequence,
  fc.tuple(fc.constant(["+\t", "\t"]), sequence).map(putInside),
);

function putInside([[first, rest], { lines, count }]) {
  const inner = lines.slice(lines.findIndex(Boolean));
  return {
    lines: inner.map((line, at) => (at === 0 ? first : rest) + line),
    count,
    isContainer: true,
  };
}

test("in any nest of lists and quotes, a page gains its pictures and is otherwise the same", () => {
  const samples = fc.sample(
    fc.tuple(pageContent, fc.constantFrom("\n", "\r\n", "\r"), fc.boolean(), fc.boolean()),
    300,
  );
  const pages = samples.map(([{ lines, count }, newline, hasBom, endsLine], at) => ({
    name: `${at}.md`,
    text: (hasBom ? "\ufeff" : "") + lines.join(newline) + (endsLine ? newline : ""),
    newline: lines.length > 1 || endsLine ? newline : "\n",
    count,
  }));
  const space = site(Object.fromEntries(pages.map(({ name, text }) => [name, text])));
  space.ok(`docs . ${SMALL} --alt Glider -q`);
  const render = (text) => toHtml(text.replace("\ufeff", "").replace(/\r\n?/g, "\n"));
  for (const { name, text, newline, count } of pages) {
    const written = space.text(name);
    const added = /(?:(?:\r\n?|\n)[ \t>]*)*(?:<picture>|!\[|<img)[^]*?<!-- \/life -->/g;
    expect(written.replace(added, "")).toBe(text);
    expect(written.replaceAll(newline, "")).not.toMatch(/[\r\n]/);
    const html = render(written);
    expect(html.match(/<img /g) ?? [], written).toHaveLength(count);
    // With each picture and its end marker taken out, the structure is as it was.
    const shown = /(<p>)?(<picture>.*?<\/picture>|<img [^>]*>)(<\/p>)?\s*<!-- \/life -->/g;
    expect(html.replace(shown, "").replace(/\s/g, ""), written).toBe(
      render(text).replace(/\s/g, ""),
    );
  }
  const before = space.snapshot();
  expect(space.ok(`docs . ${SMALL} --alt Glider`).stderr).not.toContain("wrote");
  expect(space.snapshot()).toEqual(before);
});

test("bytes that are not UTF-8, mixed line endings and the file's mode all stay", () => {
  const [head, tail] = [
    "caf\xe9 \xff\0\n\n<!-- life glider --alt caf\xe9 -->\r\n",
    "\r\nend\xa0\n",
  ];
  const space = site({ "a.md": Buffer.from(head + tail, "latin1") });
  chmodSync(space.path("a.md"), 0o640);
  space.ok(`docs a.md ${SMALL} --theme mono`);
  expect(
    space
      .read("a.md")
      .toString("latin1")
      .replace(/-\w{6}\./, "."),
  ).toBe(`${head}\r\n![caf\xc3\xa9](life/glider.gif)\r\n\r\n<!-- /life -->\r\n${tail}`);
  if (process.platform !== "win32") expect(statSync(space.path("a.md")).mode & 0o777).toBe(0o640);
});

test("front matter is left alone, and a page that has no block says so", () => {
  const head = `---\r\ntitle: "Use <!-- life glider --> here"\r\n${GLIDER}---\r\n`;
  const space = site({ "a.md": head, "b.md": head + GLIDER, "c.md": `---\n\n${GLIDER}\n---\n` });
  expect(space.ok("docs a.md").stderr).toContain("no blocks were found");
  const images = space.summaries("docs . --theme mono").filter(({ kind }) => kind === "page");
  expect(images.map(({ page }) => page)).toEqual(["b.md", "c.md"]);
  expect(space.text("b.md").startsWith(`${head}${GLIDER}\n![`)).toBe(true);
});

test("a checkout with CRLF, and a formatter's spacing, are not stale", () => {
  const space = site({ "a.md": `${FENCE}life ${SMALL} --format svg\n#N a\n3o!\n${FENCE}\n` });
  space.ok("docs a.md");
  space.edit("a.md", /\n\n/g, "\n");
  const images = space.imagesOf("a.md");
  for (const name of ["a.md", ".life-docs.json", ...images]) space.edit(name, /\n/g, "\r\n");
  space.ok("docs a.md --check");
  space.write("a.md", "");
  space.ok("docs a.md");
  expect(space.list("life")).toEqual([]);
});

test("markers may be put around a picture that was written by hand, or around nothing", () => {
  const byHand = "<picture>\n  <source srcset=\"a>.gif\">\n  <img src='b.gif'>\n</picture>\n";
  const space = site({
    "a.md": `${GLIDER}${byHand}\n<!-- /life -->\n${GLIDER}<!--/life-->\n${GLIDER}![mine](m.png)\n`,
  });
  space.ok("docs a.md");
  expect(space.text("a.md").replace(PICTURE, "P")).toBe(
    `${GLIDER}P\n\n<!-- /life -->\n${GLIDER}\nP\n<!--/life-->\n${GLIDER}\nP\n\n<!-- /life -->\n![mine](m.png)\n`,
  );
});

test.each([
  ["its end marker is deleted", "<!-- /life -->", "", /a.md:1: .* no end marker/],
  ["that, and it is edited", /glider([^]*?)<!-- \/life -->/, "block$1", /a.md:1: .* no end marker/],
  [
    "its marker and the next block go",
    /<!-- \/life -->([^]*?)<!-- life.*/,
    "$1",
    /a.md:1: .*more than a picture.* line 12/,
  ],
  [
    "a caption is put inside",
    "</picture>",
    "</picture> Mine.",
    /a.md:1: .*more than a picture.* line 5/,
  ],
  [
    "a second picture is put inside",
    "</picture>",
    "</picture>![](a.png)",
    /a.md:1: .*more than a picture/,
  ],
  ["its comment is deleted", GLIDER, "", /a.md:4: this end marker has no block/],
  [
    "its pattern is misspelt",
    "life glider",
    "life glidr",
    /a.md:1: glidr: no such file.*\n {2}Did you mean glider/,
  ],
  [
    "it gains a wrong option",
    "glider",
    "glider --tiks 3",
    /a.md:1: unknown option.*\n {2}Did you mean --ticks/,
  ],
])("nothing is lost when %s", (_, from, to, message) => {
  const space = site({ "a.md": `${GLIDER}\nMy prose.\n${block(`lwss ${SMALL}`)}` });
  space.ok("docs a.md");
  space.edit("a.md", from, to);
  const before = space.snapshot();
  expect(space.life("docs a.md")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(space.snapshot()).toEqual(before);
});

test("each wrong block is reported at its line with a remedy, and the rest go on", () => {
  const wrong = {
    "": /names no pattern/,
    "is short": /second pattern, "short"/,
    "glider --label 'a": /quote .* left open/,
    "glider --ticks 0": /--ticks cannot be "0"/,
    "glider --check": /--check is not an option of one block/,
    "glider --images a": /--images is not an option of one block/,
    "glider --help": /unknown option/,
    "glider --fps 60": /too fast for a GIF/,
    "glider --out a.mp4": /cannot show "a.mp4"/,
    "glider --format svg --out d/": /cannot show "d\/"/,
    "glider --format frames --out f%d.png": /cannot show/,
    [`rle:${"o".repeat(100_000)}`]: /limit of 100,000 characters/,
    "-": /standard input/,
    "glider --max-bytes 10 --seamless": /10 B/,
    "bad.rle": /bad.rle:2:3: unexpected/,
    "lwss --out taken.gif": /taken.gif is already the image of a.md:1/,
  };
  const page = [block(`glider ${SMALL} --out taken.gif`), ...Object.keys(wrong).map(block)].join(
    "",
  );
  const space = site({
    "a.md": `${page}> ${FENCE}life\n> x = 3, y = 1\n> 2o?o!\n> ${FENCE}\n\n- ${FENCE}life\n  3o!\n      ${FENCE}\n~~~life glider\n~~~\n<!-- life glider\n`,
    "bad.rle": "x = 3, y = 1\n2o?o!",
  });
  const { status, stderr } = space.life("docs a.md");
  const errors = [...stderr.matchAll(/^life: a\.md:(\d+): (.*)\n {2}\S/gm)].sort(
    (a, b) => a[1] - b[1],
  );
  expect(errors.map(([, line, problem]) => [Number(line), problem])).toEqual([
    ...Object.values(wrong).map((message, at) => [at + 2, expect.stringMatching(message)]),
    [20, expect.stringMatching(/^unexpected "\?"/)],
    [23, "this fence is never closed"],
    [26, "this fence holds no pattern"],
    [28, "this comment is never closed"],
  ]);
  expect([status, space.imagesOf("a.md")]).toEqual([1, ["taken-dark.gif", "taken.gif"]]);
  expect(stderr).toContain("the block that failed on line 3 is now on line 7");
  expect(space.text("a.md").split("\n")[6]).toBe("<!-- life is short -->");
});

test("a page that is edited while its images are made is left alone, and keeps its old ones", async () => {
  const space = site({ "a.md": GLIDER });
  space.ok("docs a.md");
  const oldImages = space.imagesOf("a.md");
  space.edit("a.md", GLIDER, block("random --grid 300 --edges wrap --ticks 400"));
  const { child, ended, untilItSays } = space.start("docs a.md");
  await space.untilWriting("life");
  child.kill("SIGSTOP");
  const edited = `${space.text("a.md")}A new line.\n`;
  space.write("a.md", edited);
  child.kill("SIGCONT");
  await untilItSays("a.md: the page was edited");
  expect([await ended, space.text("a.md"), space.temporaries()]).toEqual([1, edited, []]);
  expect(oldImages.map((path) => space.read(path).length > 0)).toEqual([true, true]);
});

test("files, folders and globs are found, and each page is done once", () => {
  const names = [
    "a.txt",
    "d/b.md",
    "d/e/c.MARKDOWN",
    "g/f.mdx",
    "d/.h/x.md",
    "d/.x.md",
    "d/node_modules/x.md",
    "g/node_modules/x.md",
    "d/x.txt",
    "g/x.txt",
    "none/x.txt",
  ];
  const space = site(Object.fromEntries(names.map((name) => [name, GLIDER])));
  space.link("g/same.md", "../d/b.md");
  const summaries = space.summaries("docs a.txt d none g/** d/b.md gone.md --theme mono");
  const pages = summaries.filter(({ kind }) => kind === "page");
  expect(pages.map(({ output, status }) => [output, status])).toEqual([
    ["gone.md", "failed"],
    ...names.slice(0, 4).map((name) => [name, "written"]),
  ]);
});

test.each([
  ["docs", 2, /missing required argument/],
  ["docs a.md --watch --check", 2, /cannot be used together/],
  ["docs a.md --ticks 0", 2, /--ticks cannot be/],
  ["docs empty", 1, /empty: the folder has no Markdown pages/],
  ["docs *.mdx", 1, /no Markdown page matches/],
  ["docs wide.md", 1, /wide.md: this page is in UTF-16/],
  ["docs huge.md", 1, /huge.md: .* limit of 4 MB/],
])("life %s exits %i", (line, status, message) => {
  const space = site({
    "a.md": GLIDER,
    "empty/a.txt": "",
    "wide.md": Buffer.from(`\ufeff${GLIDER}`, "utf16le"),
    "huge.md": GLIDER + " ".repeat(2 ** 22),
  });
  const before = space.snapshot();
  expect(space.life(line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(space.snapshot()).toEqual(before);
});
