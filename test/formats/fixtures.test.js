// Runs the command on the fixtures: one pattern saved in many ways, and files that are broken.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fixture, workspace } from "../support/command.js";

const reference = readFileSync(fixture("stairs-ticks.csv"), "utf8").trim().split(/\r?\n/).slice(1);
const expected = `tick,r,c,v\n${reference.map((row) => `${row},1\n`).join("")}`;

test.each(readdirSync(fixture("stairs")))(
  "%s gives the 70 ticks of the reference table",
  (name) => {
    expect(
      workspace().ok(["run", fixture(`stairs/${name}`), "--format", "csv", "--out", "-"]).text,
    ).toBe(expected);
  },
);

const CAUSES = {
  "bad-letter.rle": /:3:3: unexpected "\?"/,
  "bad-rule.rle": /:1:22: rule "B39\/S23"/,
  "contradiction.csv": /:4:1: .*both alive and dead/,
  "cut-short.rle": /:2:\d+: .*cut short/,
  "empty.rle": /: the file is empty/,
  "fraction.csv": /:3:1: .*"0.5", a fraction/,
  "huge-run.rle": /:2:1: .*2,097,152 blocks/,
  "missing-column.csv": /:1:1: .*missing column c/,
  "not-found-page.rle": /HTML/,
  "prose.txt": /not a pattern/,
  "rule-table.rle": /:1:22: rule "LostTable" .*not found\n.*--rule-path/,
  "three-by-three.csv": /ambiguous.*\n.*--input-format/,
  "word.csv": /:3:3: .*"two", not a number/,
};

test.each(readdirSync(fixture("broken")))(
  "%s is refused with its cause, and the old output stays",
  (name) => {
    const space = workspace({ "old.gif": "old" });
    const { status, stderr } = space.life(["run", fixture(`broken/${name}`), "--out", "old.gif"]);
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^life: .*${name}.*\n  \\S.*\n$`));
    expect(stderr).toMatch(CAUSES[name]);
    expect([space.list(), space.text("old.gif")]).toEqual([["old.gif"], "old"]);
  },
);

test("a gzip bomb is refused by the input limit", () => {
  const { status, stderr } = workspace({ "bomb.gz": gzipSync(Buffer.alloc(80e6, "b")) }).life(
    "run bomb.gz",
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/64 MB once unzipped/)]);
});
