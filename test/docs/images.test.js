// Which images are replaced and removed, what --check says of them, and --watch.
import { renameSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { block, site, SMALL } from "../support/pages.js";

const DOCS = `docs . ${SMALL} --theme mono`;
const statusesOf = (summaries) => summaries.map(({ kind, status }) => `${kind} ${status}`);

test("--check lists what a run would change, exits 3, and writes nothing", () => {
  const space = site({ "a.md": block("a.rle") + block("glider"), "a.rle": "3o!" });
  function checkThenUpdate(expected) {
    const before = space.snapshot();
    expect(statusesOf(space.summaries(`${DOCS} --check`))).toEqual(expected);
    const { status, stderr } = space.life(`${DOCS} --check -q`);
    const staleCount = expected.filter((each) => each.endsWith("stale")).length;
    expect([status, stderr.match(/without --check/g).length]).toEqual([3, staleCount]);
    expect(space.snapshot()).toEqual(before);
    space.ok(DOCS);
    space.ok(`${DOCS} --check`);
  }
  checkThenUpdate(["image stale", "image stale", "page stale"]);
  space.write("a.rle", "2o$2o!");
  checkThenUpdate(["image stale", "image unchanged", "page stale"]);
  rmSync(space.path(space.imagesOf("a.md")[1]));
  checkThenUpdate(["image unchanged", "image stale", "page unchanged"]);
  space.edit("a.md", "life glider", "life lwss");
  checkThenUpdate(["image unchanged", "image stale", "page stale", "unused stale"]);
  expect(space.list("life").map((name) => `life/${name}`)).toEqual(space.imagesOf("a.md"));
});

test("an image goes with its block, its page or its old folder, and the user's files stay", () => {
  const space = site({
    "a.md": block("glider") + block("block --out far/b.gif"),
    "d/b.md": block("lwss"),
    "life/glider-123abc.gif": "mine",
  });
  space.ok(DOCS);
  space.ok(`${DOCS} --images d/life`);
  expect([space.list("life"), space.list("d/life").length]).toEqual([["glider-123abc.gif"], 2]);

  space.write("a.md", "No blocks.");
  rmSync(space.path("d/b.md"));
  expect(statusesOf(space.summaries(DOCS))).toEqual(Array(3).fill("unused removed"));
  expect(space.snapshot().map((line) => line.split(" ")[0])).toEqual([
    "a.md",
    "life/glider-123abc.gif",
  ]);
});

test.each([
  ["a page that was not given", "b.md", "![](life/NAME)"],
  ["a page in a hidden folder", ".github/b.md", "<img src='../life/./NAME'>"],
  ["a link from the site's root", "d/b.md", "[1]: /life/NAME?raw=true"],
])("an image stays while %s shows it", (_, page, link) => {
  const space = site({ "a.md": block(`glider ${SMALL} --theme mono`) });
  space.ok("docs a.md");
  const [name] = space.list("life");
  space.write(page, link.replace("NAME", name));
  space.write("a.md", "");
  space.ok("docs a.md");
  expect(space.list("life")).toEqual([name]);
  space.write(page, "");
  space.ok("docs a.md");
  expect(space.list("life")).toEqual([]);
});

test("nothing is removed while a page that was given cannot be read", () => {
  const space = site({ "a.md": block(`glider ${SMALL} --out "a b.gif"`) });
  space.ok("docs a.md");
  renameSync(space.path("a.md"), space.path("a.txt"));
  expect(space.life("docs a.md").status).toBe(1);
  space.write("a.md", '<img src="a b.gif"> ![](a%20b-dark.gif)');
  space.ok("docs a.md");
  expect(space.list()).toEqual([".life-docs.json", "a b-dark.gif", "a b.gif", "a.md", "a.txt"]);
});

test("a file that it did not make is not replaced, and nor is the other image written", () => {
  const space = site({ "a.md": block(`glider ${SMALL} --out g.gif`), "g-dark.gif": "mine" });
  expect(space.life("docs a.md")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a.md:1: g-dark.gif: life docs did not make this file/),
  });
  expect([space.text("g-dark.gif"), space.list().includes("g.gif")]).toEqual(["mine", false]);
  rmSync(space.path("g-dark.gif"));
  space.ok("docs a.md");
});

test("an image that the user has changed is neither replaced nor removed", () => {
  const space = site({ "a.md": block("glider") });
  space.ok(DOCS);
  const [path] = space.imagesOf("a.md");
  space.write(path, "retouched");
  const [checked, run] = [space.life(`${DOCS} --check`), space.life(DOCS)];
  expect([checked.status, run.status]).toEqual([3, 1]);
  expect(checked.stderr).toContain("move it or delete it first");
  space.write("a.md", "");
  space.ok(DOCS);
  expect([space.text(path), space.list()]).toEqual(["retouched", ["a.md", "life"]]);
});

test("with no record it knows its own names again, but a file at --out stays the user's", () => {
  const space = site({ "a.md": block("glider") + block("block --out b.gif") });
  space.ok(DOCS);
  rmSync(space.path(".life-docs.json"));
  space.ok(`${DOCS} --check`);
  space.ok(DOCS);
  space.write("a.md", "");
  space.ok(DOCS);
  expect([space.list(), space.list("life")]).toEqual([["a.md", "b.gif", "life"], []]);
});

test("a run that is killed still knows the images that it made", async () => {
  const slow = block("random --grid 2000 --edges wrap --ticks 90000 --cell 1");
  const space = site({ "a.md": block(`glider ${SMALL} --out g.gif`) + slow });
  const { child, ended, untilItSays } = space.start("docs a.md --theme mono --jobs 1");
  await untilItSays("wrote g.gif");
  child.kill("SIGKILL");
  await ended;
  space.edit("a.md", slow, "");
  space.ok("docs a.md --theme mono");
  space.edit("a.md", "life glider", "life lwss");
  expect(space.ok("docs a.md --theme mono").stderr).toContain("wrote g.gif");
});

