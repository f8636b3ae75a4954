import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { LzwCompressor } from "../../src/encode/gif/compressor.ts";
import { FrameWriter } from "../../src/encode/gif/frame-writer.ts";
import { ThreadPool } from "../../src/io/thread-pool.ts";
import { inProject, workspace } from "../support/command.js";

const SCRIPT = inProject("dist/cli/frame-worker.cjs");

/** Makes one row of 5,000 pixels of noise, in which each pixel is a run. */
function makeFrame(seed) {
  const runs = Array.from({ length: 5000 }, (_, at) => (((at * at * seed) >> 3) & 3) | (1 << 9));
  const stripes = new Uint8Array(Int32Array.of(4 * runs.length, 1, ...runs).buffer);
  const box = { x: 0, y: 0, width: runs.length, height: 1 };
  return { box, stripes, centiseconds: seed, disposal: 1, transparent: 0, minCodeSize: 2 };
}

test.each([
  "random --grid 400 --cell 2 --ticks 300",
  "random --grid 300 --edges open --camera zoom-out --ticks 120 --size 480x270 --theme dark",
  "random --grid 300 --cell 2 --ticks 150 --format webp",
  "random --grid 300 --auto --max-bytes 700KB --format webp",
])("the bytes of %s do not depend on the threads", (line) => {
  const space = workspace();
  const [one, three] = [1, 3].map((jobs) => space.ok(`run ${line} --jobs ${jobs} --out -`).stdout);
  expect(one.length).toBeGreaterThan(3e5);
  expect(one.equals(three)).toBe(true);
});

test("GIFs that one thread makes at once, or in turn, are those that each makes alone", async () => {
  const films = [
    { grid: 90, cell: 3, ticks: 20 },
    { grid: 21, cell: 7, ticks: 30 },
    { grid: 50, cell: 2, ticks: 25 },
  ];
  const space = workspace();
  const alone = films.map(
    ({ grid, cell, ticks }) =>
      space.ok(`run random --grid ${grid} --cell ${cell} --ticks ${ticks} --out -`).stdout,
  );
  for (let round = 0; round < 3; round++) {
    const together = await Promise.all(films.map((film) => render("random", film)));
    expect(together.map((bytes, at) => alone[at].equals(bytes))).toEqual([true, true, true]);
  }
});

test("a worker compresses a frame as the main thread does", async () => {
  const pool = new ThreadPool(SCRIPT, 1);
  const { stripes } = makeFrame(7);
  const options = { pixels: 5000, minCodeSize: 2 };
  expect(pool.offer(stripes, { gif: options }, 8000)).toBeUndefined();
  pool.addWorker();
  pool.addWorker();
  let task;
  await expect
    .poll(() => (task = pool.offer(stripes, { gif: options }, 8000)), { timeout: 60_000 })
    .toBeDefined();
  expect([pool.size, ...(await task.result())]).toEqual([
    1,
    ...new LzwCompressor().compress(stripes, options),
  ]);
  pool.close();
});

test("frames come out in order, whichever go to a worker and however late they are done", async () => {
  const frames = Array.from({ length: 40 }, (_, at) => makeFrame(at + 1));
  async function writeWith(pool) {
    let [drawn, queued] = [0, 0];
    async function* draw() {
      for (const frame of frames) yield (drawn++, frame);
    }
    const onQueued = (count) => (queued = count);
    const context = { threads: 2, system: { createWorkerPool: () => pool }, onQueued };
    const written = [];
    for await (const bytes of new FrameWriter().writeAll(draw(), frames.length, context))
      written.push({ bytes: bytes.slice(), framesWritten: drawn - queued });
    return written;
  }
  let offers = 0;
  const slowPool = {
    size: 1,
    addWorker() {},
    close() {},
    offer(stripes, { gif }) {
      if (offers++ % 3 === 1) return undefined;
      const imageData = new LzwCompressor().compress(stripes, gif).slice();
      const doneAt = offers + ((offers * 5) % 11);
      return { isDone: () => offers >= doneAt, result: async () => imageData };
    },
  };
  expect(await writeWith(slowPool)).toEqual(await writeWith(undefined));
  expect(offers).toBe(frames.length);
});

test("a run goes on alone if its thread cannot start", () => {
  const space = workspace();
  const line = "run random --grid 400 --cell 2 --ticks 300 --out";
  space.write(
    "broken.cjs",
    `const threads = require("node:worker_threads"), { Worker } = threads;
    threads.Worker = function (_, options) {
      require("node:fs").writeFileSync("asked", "");
      return new Worker("./missing.cjs", options);
    };`,
  );
  const { status } = space.shell(
    `NODE_OPTIONS="--require ./broken.cjs" life ${line} a.gif --jobs 2`,
  );
  expect([status, space.list()]).toEqual([0, ["a.gif", "asked", "broken.cjs"]]);
  expect(space.read("a.gif").equals(space.ok(`${line} - --jobs 1`).stdout)).toBe(true);
});
