// Thumbnails of random corpus files, with --auto and with the defaults.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CORPUS, rowsThat } from "../support/corpus.js";
import { life, ms, peakMegabytes, printTable, times, timeSideBySide } from "./measure.js";

const [SAMPLES, FILES] = [3, 100];
const BATCH = "batch --out out/{dir}/{name}.{ext}.gif";

export function auto() {
  if (!existsSync(CORPUS)) return console.log("\nNo corpus: set LIFE_CORPUS to time --auto.");
  const digestOf = (text) => createHash("sha256").update(text).digest("hex");
  const shuffled = rowsThat("run")
    .sort((a, b) => (digestOf(a.file) < digestOf(b.file) ? -1 : 1))
    .map(({ file }) => join(CORPUS, file));
  const rows = Array.from({ length: SAMPLES }, (_, at) => {
    const files = shuffled.slice(at * FILES, (at + 1) * FILES);
    const pair = [`${BATCH} --auto --size 240x240`, BATCH].map((line) => life(line, ...files));
    const [time, defaultTime] = timeSideBySide(pair, 3);
    return {
      sample: at + 1,
      "--auto": ms(time),
      defaults: ms(defaultTime),
      ratio: times(time / defaultTime),
      peak: `${peakMegabytes(pair[0])} MB`,
    };
  });
  printTable(`Thumbnails of ${FILES} files`, rows);
}
