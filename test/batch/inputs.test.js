import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";

const patternsAt = (...paths) => Object.fromEntries(paths.map((path) => [path, "3o!"]));
const BATCH = ["batch", "--ticks", "1", "--out", "out/{dir}/{name}.{ext}.gif"];
const runBatch = (space, input) =>
  Object.fromEntries(space.summaries([...BATCH, input]).map((job) => [job.input, job.status]));

test("whatever in a folder may be a pattern is run or reported", () => {
  const patterns = ["licensed.rle", "readme-gun.rle", "README-ship", "two\nlines.rle", "bare"];
  const space = workspace({
    ...patternsAt(...patterns.map((name) => `in/${name}`), "in/.hidden.rle", "in/.git/a.rle"),
    "in/pairs.json": "[[1, 1], [1, 2], [1, 3]]",
    "in/package.json": '{ "name": "patterns" }',
    "in/README.md": "Patterns",
    "in/LICENSE-MIT": "Permission is hereby granted, free of charge, to any person.",
  });
  space.link("in/dangling.rle", "gone.rle");
  space.link("in/loop", ".");
  expect(runBatch(space, "in")).toEqual({
    ...Object.fromEntries([...patterns, "pairs.json"].map((name) => [`in/${name}`, "written"])),
    "in/dangling.rle": "failed",
  });
  const { status, stderr } = space.life([...BATCH, "in"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/in\/dangling.rle: this link leads to no file/);
  expect(stderr).toMatch(/left out, as hidden or not patterns: .*\.hidden\.rle/);
});

test("a folder that cannot be read fails, and the rest go on", () => {
  const space = workspace(patternsAt("in/a.rle", "in/shut/b.rle"));
  chmodSync(space.path("in/shut"), 0);
  // Permissions do not bind root, so for root the refusal is simulated.
  space.write(
    "refuse.cjs",
    `const fs = require("fs");
    for (const [name, real] of Object.entries(process.getuid() === 0 ? fs : {})) {
      if (!/^(read|open)dirSync$/.test(name)) continue;
      fs[name] = (path, ...rest) => {
        if (!/shut$/.test(path)) return real(path, ...rest);
        throw Object.assign(new Error("EACCES"), { code: "EACCES", errno: -13, syscall: name });
      };
    }`,
  );
  const results = ["in", "'in/**/*.rle'"].map((input) =>
    space.shell(`NODE_OPTIONS="--require ./refuse.cjs" life batch ${input} --ticks 1`),
  );
  chmodSync(space.path("in/shut"), 0o755);
  for (const result of results) {
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/in\/shut: cannot read it: permission.*2 jobs.*1 failed\n$/s),
    });
  }
});

test.each([
  ["dl (1)/*.rle", ["dl (1)/p.rle"]],
  ["dl [2]/*.rle", ["dl [2]/p.rle"]],
  ["dl \\[2\\]/*.rle", ["dl [2]/p.rle"]],
  ["*/p (1).rle", ["a/p (1).rle"]],
  ["dl (?)/p.rle", ["dl (1)/p.rle"]],
  ["{a/x,b/y}/*.rle", ["a/x/p.rle", "b/y/p.rle"]],
  ["{a,gone}/x/p.rle", ["a/x/p.rle"]],
  ["(a|b)/*/p.rle", ["a/x/p.rle", "a/y/p.rle", "b/y/p.rle"]],
  ["*/y/p.rle", ["a/y/p.rle", "b/y/p.rle"]],
  ["a/*/./p.rle", ["a/x/p.rle", "a/y/p.rle"]],
  ["b/**/", ["b/y/p.rle"]],
  ["[b-c]/**/*.rle", ["b/y/p.rle"]],
])("the glob %s finds %j", (glob, paths) => {
  const folders = ["dl (1)", "dl [2]", "a/x", "a/y", "b/y"];
  const space = workspace(patternsAt(...folders.map((folder) => `${folder}/p.rle`), "a/p (1).rle"));
  expect(Object.keys(runBatch(space, glob))).toEqual(paths);
});
