// The commands that are timed, and the files that they read.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CORPUS } from "../support/corpus.js";
import { blocksToLevel } from "../support/patterns.js";
import { folder } from "./measure.js";

export const LIFEWIKI = join(CORPUS, "lifewiki");
export const BATCH = (jobs) => `batch --jobs ${jobs} --out out/{dir}/{name}.{ext}.gif`;

const BARE = "--margin 0 --no-label";
export const STAIRS = (ticks) => `run stairs.rle --ticks ${ticks}`;
export const PENTOMINO = (ticks) => `run r-pentomino --grid 200 --cell 4 --ticks ${ticks} ${BARE}`;
export const SOUP = (ticks) => `run random --grid 512 --cell 2 --ticks ${ticks} ${BARE}`;
export const TORUS = (generations) => `run torus.rle --from ${generations + 1} --ticks 1`;
export const PLANE = (generations) =>
  `run plane.rle --grid none --from ${generations + 1} --ticks 1`;

/** `line` gives the command for a number of ticks. These are also timed at ten times `ticks`. */
export const SCALED = [
  { work: "staircase GIF", line: STAIRS, ticks: 70, out: "out/a.gif" },
  { work: "R-pentomino GIF", line: PENTOMINO, ticks: 1104, out: "out/a.gif" },
  { work: "512x512 soup GIF", line: SOUP, ticks: 500, out: "out/a.gif" },
  {
    work: "256x256 soup GIF",
    line: (ticks) => `run random --grid 256 --ticks ${ticks}`,
    ticks: 500,
    out: "out/a.gif",
  },
  { work: "1024x1024 plane to RLE", line: PLANE, ticks: 2000, out: "out/a.rle" },
  { work: "1024x1024 torus to RLE", line: TORUS, ticks: 2000, out: "out/a.rle" },
  { work: "staircase PNG frames", line: STAIRS, ticks: 70, out: "out/" },
];

export const LINES = {
  rle: (at) => `${at ? "" : "x = 4000, y = 1\n"}${"2ob3o2bob".repeat(7)}${at % 60 ? "" : "$"}\n`,
  cells: () => `${"OO.OOO..O.".repeat(400)}\n`,
  life106: (at) => `${at ? "" : "#Life 1.06\n"}${at % 2000} ${Math.floor(at / 2000)}\n`,
  csv: (at) => `${at ? "" : "r,c,v\n"}${at % 2000},${Math.floor(at / 2000)},1\n`,
};

/** Writes a large file. The command's board is too small, so it exits 1 once it has read that. */
export function reading(format, megabytes) {
  let text = "";
  for (let at = 0; text.length < megabytes * 1e6; at++) text += LINES[format](at);
  writeFileSync(join(folder, `${megabytes}.${format}`), text);
  return `run ${megabytes}.${format} --grid 1`;
}

/** A command for each limit, which it passes. */
export function overLimits() {
  writeFileSync(join(folder, "bomb.gz"), gzipSync(Buffer.alloc(2 ** 29, "b")));
  writeFileSync(join(folder, "large.rle"), Buffer.alloc(2 ** 26 + 1, "b"));
  writeFileSync(join(folder, "count.rle"), "x = 3, y = 1\n100000000000o!");
  return {
    "512 MB gzip bomb": "run bomb.gz",
    "file over 64 MB": "run large.rle",
    "run count of 10^11": "run count.rle",
    board: "run random --grid 8193",
    picture: "run stairs --cell 205",
    frames: "run stairs --ticks 100001",
    ticks: "run stairs --from 4503599627370497 --out a.rle",
    "open plane, Seeds": "run stairs --rule Seeds --edges open --ticks 90000 --out a.rle",
    "open plane, B1": "run stairs --rule B1/S --edges open --ticks 90000",
  };
}

/** The same, for runs with no board. */
export function overLimitsOfThePlane() {
  writeFileSync(join(folder, "vast.mc"), blocksToLevel(40));
  writeFileSync(join(folder, "wider.mc"), blocksToLevel(60));
  return {
    "2^78 cells to RLE": "run vast.mc --ticks 1 --out a.rle",
    "2^60 rows": "run wider.mc",
    "chaos on a board, to 1e12": "run random -g 200 --edges wrap --rule B35/S236 --from 1e12",
  };
}
