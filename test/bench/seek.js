// The time that a film takes to give its frames out of order. No command does that on demand, so
// this calls the source, bundled as the library is.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { SHOWCASE } from "../support/showcase.js";
import { here, ms, printTable } from "./measure.js";

const SEEKS = 40;
const FILMS = {
  "acorn, followed": ["acorn", { camera: "follow", ticks: "auto", duration: 15 }],
  "512x512 soup": ["random", { grid: 512, cell: 2, ticks: 5000, every: 10 }],
  "Turing machine, whole": [
    join(SHOWCASE, "turingmachine.rle"),
    { camera: "whole", ticks: 11040, duration: 8, size: "800x600" },
  ],
};

export async function seek() {
  // The bundle finds the bundled patterns two folders above itself.
  const outfile = here("../../dist/bench/films.js");
  const entryPoints = [here("../support/films.js")];
  const external = ["pngjs", "papaparse", "minimatch", "object-inspect"];
  const mainFields = ["module", "main"];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    external,
    mainFields,
  });
  const { makeFilm } = await import(outfile);
  rmSync(here("../../dist/bench"), { recursive: true });

  const rows = [];
  for (const [work, [pattern, options]] of Object.entries(FILMS)) {
    if (pattern.startsWith(SHOWCASE) && !existsSync(pattern)) continue;
    const film = await makeFilm(pattern, options);
    const timeOf = async (index) => {
      const start = performance.now();
      await film.frameAt(index);
      return performance.now() - start;
    };
    const first = await timeOf(film.count - 1);
    const later = [];
    // Steps of the golden ratio go back and forth, and cover the film evenly.
    for (let turn = 1; turn <= SEEKS; turn++)
      later.push(await timeOf(Math.floor(((turn * 0.618) % 1) * film.count)));
    later.sort((a, b) => a - b);
    rows.push({
      work,
      frames: film.count,
      "first, to the end": ms(first),
      median: ms(later[SEEKS / 2]),
      slowest: ms(later.at(-1)),
    });
  }
  printTable("Seeking", rows);
}
