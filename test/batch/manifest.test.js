import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { buildManifestSchema } from "../../src/jobs/batch/manifest-schema.ts";
import { fixture, inProject, workspace } from "../support/command.js";

const isValid = new Ajv({ allowUnionTypes: true }).compile(buildManifestSchema());

test("paths start from the manifest, and later settings override earlier ones", () => {
  const manifest = {
    defaults: { size: 200, ticks: 5, fps: 20, out: "img/{name}-{theme}.gif" },
    animations: [
      { pattern: "pulsar", seamless: true, theme: "github-dark", interval: 0.5 },
      {
        pattern: "own/row.rle",
        out: "row.gif",
        noLabel: true,
        lines: false,
        grid: 9,
        offset: [3, 3],
      },
    ],
  };
  expect(isValid(manifest)).toBe(true);
  const space = workspace({
    "docs/life.json": `\ufeff${JSON.stringify(manifest)}`,
    "docs/own/row.rle": "3o!",
  });
  space.ok("batch --manifest docs/life.json --size 160");
  const same = (file, line) =>
    space.read(file).equals(space.ok(`run ${line} --size 160 --out -`).stdout);
  expect(
    same("docs/img/pulsar-github-dark.gif", "pulsar --seamless --theme github-dark --interval 0.5"),
  ).toBe(true);
  expect(
    same(
      "docs/row.gif",
      "docs/own/row.rle --ticks 5 --fps 20 --no-label --no-lines --grid 9 --offset 3,3",
    ),
  ).toBe(true);
});

test.each([
  [
    { animations: [{ pattern: "block" }, { pattern: "boat", thme: "dark" }] },
    /animations\[1\]\.thme is not an option\n.*Did you mean theme/,
  ],
  [
    { animations: [{ pattern: "block", theme: "drak" }] },
    /animations\[0\]\.theme cannot be "drak"\n.*Did you mean dark/,
  ],
  [{ animations: [{ pattern: "block", "max-bytes": 5 }] }, /Did you mean maxBytes/],
  [{ defaults: { ticks: -1 }, animations: [] }, /defaults\.ticks cannot be -1/],
  [{ animations: [{ out: "a.gif" }] }, /animations\[0\]\.pattern is missing/],
  [{ animations: ["block"] }, /animations\[0\] must be an object/],
  [{ animation: [] }, /Did you mean animations/],
  [{ version: 2, animations: [] }, /version cannot be 2/],
])("the command and the schema both refuse %j", (manifest, message) => {
  const space = workspace({ "m.json": JSON.stringify(manifest) });
  expect(space.life("batch --manifest m.json")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect([isValid(manifest), space.list()]).toEqual([false, ["m.json"]]);
});

test.each([
  ['{\n  "animations": [\n    {},\n  ]\n}', "4:3"],
  ['{\n  "a": 1\n  "b": 2 }', "3:3"],
  ['{\n  "out": "C:\\img" }', "2:10"],
])("broken JSON %j is reported at %s", (text, place) => {
  expect(workspace({ "m.json": text }).life("batch --manifest m.json").stderr).toContain(
    `m.json:${place}: this is not valid JSON`,
  );
});

test("the packaged schema is current and accepts a manifest of most options", async () => {
  await expect(`${JSON.stringify(buildManifestSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../../docs/manifest.schema.json",
  );
  expect(isValid(JSON.parse(readFileSync(inProject("test/fixtures/other/gallery.json"))))).toBe(
    true,
  );
});

test("a wrong output names its animation", () => {
  const space = workspace({
    "m.json": JSON.stringify({ animations: [{ pattern: "block", out: "a.xyz" }] }),
  });
  expect(space.life("batch --manifest m.json")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/m.json: animations\[0\]: /),
  });
});

test("noLabel and noLines can be turned off again", () => {
  const space = workspace({
    "label.json": readFileSync(fixture("other/label-back-on.json")),
    "lines.json": JSON.stringify({
      defaults: { noLines: true },
      animations: [{ pattern: "glider", noLines: false, out: "b.gif" }],
    }),
  });
  for (const name of ["label", "lines"]) space.ok(`batch --manifest ${name}.json`);
  const plain = space.ok("run glider --out -").stdout;
  expect(["a.gif", "b.gif"].map((file) => space.read(file).equals(plain))).toEqual([true, true]);
});

test("a manifest is read as PowerShell and Notepad save it", () => {
  const text = '{\r\n"animations": [{ "pattern": "block", "ticks": 1, "out": "café.gif" }]}';
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [utf16, Buffer.from(utf16).swap16(), Buffer.from(text, "latin1")]) {
    const space = workspace({ "m.json": bytes });
    space.ok("batch --manifest m.json");
    expect(space.list()).toEqual(["café.gif", "m.json"]);
  }
});

const NESTED = "[".repeat(100_000) + "]".repeat(100_000);

test.each([
  ["the whole", NESTED],
  ["an animation", `{"animations":[${NESTED}]}`],
  ["an option", `{"animations":[{"pattern":"block","ticks":${NESTED}}]}`],
  ["the version", `{"version":${NESTED},"animations":[]}`],
])("deep nesting in %s is an ordinary error", (_, text) => {
  expect(workspace({ "m.json": text }).life("batch --manifest m.json")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^life: m.json.{1,300}\n {2}\S.*\n$/),
  });
});
