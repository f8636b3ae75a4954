// The sections on large public patterns: far generations beside bgolly, and whole films.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { farGenerations, SHOWCASE } from "../support/showcase.js";
import {
  folder,
  life,
  ms,
  needs,
  peakMegabytes,
  printTable,
  run,
  times,
  timeSideBySide,
} from "./measure.js";
import { STAIRS } from "./work.js";

const FILMS = {
  "otcametapixel.rle": "--camera zoom-out --duration 10 --size 640x360",
  "breeder1.rle": "--camera follow --ticks 20000 --duration 12 --size 640x360",
  acorn: "--camera follow --ticks auto --duration 15",
  "turingmachine.rle": "--camera whole --ticks 11040 --duration 8 --size 800x600",
};

function hasShowcase() {
  if (!existsSync(SHOWCASE)) console.log("\nNo showcase: set LIFE_SHOWCASE to time its patterns.");
  return existsSync(SHOWCASE);
}

export function far() {
  if (!hasShowcase() || !needs("bgolly")) return;
  const rows = farGenerations().map(({ file, path, options, generation, population }) => {
    const ours = life(`run ${options}`, path);
    if (!run(ours).stdout.includes(`,${population},`)) throw new Error(`${file} came out wrong`);
    // Golly's own steps and one long leap each win on some patterns, so the quicker counts.
    const gollys = [[], ["-i", generation]].map((step) => [
      ..."bgolly -q -q -a HashLife -m".split(" "),
      generation,
      ...step,
      path,
    ]);
    const stairs = life(`${STAIRS(70)} --out out/a.gif`);
    // A run that is mostly Node's start is noisy, and cheap to repeat.
    const rounds = timeSideBySide([ours], 1)[0] < 400 ? 31 : 5;
    const [time, stairsTime, ...gollyTimes] = timeSideBySide([ours, stairs, ...gollys], rounds);
    const golly = Math.min(...gollyTimes);
    return {
      file,
      generation,
      life: ms(time),
      bgolly: ms(golly),
      "of the budget": times(time / (2 * golly + stairsTime)),
      peak: `${peakMegabytes(ours)} MB`,
    };
  });
  printTable("Far generations. The budget is twice bgolly's time plus the staircase GIF's", rows);
}

export function films() {
  if (!hasShowcase()) return;
  const rows = Object.entries(FILMS).map(([pattern, options]) => {
    const source = pattern.endsWith(".rle") ? join(SHOWCASE, pattern) : pattern;
    const command = life(`run ${options} --out film.gif`, source);
    return {
      pattern,
      options: `\`${options}\``,
      time: ms(timeSideBySide([command], 3)[0]),
      peak: `${peakMegabytes(command)} MB`,
      GIF: `${(statSync(join(folder, "film.gif")).size / 1e6).toFixed(1)} MB`,
    };
  });
  printTable("Films", rows);
}
