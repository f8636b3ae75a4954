// Times every benchmark's command beside the same in another built clone, such as a release.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { life, ms, printTable, times, timeSideBySide } from "./measure.js";
import { BATCH, LIFEWIKI, LINES, overLimits, reading, SCALED } from "./work.js";

/** Each pair gets about this long, so a quick command has many rounds. */
const MILLISECONDS = 12_000;
const FEWEST_ROUNDS = 5;

export function compare() {
  const other = process.env.LIFE_OTHER;
  if (!other) return console.log("\nSet LIFE_OTHER to another built clone, to compare with it.");
  const row = (work, ours, exit = 0) => {
    const pair = [ours, ours.with(1, resolve(other, "bin/life.js"))];
    const [first, second] = timeSideBySide(pair, 1, [exit]);
    const rounds = Math.max(FEWEST_ROUNDS, Math.round(MILLISECONDS / (first + second)));
    const [time, otherTime] = timeSideBySide(pair, rounds, [exit]);
    return { work, rounds, this: ms(time), other: ms(otherTime), ratio: times(time / otherTime) };
  };
  printTable("Beside the other clone", [
    ...SCALED.flatMap(({ work, line, ticks, out }) =>
      [ticks, 10 * ticks].map((each) =>
        row(`${work}, ${each}`, life(`${line(each)} --out ${out}`)),
      ),
    ),
    // These are just long enough for HashLife to pay.
    ...["gosper-gun --from 16000", "pulsar --from 500000", "wire-circuit --from 500000"].map(
      (line) => row(line, life(`run ${line} --grid none --ticks 1 --out out/a.rle`)),
    ),
    row("life info acorn", life("info acorn")),
    ...(existsSync(LIFEWIKI) ? [1, 2] : []).map((jobs) =>
      row(`batch, --jobs ${jobs}`, life(BATCH(jobs), LIFEWIKI)),
    ),
    ...Object.keys(LINES).flatMap((format) =>
      [2, 20].map((size) => row(`reading ${size} MB of ${format}`, life(reading(format, size)), 1)),
    ),
    ...Object.entries(overLimits()).map(([limit, line]) => row(`limit: ${limit}`, life(line), 1)),
  ]);
}
