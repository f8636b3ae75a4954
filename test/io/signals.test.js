// Tests that a signal ends the work. How soon it does is measured in test/bench.
import { open } from "node:fs/promises";
import { expect, test } from "vitest";
import { loadSource } from "../../src/app/load-source.ts";
import { readSettings } from "../../src/app/options/settings.ts";
import { planListing } from "../../src/app/pipeline.ts";
import { NeedsWorkerThread } from "../../src/core/scheduler.ts";
import { findSource } from "../../src/io/sources.ts";
import { workspace } from "../support/command.js";
import { newContext } from "../support/context.js";
import { hasTerminal, inTerminal, LIFE } from "../support/terminal.js";

const ENDLESS = "random --grid 600 --edges wrap --ticks 99999";
const ENDLESS_AND_HEAVY = "random --grid 2100 --edges wrap --ticks 99999";

test.each([
  ["SIGINT", 130],
  ["SIGQUIT", 131],
  ["SIGTERM", 143],
])("%s in mid-write leaves the old output and no temporary file", async (signal, code) => {
  for (const line of [
    `run ${ENDLESS} --out out/a.gif`,
    `run ${ENDLESS_AND_HEAVY} --out out/a.gif`,
    `run ${ENDLESS} --out out/`,
    `batch ${ENDLESS} --out out/a.gif`,
  ]) {
    const space = workspace({ "out/a.gif": "old", "out/frame-0001.png": "old" });
    const { child, ended } = space.start(line);
    await space.untilWriting("out");
    child.kill(signal);
    expect(await ended).toBe(code);
    expect(space.list("out").map((name) => space.text(`out/${name}`))).toEqual(["old", "old"]);
  }
});

test("SIGKILL leaves the old output whole", async () => {
  const space = workspace({ "a.gif": "old" });
  const { child, ended } = space.start(`run ${ENDLESS} --out a.gif`);
  await space.untilWriting();
  child.kill("SIGKILL");
  expect([await ended, space.text("a.gif")]).toEqual(["SIGKILL", "old"]);
});

// The warning about --size comes when the layout is known, just before the one frame is drawn.
test.each(["png", "sheet"])("a signal during a %s's last frame keeps the old file", async (as) => {
  const space = workspace({ "a.png": "old" });
  const { child, ended, untilItSays } = space.start(
    `run random --grid 2000 --cell 7 --size 100 --ticks 1 --format ${as} --out a.png`,
  );
  await untilItSays("larger than --size");
  child.kill("SIGTERM");
  expect([await ended, space.list(), space.text("a.png")]).toEqual([143, ["a.png"], "old"]);
});

test("a signal ends the wait for a named pipe's reader", async () => {
  const space = workspace({ "none.rle": "x = 0, y = 0\n!" });
  space.shell("mkfifo pipe.gif");
  const { child, ended, untilItSays } = space.start("run none.rle --out pipe.gif");
  await untilItSays("no live cells");
  child.kill("SIGTERM");
  expect(await ended).toBe(143);
});

test.each([
  ["a reader that takes no more", `run ${ENDLESS} --out pipe`, "r"],
  ["a worker's reader that takes no more", `batch ${ENDLESS} --out pipe`, "r"],
  ["a writer that gives nothing", "run pipe", "w"],
])("a signal ends the wait for %s", async (_, line, mode) => {
  const space = workspace();
  space.shell("mkfifo pipe");
  const { child, ended } = space.start(line);
  const pipe = await open(space.path("pipe"), mode);
  if (mode === "r") await pipe.read();
  child.kill("SIGTERM");
  expect(await ended).toBe(143);
  await pipe.close();
});

test.skipIf(!hasTerminal)("Ctrl-C on a terminal stops a shell's loop too", async () => {
  const space = workspace();
  const terminal = inTerminal(
    `for i in 1 2; do ${LIFE} run ${ENDLESS} --out ${space.path("a.gif")}; echo WENT ON; exit; done`,
  );
  await space.untilWriting();
  terminal.press("\x03");
  expect((await terminal.ended).screen).not.toContain("WENT ON");
  expect(space.list()).toEqual([]);
});

test("heavy work, which moves to a worker, keeps its pipes and says each warning once", () => {
  const space = workspace();
  const heavy = "--grid 2100 --ticks 2 --label {x}";
  space.ok(`run glider ${heavy} --out a.gif`);
  const piped = space.ok(`run - ${heavy} --out -`, "bo$2bo$3o!");
  expect(piped.stdout.equals(space.read("a.gif"))).toBe(true);
  expect(piped.stderr.match(/not a slot/g)).toHaveLength(1);
  expect(
    space.shell(`set -o pipefail; life run ${ENDLESS_AND_HEAVY} --out - | head -c 6`),
  ).toMatchObject({ status: 0, text: "GIF89a", stderr: "" });
});

test.each([
  ["a large rule table on a board", 600, 300, true],
  ["a rule table that is long to read", 60_000, 4, true],
  ["a small rule table", 12, 80, false],
])("whether %s leaves the main thread free to hear a signal", async (_, count, grid, isHeavy) => {
  const transitions = "1,2,3,4,5,6,7,8,9,1\n".repeat(count);
  const space = workspace({
    "Big.rule": `@RULE Big\n@TABLE\nn_states:10\nneighborhood:Moore\nsymmetries:rotate8reflect\n${transitions}`,
  });
  const settings = readSettings({ rule: space.path("Big.rule"), grid, ticks: 1 });
  const context = newContext({ refusesHeavy: true });
  const failure = await loadSource(findSource("random"), settings, context)
    .then((pattern) => planListing(pattern, settings, context))
    .catch((error) => error);
  expect(failure instanceof NeedsWorkerThread).toBe(isHeavy);
});
