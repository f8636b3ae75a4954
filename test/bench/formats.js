// The sections on the size of each kind of animation.
import { statSync } from "node:fs";
import { join } from "node:path";
import {
  folder,
  life,
  ms,
  needs,
  peakMegabytes,
  printTable,
  run,
  timeSideBySide,
} from "./measure.js";
import { PENTOMINO, SOUP, STAIRS } from "./work.js";

const FOLLOWED = "run acorn --camera follow --ticks auto --duration 15";
const GLOWING = "run galaxy --seamless --duration 4 --smooth --glow --tile round --theme ember";
const GIFS = {
  staircase: STAIRS(70),
  "R-pentomino": PENTOMINO(1104),
  "512x512 soup": SOUP(500),
  "copperhead --seamless": "run copperhead --seamless",
  "the same, transparent": "run copperhead --seamless --dead transparent --background transparent",
  "acorn, followed": FOLLOWED,
  "Gosper gun, zooming out": "run gosper-gun --camera zoom-out",
};

const bytesOf = (file) => statSync(join(folder, file)).size;

export function size() {
  if (!needs("gifsicle")) return;
  const rows = Object.entries(GIFS).map(([work, line]) => {
    run(life(`${line} --out ours.gif`));
    run(["gifsicle", "-O3", "ours.gif", "-o", "theirs.gif"]);
    const [ours, theirs] = ["ours.gif", "theirs.gif"].map(bytesOf);
    return {
      work,
      bytes: ours,
      "after gifsicle -O3": theirs,
      "it saves": `${(100 * (1 - theirs / ours)).toFixed(1)}%`,
    };
  });
  printTable("Size", rows);
}

export function formats() {
  const names = ["gif", "webp", "apng", "svg", ...(needs("ffmpeg") ? ["mp4", "webm"] : [])];
  const rows = names.map((format) => {
    const cost = (line) => {
      const [time] = timeSideBySide([life(`${line} --out out/a.${format}`)], 3);
      return `${(bytesOf(`out/a.${format}`) / 1000).toFixed(1)} KB in ${ms(time)}`;
    };
    const peaksWith = (...options) => {
      const line = ["run gosper-gun --grid 60x40", ...options].join(" ");
      const peaks = [400, 4000].map((ticks) =>
        peakMegabytes(life(`${line} --ticks ${ticks} --out out/peak.${format}`)),
      );
      return `${peaks.join(" and ")} MB`;
    };
    const hasEffects = format !== "svg";
    return {
      format,
      staircase: cost(STAIRS(70)),
      "acorn, followed": cost(FOLLOWED),
      peaks: peaksWith(),
      "glowing galaxy": hasEffects ? cost(GLOWING) : "",
      "peaks with effects": hasEffects
        ? peaksWith("--smooth --glow --size 240 --interval 0.04")
        : "",
    };
  });
  printTable("Formats", rows);
}
