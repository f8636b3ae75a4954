// A run that is saved as RLE or macrocell, and then reopened, must match an uninterrupted run.
import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadPattern, render } from "../../dist/lib/index.js";
import { fixture, workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import { atOrigin, fromTidy, listed } from "../support/oracle.js";
import { SAVED_RULES, SAVED_WORLDS, seedFile, writeRuleFiles } from "../support/saved.js";

const TICKS_AFTER_SAVING = 12;

/** Turns the flags that the warnings suggest into options for the library. */
function parseSuggestedOptions(warnings) {
  const flags = warnings.flatMap((each) => /to go on from it, give (.*)/.exec(each)?.[1] ?? []);
  return Object.fromEntries(
    flags.flatMap((each) => [...each.matchAll(/--(\w+) (\S+)/g)]).map((found) => found.slice(1)),
  );
}

test.each(SAVED_RULES)("a run under %s resumes from its file, on any topology", async (name) => {
  const space = workspace();
  writeRuleFiles(space);
  const rule = name.endsWith(".rule") ? space.path(name) : name.replace(" with marks", "");
  const shade = name.endsWith("marks") ? "marks" : undefined;
  let casesCompared = 0;

  for (const { suffix = "", ...board } of SAVED_WORLDS) {
    const cases = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 9 }), fc.constantFrom("rle", "mc"));
    for (const [seed, tick, format] of fc.sample(cases, 2)) {
      space.write("seed.rle", seedFile(seed));
      const options = { ...board, rule: rule + suffix, shade };
      const uninterrupted = await allTicks(space.path("seed.rle"), {
        ...options,
        ticks: tick + TICKS_AFTER_SAVING,
      }).catch((error) => {
        expect(error.message).toMatch(
          /fill the open plane|Larger than Life lacks|the grid is (4x|11x4)/,
        );
      });
      if (!uninterrupted) continue;

      const warnings = [];
      const onWarning = (warning) => warnings.push(warning);
      const saved = space.path(`saved.${format}`);
      const bytes = await render(
        space.path("seed.rle"),
        { ...options, ticks: tick, format },
        { onWarning },
      );
      writeFileSync(saved, bytes);
      const suggested = parseSuggestedOptions(warnings);
      const isPlane =
        !suggested.grid && !suggested.rule && !(await loadPattern(saved)).rule.includes(":");
      const reopened = await allTicks(saved, {
        ...(isPlane && { grid: "none" }),
        ...suggested,
        shade,
        ticks: TICKS_AFTER_SAVING + 1,
      });

      // In an unbounded world, the file need not record where its cells were.
      const keepsPosition = suffix
        ? !/\b0|[TP]0/.test(suffix)
        : typeof board.grid === "string" && /x/.test(board.grid);
      const cellsOf = ({ cells }) =>
        listed(keepsPosition ? fromTidy(cells) : atOrigin(fromTidy(cells)));
      const description = JSON.stringify({ options, seed, tick, format, warnings });
      expect(reopened.map(cellsOf), description).toEqual(
        uninterrupted.slice(tick - 1).map(cellsOf),
      );
      casesCompared++;
    }
  }
  expect(casesCompared).toBeGreaterThan(8);
});

test.each([
  ["glider --rule B0123478/S01234678 -g 12 --edges wrap -t 2", "rle", /true ones/],
  ["random --rule R10,C0,M1,S100..200,B90..170,NM -g 12 --edges wrap -t 1", "rle", /twice/],
  ["glider --rule B03/S23 -g none -t 1", "rle", /Golly's negative, on the plane/],
  ["r-pentomino -g 9x7 -t 20", "mc", /dead edges/],
  ["in/two.rle -g 9 --edges wrap -t 3", "rle", /--rule in\/Two\.rule/],
])("the warning for %s names flags that reopen it", (line, format, reason) => {
  const space = workspace();
  space.shell(`cp -r "${fixture("reported/two-states")}" in`);
  const { stderr } = space.ok(`run ${line} --out saved.${format}`);
  expect(stderr).toMatch(reason);
  const runToCells = (words) =>
    space.ok(`run ${words} --format csv --out -`).text.replace(/^\d+,/gm, "");
  const tick = Number(/\d+$/.exec(line)[0]);
  const flags = /to go on from it, give (.*)/.exec(stderr)[1];
  expect(runToCells(`saved.${format} ${flags} -t 5`)).toBe(
    runToCells(`${line.replace(/\d+$/, 5)} --from ${tick}`),
  );
});

test.each([
  "glider -t 9",
  "glider -t 9 -g 12 --edges wrap",
  "glider -t 9 -g fit --edges dead",
  "glider -t 9 -g none --rule WireWorld",
  "two.rle -t 3",
])("saving %s loses nothing, and so gets no warning", (line) => {
  const space = workspace();
  space.shell(`cp "${fixture("reported/two-states")}"/* .`);
  for (const format of ["rle", "mc"])
    expect(space.ok(`run ${line} --out saved.${format}`).stderr).not.toMatch(/warning/);
});

test("a saved file opens in Golly, or a warning says that it will not", () => {
  const space = workspace();
  const saved = (line, format) =>
    space.ok(`run ${line} --grid none -t 2 --format ${format} --out -`);
  expect(saved("glider --rule W30 --shade marks", "rle").text).toMatch(/rule = MAP.{86}History\n/);
  const { text } = saved(fixture("reported/embedded.rle"), "mc");
  expect(text).toMatch(/^#C @RULE Emb\n[^]*^1 [01] [01] [01] [01]$/m);
  expect(text).not.toMatch(/^[.*$]/m);
  for (const rule of ["Bosco", "B03/S23"])
    expect(saved(`glider --rule ${rule}`, "mc").stderr).toMatch(/Golly opens no macrocell/);
});
