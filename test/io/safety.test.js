import * as fs from "node:fs";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { decodeGif } from "../support/pictures.js";

const ENDLESS = "random --grid 600 --edges wrap --ticks 99999";

test("a write that fails half-way leaves the old output", () => {
  const space = workspace({ "a.gif": "old" });
  const result = space.shell("trap '' XFSZ; ulimit -f 20; life run stairs --out a.gif");
  expect(result).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^life: a.gif: cannot write it/),
  });
  expect([space.list(), space.text("a.gif")]).toEqual([["a.gif"], "old"]);
});

test("missing folders are made, and one that cannot be is named", () => {
  const space = workspace({ file: "" });
  space.ok("run block --out a/b/c.gif");
  expect(space.list("a/b")).toEqual(["c.gif"]);
  for (const out of ["file/b/c.gif", "file/b/"]) {
    expect(space.life(`run block --out ${out}`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cannot make the folder file\/b.*\n.+\n$/),
    });
  }
});

test("a closed pipe ends the run in silence", () => {
  const result = workspace().shell(`set -o pipefail; life run ${ENDLESS} --out - | head -c 6`);
  expect(result).toMatchObject({ status: 0, text: "GIF89a", stderr: "" });
});

test("two runs to one output leave one of them whole", async () => {
  const space = workspace();
  const lines = [1, 2].map((seed) => `run random --seed ${seed} --grid 200 --ticks 200`);
  expect(await Promise.all(lines.map((line) => space.start(`${line} --out a.gif`).ended))).toEqual([
    0, 0,
  ]);
  expect(lines.some((line) => space.ok(`${line} --out -`).stdout.equals(space.read("a.gif")))).toBe(
    true,
  );
  expect(space.list()).toEqual(["a.gif"]);
});

test("a symbolic link is written through, and its file keeps its mode", () => {
  const space = workspace({ "real/old.gif": "old" });
  fs.chmodSync(space.path("real/old.gif"), 0o640);
  for (const name of ["old.gif", "new.gif"]) {
    fs.symlinkSync(`real/${name}`, space.path(name));
    space.ok(`run block --ticks 2 --out ${name}`);
    expect(fs.lstatSync(space.path(name)).isSymbolicLink()).toBe(true);
    expect(decodeGif(space.read(`real/${name}`)).frames).toHaveLength(2);
  }
  expect(fs.statSync(space.path("real/old.gif")).mode & 0o777).toBe(0o640);
});

test("a device or a named pipe is written through, not replaced", () => {
  const space = workspace();
  const { stdout } = space.shell(
    "mkfifo pipe.gif; cat pipe.gif & life run block --ticks 2 --out pipe.gif; wait",
  );
  expect(decodeGif(stdout).frames).toHaveLength(2);
  expect(fs.statSync(space.path("pipe.gif")).isFIFO()).toBe(true);
  space.ok("run block --out /dev/null");
  expect(fs.statSync("/dev/null").isCharacterDevice()).toBe(true);
});

test("a shorter sequence removes the longer one's frames and nothing else", () => {
  const others = ["f-000.png", "f-0009.png", "f-009.png.bak", "f-9.png", "g-009.png", "notes.txt"];
  const space = workspace(Object.fromEntries(others.map((name) => [`d/${name}`, "mine"])));
  space.ok("run glider --ticks 12 --out d/f-%03d.png");
  expect(space.life("run glider --ticks 2 --out d/f-%03d.png --check").status).toBe(3);
  space.ok("run glider --ticks 2 --out d/f-%03d.png");
  expect(space.list("d")).toEqual([...others, "f-001.png", "f-002.png"].sort());
});

test("names with spaces, accents, % and braces are only names", () => {
  const names = ["a b", "café", "100%d", "{ext}", "$&"];
  const space = workspace(Object.fromEntries(names.map((name) => [`in/${name}.rle`, "3o!"])));
  space.ok("batch in --ticks 1 --out out/{name}.png");
  for (const name of names) space.ok(["run", `in/${name}.rle`, "--ticks", "1"]);
  space.ok(["run", "block", "--ticks", "1", "--out", "50% {x}/é %d%%.png"]);
  expect(space.list("out")).toEqual(names.map((name) => `${name}.png`).sort());
  expect(space.list()).toEqual(
    [...names.map((name) => `${name}.gif`), "50% {x}", "in", "out"].sort(),
  );
  expect(space.list("50% {x}")).toEqual(["é 1%.png"]);
});

test.each(["a.gif", "a.png", "a.csv", "a/"])(
  "--check on %s writes nothing, and an unchanged output is untouched",
  (out) => {
    const space = workspace();
    const statusOf = (options) => {
      const { status, text } = space.life(
        `run glider --ticks 3 --json --out ${out} ${options}`.trim(),
      );
      return `${JSON.parse(text).status} ${status}`;
    };
    expect([statusOf("--check"), space.list()]).toEqual(["stale 3", []]);
    expect(statusOf("")).toBe("written 0");
    const file = space.path(out === "a/" ? "a/frame-0001.png" : out);
    fs.utimesSync(file, 1000, 1000);
    expect([statusOf(""), statusOf("--check"), statusOf("--check --flip vertical")]).toEqual([
      "unchanged 0",
      "unchanged 0",
      "stale 3",
    ]);
    expect([fs.statSync(file).mtimeMs, space.temporaries()]).toEqual([1_000_000, []]);
  },
);

test("an output with extra bytes is stale, and a PNG is compared by its pixels", () => {
  const space = workspace();
  for (const out of ["a.gif", "a.png"]) space.ok(`run block --out ${out}`);
  fs.appendFileSync(space.path("a.gif"), "x");
  space.write("a.png", PNG.sync.write(PNG.sync.read(space.read("a.png"))));
  expect(
    ["a.gif", "a.png"].map((out) => space.life(`run block --check --out ${out}`).status),
  ).toEqual([3, 0]);
});

test("--max-bytes fails, keeps the old file and says what would shrink it", () => {
  const space = workspace({ "a.gif": "old" });
  expect(space.life("run stairs --max-bytes 10KB --out a.gif")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--max-bytes.*\n.*--every/),
  });
  expect(space.life("run stairs --max-bytes 10KB --out -")).toMatchObject({ status: 1, text: "" });
  expect([space.list(), space.text("a.gif")]).toEqual([["a.gif"], "old"]);
  space.ok("run stairs --max-bytes 0.05MB --out a.gif");
});
