import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { CORPUS, rowsThat } from "../support/corpus.js";
import { allTicks } from "../support/library.js";

const REFUSAL = /MCell|rule table|Larger than Life|MAP rule|hexagonal/;

function span(values) {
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
        span(cells.map(({ c }) => c)),
        span(cells.map(({ r }) => r)),
      ];
      expect(found, row.file).toEqual(
        [row.population_0, row.population_30, row.width_30, row.height_30].map(Number),
      );
    }
  });

  test("goes through a batch, each file written or refused by name", () => {
    const { status, text } = workspace().life([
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
    expect(status).toBe(1);
    for (const { file } of rowsThat("run"))
      expect(jobs.get(join(CORPUS, file)).status, file).toBe("written");
    for (const { file } of rowsThat("unsupported")) {
      const { status, error } = jobs.get(join(CORPUS, file));
      if (file.includes(".mc.")) expect(status, file).toBe("written");
      else expect(error, file).toMatch(REFUSAL);
    }
  });
});