test("a run that is stopped keeps what it knows of the images that are done", async () => {
  const slow = block("random --grid 2000 --edges wrap --ticks 90000 --cell 1");
  const space = site({ "a.md": block(`a.rle ${SMALL}`) + slow, "a.rle": "3o!" });
  const { child, ended, untilItSays } = space.start("docs a.md --theme mono");
  await untilItSays("wrote life");
  child.kill("SIGTERM");
  await ended;
  space.write("a.md", "");
  space.ok("docs a.md");
  expect(space.list("life")).toEqual([]);
});

test.each([0, 1])("a merge conflict in the record mends itself, with side %i's image", (kept) => {
  const space = site({ "a.md": block("a.rle"), "b.md": "" });
  const sides = ["3o!", "2o$2o!"].map((cells) => {
    space.write("a.rle", cells);
    space.ok(DOCS);
    const [path] = space.imagesOf("a.md");
    return {
      path,
      image: space.read(path),
      line: /.*gif.*/.exec(space.text(".life-docs.json"))[0],
    };
  });
  const [ours, theirs] = sides.map(({ line }) => line);
  space.edit(".life-docs.json", theirs, `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> b`);
  space.write(sides[kept].path, sides[kept].image);
  space.ok(DOCS.replace(".", "b.md"));
  expect(JSON.parse(space.text(".life-docs.json")).images).toEqual(
    JSON.parse(`{${sides[kept].line}}`),
  );
  space.write("a.rle", "b3o$3o!");
  space.ok(DOCS);
});

test("pages in two folders share an image, whichever of them is given", () => {
  const space = site({
    "a.md": block("glider --out g.gif"),
    "d/b.md": block("glider --out ../g.gif"),
  });
  space.ok(DOCS);
  space.write("a.md", "");
  space.ok(DOCS.replace(".", "a.md"));
  expect(space.list()).toContain("g.gif");
  space.write("d/b.md", "");
  space.ok(DOCS.replace(".", "d"));
  expect(space.list()).not.toContain("g.gif");
});

test("an image that one folder's page has remade is still known to the other's", () => {
  const space = site({ "a.md": block("a.rle"), "d/b.md": "", "a.rle": "3o!" });
  space.ok(DOCS);
  const [path] = space.imagesOf("a.md");
  space.write("d/.life-docs.json", space.text(".life-docs.json").replace(path, `../${path}`));
  space.write("a.rle", "2o$2o!");
  space.ok(DOCS);
  space.write("a.md", "");
  space.ok(DOCS.replace(".", "d"));
  expect(space.list("life")).toEqual([]);
});

test.each(["My notes", '{"version":2,"images":{}}'])(
  "the record %s is refused, and not replaced",
  (text) => {
    const space = site({ "a.md": block("glider"), ".life-docs.json": text });
    const before = space.snapshot();
    expect(space.life(DOCS)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^life: .life-docs.json: .*damaged/),
    });
    expect(space.snapshot()).toEqual(before);
  },
);

test("--watch renders only what changes, and outlasts errors", async () => {
  const rule = (lines) =>
    `@RULE Own\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n${lines}`;
  const space = site({
    "d/a.md":
      block("a.rle --out a.gif") +
      block("glider --out g.gif --alt a") +
      block("blinker --rule Own --rule-path . --out r.gif"),
    "d/a.rle": "3o!",
    "d/Own.rule": rule(""),
  });
  const { child, ended } = space.start(`docs d --watch --ticks 3 --grid 9 --size 60 --theme mono`);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  /** Gives the outputs of the update that follows the change. */
  async function after(change, end = / in \d.*\n/) {
    log = "";
    change();
    await vi.waitFor(() => expect(log).toMatch(end), { timeout: 60_000 });
    return log.match(/^(wrote|removed|unchanged) [^:\n]*/gm) ?? [];
  }
  /** An editor's way of saving, so that the file is never seen half written. */
  const save = (name, text) => () => {
    space.write("new", text);
    renameSync(space.path("new"), space.path(name));
  };
  await after(() => {}, /watching/);
  expect(await after(save("d/a.rle", "2o$2o!"))).toEqual(["wrote d/a.gif", "wrote d/a.md"]);
  expect(await after(save("d/Own.rule", rule("1,1,0,0,0,0,0,0,0,0\n")))).toEqual([
    "wrote d/r.gif",
    "wrote d/a.md",
  ]);
  expect(await after(() => rmSync(space.path("d/g.gif")))).toEqual(["wrote d/g.gif"]);
  expect(await after(save("d/a.md", space.text("d/a.md").replace(" --alt a", "")))).toEqual([
    "wrote d/a.md",
  ]);
  expect(space.altsOf("d/a.md")[1]).toMatch(/^Glider: /);
  expect(await after(save("d/b.md", block("b.rle --out b.gif")))).toEqual([]);
  expect(log).toContain("b.rle: no such file");
  expect(await after(save("d/b.rle", "3o!"))).toEqual(["wrote d/b.gif", "wrote d/b.md"]);
  const record = space.text("d/.life-docs.json");
  await after(save("d/.life-docs.json", "{"), /damaged/);
  await after(save("d/.life-docs.json", record));
  expect(await after(save("d/b.md", ""))).toEqual(["removed d/b.gif"]);
  child.kill("SIGTERM");
  expect(await ended).toBe(143);
});
