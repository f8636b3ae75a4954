// Compares our results with Golly's on folders of public patterns, when those folders are present.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { CORPUS, LATER_GOLLY, rowsIn, rowsThat } from "../support/corpus.js";
import { allTicks } from "../support/library.js";

const REFUSAL = /MCell rule tables|rule table whose file was not found|von Neumann|triangular/;

function measureExtent(values) {
  return (
    values.length &&
    values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b)) + 1
  );
}

describe.skipIf(!existsSync(CORPUS))("the corpus of public files", () => {
  test("matches bgolly at generations 0 and 30", async () => {
    expect(rowsThat("run").length).toBeGreaterThan(0);
    for (const row of rowsThat("run")) {
      const [start, { cells }] = await allTicks(join(CORPUS, row.file), {
        grid: "fit",
        ticks: 31,
        every: 30,
      });
      const found = [
        start.cells.length,
        cells.length,
        measureExtent(cells.map(({ c }) => c)),
        measureExtent(cells.map(({ r }) => r)),
      ];
      expect(found, row.file).toEqual(
        [row.population_0, row.population_30, row.width_30, row.height_30].map(Number),
      );
    }
  });

  test("goes through a batch, each file written or refused by name", () => {
    const { text } = workspace().life([
      "batch",
      CORPUS,
      "--ticks",
      "3",
      "--json",
      "--out",
      "{dir}/{name}.{ext}.gif",
    ]);
    const jobs = new Map(
      text
        .trim()
        .split("\n")
        .map((line) => [JSON.parse(line).input, JSON.parse(line)]),
    );
    for (const { file } of rowsThat("run"))
      expect(jobs.get(join(CORPUS, file)).status, file).toBe("written");
    for (const { file } of rowsThat("unsupported")) {
      const { status, error } = jobs.get(join(CORPUS, file));
      expect(error ?? status, file).toMatch(error ? REFUSAL : "written");
    }
  });
});

test.skipIf(!existsSync(LATER_GOLLY))("Golly 5's notations match its populations", async () => {
  const rows = rowsIn(LATER_GOLLY);
  expect(rows.length).toBeGreaterThan(0);
  for (const { file, population_0, population_30 } of rows) {
    // Golly counts LifeHistory's marks too.
    const shade = file.includes("History") ? "marks" : undefined;
    const options = { grid: "fit", ticks: 31, every: 30, shade };
    const ticks = await allTicks(join(LATER_GOLLY, file), options);
    expect(
      ticks.map(({ cells }) => String(cells.length)),
      file,
    ).toEqual([population_0, population_30]);
  }
});
