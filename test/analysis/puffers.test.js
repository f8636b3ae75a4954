import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyse, loadPattern, parsePattern } from "../../dist/lib/index.js";
import { findFate } from "../../src/analysis/fate.ts";
import { periodsUntilSeparated, predictCells } from "../../src/analysis/puffers/forecast.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { workspace } from "../support/command.js";
import { newContext, readPattern } from "../support/context.js";
import { allTicks } from "../support/library.js";
import { after, CONWAY, fromTidy, listed, shifted, toCsv } from "../support/oracle.js";
import { SWITCH_ENGINE } from "../support/patterns.js";
import { SHOWCASE } from "../support/showcase.js";
import { cellsOf } from "../support/worlds.js";

const loadCells = async (pattern) =>
  fromTidy((await allTicks(pattern, { ticks: 1, grid: "none" }))[0].cells);
const combine = (...worlds) => parsePattern(toCsv(new Map(worlds.flatMap((cells) => [...cells]))));

test.each([
  ["blinker-puffer", "puffer", 8, [0, 4]],
  ["space-rake", "rake", 20, [0, 10]],
])("life info %s: %s", (name, kind, period, displacement) => {
  const space = workspace();
  expect(JSON.parse(space.ok(`info ${name} --json`).text)).toMatchObject({
    kind,
    period,
    displacement,
    settlesAt: 0,
  });
  expect(space.ok(`info ${name}`).text).toMatch(
    `${kind}, period ${period}\nspeed       c/2 orthogonal`,
  );
});

test("a seed that becomes a switch engine is a puffer from later on", async () => {
  const info = await analyse(await parsePattern(SWITCH_ENGINE));
  expect(info).toMatchObject({ kind: "puffer", period: 288, settlesAt: 288 });
  expect(info.displacement.map(Math.abs)).toEqual([24, 24]);
});

test("a puffer and a rake that fly combine are a puffer, with the period of both", async () => {
  const both = await combine(
    await loadCells("space-rake"),
    shifted(await loadCells("blinker-puffer"), 0, 60),
  );
  expect(await analyse(both)).toMatchObject({ kind: "puffer", period: 40, displacement: [0, 20] });
});

test("a puffer is not proven while something lies in its way", async () => {
  const puffer = await loadCells("blinker-puffer");
  const withBlockAt = async (x, y) =>
    analyse(await combine(puffer, shifted(await loadCells("block"), x, y)), { limit: 3000 });
  expect((await withBlockAt(5000, -8)).kind).toBe("unknown");
  expect((await withBlockAt(-5000, -8)).kind).toBe("puffer");
});

test("two puffers that fly apart have no one speed", async () => {
  const [{ cells }] = await allTicks("blinker-puffer", { ticks: 1, grid: "none", rotate: 180 });
  const pair = await combine(await loadCells("blinker-puffer"), shifted(fromTidy(cells), -40, 50));
  expect((await analyse(pair, { limit: 2000 })).kind).toBe("unknown");
});

const STAR_WARS = { birth: [2], survival: [3, 4, 5], states: 4 };
const BRAIN = { birth: [2], survival: [], states: 3 };

test.each([
  ["blinker-puffer", {}, "B3/S23", CONWAY, false],
  ["random", { rule: "/2/3", seed: 22, grid: 5 }, "/2/3", BRAIN, true],
  ["random", { rule: "345/2/4", seed: 79, grid: 6 }, "345/2/4", STAR_WARS, false],
  ["random", { rule: "345/2/4", seed: 115, grid: 7 }, "345/2/4", STAR_WARS, true],
])(
  "the forecast for %s %j is the oracle's, past where it was checked",
  async (name, options, rule, oracleRule, isRake) => {
    const start = await loadCells(await loadPattern(name, { ...options, density: 0.45 }));
    const { scheduler } = newContext();
    const pattern = await readPattern(toCsv(start), { name, rule });
    const fate = await findFate(
      { rule: pattern.rule, topology: PLANE },
      pattern.cells,
      4000,
      scheduler,
    );
    expect(fate).toMatchObject({ kind: "puffer", puffer: { isRake } });

    const { forecast } = fate.puffer;
    const periods = periodsUntilSeparated(forecast) + 12;
    const expected = after(
      forecast.generation + periods * forecast.period,
      cellsOf(pattern.cells),
      oracleRule,
    );
    expect(listed(cellsOf(predictCells(forecast, periods)))).toEqual(listed(expected));
  },
);

describe.skipIf(!existsSync(SHOWCASE))("the showcase", () => {
  test.each([
    ["backrake1", "rake", 8, [4, 0]],
    ["blocklayingswitchengine", "puffer", 288, [24, -24]],
    ["puffer1", "puffer", 128, [64, 0]],
    ["puffer2", "puffer", 140, [70, 0]],
    ["wickstretcher1", "puffer", 4, [0, 1]],
    ["3enginecordershipgun", "gun", 690, null],
  ])("%s is a %s of period %i, and its loop repeats", async (name, kind, period, displacement) => {
    const pattern = await loadPattern(join(SHOWCASE, `${name}.rle`));
    expect(await analyse(pattern)).toMatchObject({ kind, period, displacement });
    const [first] = await allTicks(pattern, { seamless: true, every: period });
    const [later] = await allTicks(pattern, {
      seamless: true,
      every: period,
      from: first.tick + period,
    });
    expect(later.tick).toBe(first.tick + period);
    expect(first.cells.length).toBeGreaterThan(40);
    expect(later.cells).toEqual(first.cells);
  });
});
