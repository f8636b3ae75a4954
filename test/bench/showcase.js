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

const FILMS = [
  ["otcametapixel.rle", "--camera zoom-out --duration 10 --size 1280x720"],
  ["breeder1.rle", "--camera follow --ticks 20000 --duration 12 --size 640x360"],
  ["acorn", "--camera follow --ticks auto --duration 15"],
  ["turingmachine.rle", "--camera whole --ticks 11040 --duration 8 --size 800x600"],
];
/** In milliseconds. A quicker run of bgolly's says more about Node's start than about HashLife. */
const LONG_ENOUGH = 300;

export function hasShowcase() {
  if (!existsSync(SHOWCASE)) console.log("\nNo showcase: set LIFE_SHOWCASE to time its patterns.");
  return existsSync(SHOWCASE);
}

export function far() {
  if (!hasShowcase() || !needs("bgolly")) return;
  const longRatios = [];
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
    // A run that is mostly Node's start is noisy, and cheap to repeat.
    const rounds = timeSideBySide([ours], 1)[0] < 400 ? 15 : 5;
    const [time, ...gollyTimes] = timeSideBySide([ours, ...gollys], rounds);
    const golly = Math.min(...gollyTimes);
    if (golly > LONG_ENOUGH) longRatios.push(time / golly);
    return {
      file,
      generation,
      life: ms(time),
      bgolly: ms(golly),
      "of its time": times(time / golly),
      peak: `${peakMegabytes(ours)} MB`,
    };
  });
  printTable("Far generations", rows);
  const mean = longRatios.reduce((all, ratio) => all * ratio, 1) ** (1 / longRatios.length);
  console.log(
    `\nGeometric mean of the ${longRatios.length} that take bgolly over ${ms(LONG_ENOUGH)}: ${times(mean)}`,
  );
}

export function films() {
  if (!hasShowcase()) return;
  const rows = FILMS.map(([pattern, options]) => {
    const source = pattern.endsWith(".rle") ? join(SHOWCASE, pattern) : pattern;
    const command = life(`run ${options} --out out/film.gif`, source);
    return {
      pattern,
      options: `\`${options}\``,
      time: ms(timeSideBySide([command], 3)[0]),
      peak: `${peakMegabytes(command)} MB`,
      GIF: `${(statSync(join(folder, "out/film.gif")).size / 1e6).toFixed(1)} MB`,
    };
  });
  printTable("Films", rows);
}
