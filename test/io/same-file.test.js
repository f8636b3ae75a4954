import { linkSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture, workspace } from "../support/command.js";

const REFUSED = { status: 1, stderr: expect.stringMatching(/overwrite the input/) };

test("an output that is the input is refused, under any name", () => {
  const space = workspace({ "a.rle": "3o!", "deep/er/keep": "", "f/frame-0007.png": "3o!" });
  space.link("link.rle", "a.rle");
  space.link("down", "deep/er");
  linkSync(space.path("a.rle"), space.path("hard.rle"));
  const before = space.list();
  for (const line of [
    "run a.rle --out ./a.rle",
    "run a.rle --out link.rle",
    "run a.rle --out hard.rle",
    "run a.rle --out new/../a.rle",
    "run a.rle --out new/../link.rle",
    "run a.rle --out down/../../a.rle",
    "run a.rle --format rle",
    "run f/frame-0007.png --ticks 1 --out f/",
    "run - --out a.rle < a.rle",
    "run a.rle --format rle --out - >> a.rle",
    "batch a.rle --out {name}.rle",
    "batch a.rle --out new/../{name}.rle",
  ]) {
    expect(space.shell(`life ${line}`), line).toMatchObject(REFUSED);
  }
  expect([space.text("a.rle"), space.text("f/frame-0007.png")]).toEqual(["3o!", "3o!"]);
  expect(space.list()).toEqual(before);
});

test("a batch overwrites neither its manifest nor another job's input", () => {
  const manifest = readFileSync(fixture("other/overwrites-itself.json"), "utf8");
  const animations = [{ pattern: "block", out: "x/../a.rle" }, { pattern: "a.rle" }];
  const space = workspace({
    "self.json": manifest,
    "other.json": JSON.stringify({ animations }),
    "a.rle": "3o!",
  });
  for (const name of ["self", "other"])
    expect(space.life(`batch --manifest ${name}.json`)).toMatchObject(REFUSED);
  expect([space.text("self.json"), space.text("a.rle")]).toEqual([manifest, "3o!"]);
});

test("two jobs cannot share an output through links that lead to nothing yet", () => {
  const space = workspace();
  space.link("block.gif", "later/both.gif");
  space.link("boat.gif", "between.gif");
  space.link("between.gif", "./later/both.gif");
  space.link("block", "later");
  space.link("boat", "later");
  for (const out of ["{name}.gif", "{name}/a.gif", "{name}/"]) {
    expect(space.life(`batch block boat --out ${out}`), out).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/would both be written/),
    });
  }
  expect(space.list()).not.toContain("later");
});
