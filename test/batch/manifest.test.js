import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { manifestSchema } from "../../src/batch/schema.ts";
import { inProject, workspace } from "../support/command.js";

const isValid = new Ajv({ allowUnionTypes: true }).compile(manifestSchema());

test("paths start from the manifest, and later layers override earlier ones", () => {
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
])("broken JSON %j is placed at %s", (text, place) => {
  expect(workspace({ "m.json": text }).life("batch --manifest m.json").stderr).toContain(
    `m.json:${place}: this is not valid JSON`,
  );
});

test("the packaged schema is current and accepts the docs' own manifest", async () => {
  await expect(`${JSON.stringify(manifestSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../../docs/manifest.schema.json",
  );
  expect(isValid(JSON.parse(readFileSync(inProject("docs/images.json"))))).toBe(true);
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
