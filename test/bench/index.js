// npm run bench [-- SECTION...]. Times whole processes; nothing here is a test.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { auto } from "./auto.js";
import { compare } from "./compare.js";
import { docs } from "./docs.js";
import { effects } from "./effects.js";
import { formats, size } from "./formats.js";
import {
  folder,
  life,
  ms,
  peakMegabytes,
  printTable,
  run,
  times,
  timeSideBySide,
} from "./measure.js";
import { notes } from "./notes.js";
import { objects } from "./objects.js";
import { rules, soups } from "./rules.js";
import { seek } from "./seek.js";
import { far, films } from "./showcase.js";
import { speed, threads } from "./speed.js";
import { memory, signals } from "./strain.js";
import { studio } from "./studio.js";
import {
  BATCH,
  LIFEWIKI,
  LINES,
  overLimits,
  overLimitsOfThePlane,
  reading,
  SCALED,
} from "./work.js";

const SECTIONS = {
  speed,
  threads,
  soups,
  rules,
  size,
  formats,
  effects,
  seek,
  studio,
  notes,
  objects,

  scaling() {
    const row = ({ work, line, ticks, out }) => {
      const pair = [ticks, 10 * ticks].map((count) => life(`${line(count)} --out ${out}`));
      const [once, tenfold] = timeSideBySide(pair, 3);
      const peaks = pair.map((command) => peakMegabytes(command));
      return {
        work,
        ticks,
        time: ms(once),
        "ten times the ticks": times(tenfold / once),
        peaks: `${peaks.join(" and ")} MB`,
      };
    };
    printTable("Scaling", SCALED.map(row));
  },

  batch() {
    if (!existsSync(LIFEWIKI))
      return console.log("\nNo corpus: set LIFE_CORPUS to time life batch.");
    const batch = (input, jobs) => life(BATCH(jobs), input);
    const loop = [
      "bash",
      "-c",
      'for f in "$2"/*; do "$0" "$1" run "$f" -q -o "out/${f##*/}.gif"; done',
      ...life("").slice(0, 2),
      LIFEWIKI,
    ];
    // Work that shares nothing shows what a second core is worth on this machine.
    const spin = '"$0" -e "for (let i = 0, s = 0; i < 2e8; i++) s = ((s + i * 3) ^ (i >> 2)) | 0"';
    const spins = [`${spin}; ${spin}`, `${spin} & ${spin}; wait`].map((line) => [
      "bash",
      "-c",
      line,
      process.execPath,
    ]);
    const [one, two, inTurn, atOnce] = timeSideBySide(
      [batch(LIFEWIKI, 1), batch(LIFEWIKI, 2), ...spins],
      7,
    );
    const [shell] = timeSideBySide([loop], 1);
    mkdirSync(join(folder, "fivefold"));
    for (const copy of "abcde") symlinkSync(LIFEWIKI, join(folder, "fivefold", copy));
    printTable(`Batch of ${readdirSync(LIFEWIKI).length} files`, [
      { how: "a shell loop of life run", time: ms(shell), ratio: "", peak: "" },
      {
        how: "--jobs 1",
        time: ms(one),
        ratio: `${times(shell / one)} the loop`,
        peak: `${peakMegabytes(batch(LIFEWIKI, 1))} MB`,
      },
      {
        how: "--jobs 2",
        time: ms(two),
        ratio: `${times(shell / two)} the loop, ${times(one / two)} --jobs 1`,
        peak: `${peakMegabytes(batch(LIFEWIKI, 2))} MB`,
      },
      {
        how: "--jobs 2, five times the files",
        time: "",
        ratio: "",
        peak: `${peakMegabytes(batch("fivefold", 2))} MB`,
      },
      {
        how: "two empty loops at once",
        time: ms(atOnce),
        ratio: `${times(inTurn / atOnce)} in turn`,
        peak: "",
      },
    ]);
  },

  docs,
  auto,

  input() {
    const rows = Object.keys(LINES).map((format) => {
      const commands = [2, 20].map((megabytes) => life(reading(format, megabytes)));
      const [small, large] = timeSideBySide(commands, 3, [1]);
      return { format, "2 MB": ms(small), "20 MB": ms(large), ratio: times(large / small) };
    });
    printTable("Reading", rows);
  },

  limits() {
    const rows = Object.entries({ ...overLimits(), ...overLimitsOfThePlane() }).map(
      ([limit, line]) => {
        const [node, ...words] = life(line);
        const capped = [node, "--max-old-space-size=32", ...words];
        return {
          limit,
          "refused in": ms(timeSideBySide([capped], 3, [1])[0]),
          peak: `${peakMegabytes(capped, [1])} MB`,
        };
      },
    );
    printTable("Limits, with the heap capped at 32 MB", rows);
  },

  far,
  films,
  memory,
  signals,
  compare,
};

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
run(life("run random --grid 1024 --edges wrap --ticks 1 --out torus.rle"));
run(life("run random --grid 1024 --edges open --ticks 1 --out plane.rle"));
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS))
  await SECTIONS[name]();
