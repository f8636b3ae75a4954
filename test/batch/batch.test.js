import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { JobPool } from "../../src/jobs/threads/pool.ts";
import { workspace } from "../support/command.js";

const FILES = {
  "in/a.rle": "3o!",
  "in/b.cells": "OO\nOO",
  "in/deep/c.rle": "bo$2bo$3o!",
  "in/README.md": "Patterns",
};
const parseSummaries = ({ text }) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("files, folders and globs are rendered through the template", () => {
  const space = workspace(FILES);
  const listOutputs = (line) =>
    parseSummaries(space.ok(`batch ${line} --json --ticks 2`)).map(({ output }) => output);
  expect(listOutputs("in --theme mono --out o/{dir}/{name}-{ext}-{theme}.gif")).toEqual([
    "o/a-rle-mono.gif",
    "o/b-cells-mono.gif",
    "o/deep/c-rle-mono.gif",
  ]);
  expect(listOutputs("in/**/*.rle in/a.rle")).toEqual(["a.gif", "c.gif"]);
  expect(listOutputs("glider --out {name}/")).toEqual(["glider/"]);
  expect(space.list("glider")).toEqual(["frame-0001.png", "frame-0002.png"]);
});

test("a broken file is reported and the rest go on", () => {
  const space = workspace({ ...FILES, "in/ab.rle": "x = 1, y = 1\n?!" });
  const result = space.life("batch in gone.rle --json --out o/{name}.gif");
  expect(parseSummaries(result).map(({ status }) => status)).toEqual([
    "failed",
    "written",
    "failed",
    "written",
    "written",
  ]);
  expect(result).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/life: in\/ab.rle:2:1: .*3 written, 2 failed\n$/s),
  });
  expect(space.list("o")).toEqual(["a.gif", "b.gif", "c.gif"]);
});

test("a shared output is refused before anything is written", () => {
  const space = workspace({ ...FILES, "in/deep/b.rle": "3o!" });
  expect(space.life("batch in --out o/{name}.gif")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/b.cells and .*b.rle.*\n.*\{ext\} or \{dir\}/),
  });
  expect(space.life("batch in --out o/{nme}.gif").stderr).toMatch(/Did you mean \{name\}/);
  expect(space.list()).toEqual(["in"]);
});

test("any number of jobs gives the bytes that run gives", () => {
  const space = workspace(FILES);
  for (const jobs of [1, 3]) space.ok(`batch in --jobs ${jobs} --out ${jobs}/{name}.gif`);
  for (const name of space.list("1"))
    expect(space.read(`1/${name}`).equals(space.read(`3/${name}`))).toBe(true);
  expect(space.ok("run in/deep/c.rle --out -").stdout.equals(space.read("3/c.gif"))).toBe(true);
});

test("shards are even, cover everything once, and ignore the order of the inputs", () => {
  const names = ["a", "b", "c", "d", "e", "f", "g"].map((name) => `${name}.rle`);
  const space = workspace(Object.fromEntries(names.map((name) => [name, "3o!"])));
  const shard = (index, inputs) =>
    parseSummaries(
      space.ok(["batch", ...inputs, "--json", "--ticks", "1", "--shard", `${index}/3`]),
    ).map(({ input }) => input);
  const shards = [shard(1, names), shard(2, names.toReversed()), shard(3, ["*.rle"])];
  expect(shards.map(({ length }) => length)).toEqual([3, 2, 2]);
  expect(shards.flat().sort((a, b) => a.localeCompare(b))).toEqual(names);
  expect(space.life("batch a.rle --shard 0/3").status).toBe(2);
});

test("--check lists what is missing or stale and exits 3", () => {
  const space = workspace(FILES);
  space.ok("batch in/a.rle in/b.cells");
  space.write("b.gif", "stale");
  const { status, stderr } = space.life("batch in --check --quiet");
  expect([status, stderr.match(/\w\.gif/g)]).toEqual([3, ["b.gif", "c.gif"]]);
  expect([space.list(), space.text("b.gif")]).toEqual([["a.gif", "b.gif", "in"], "stale"]);
});

test("a worker that dies fails only its job, and its temporary file is removed", async () => {
  const space = workspace({
    "worker.cjs": `
      const { parentPort } = require("node:worker_threads");
      parentPort.on("message", ({ input: { source, target } }) => {
        if (source.input === "fine") return parentPort.postMessage({ result: { summary: { status: "written" } } });
        parentPort.postMessage({ cleanupItem: target.path });
        require("node:fs").writeFileSync(target.path, "half");
        if (source.input === "exits") process.exit(9);
        throw new Error("broken");
      });`,
  });
  const jobs = ["fine", "exits", "fine", "throws", "fine"].map((input) => ({
    source: { input },
    settings: {},
    target: { path: space.path(`${input}.tmp`) },
  }));
  const pool = new JobPool(1, space.path("worker.cjs"));
  const outcomes = [];
  for await (const [, { status, error }] of pool.run(jobs))
    outcomes.push(error?.split("\n")[0] ?? status);
  await pool.close();
  expect(outcomes).toEqual([
    "written",
    "exits: the worker died: it exited with code 9",
    "written",
    "throws: the worker died: broken",
    "written",
  ]);
  expect(space.temporaries()).toEqual([]);
});

test("outputs clash through a linked folder, and when one is in another's sequence", () => {
  const space = workspace({
    "real/p1.rle": "3o!",
    "other/p1.rle": "3o!",
    "p15.rle": "3o!",
    "out/real/keep": "",
  });
  symlinkSync("real", space.path("out/other"));
  for (const line of [
    "real other --out out/{dir}/{name}.gif",
    "real p15.rle --out out/{name}%03d.png",
  ]) {
    expect(space.life(`batch ${line}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/would both be written/),
    });
  }
  space.ok("batch real p15.rle --ticks 1 --out out/{name}-%03d.png");
});

test("a report that nobody reads changes neither the work nor the exit code", () => {
  const space = workspace(FILES);
  const { text } = space.shell('life batch in gone.rle --json | true; echo "${PIPESTATUS[0]}"');
  expect([text, space.list()]).toEqual(["1\n", ["a.gif", "b.gif", "c.gif", "in"]]);
});
