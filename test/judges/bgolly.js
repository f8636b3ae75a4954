// Runs bgolly, and keeps the score.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const GOLLY = process.env.GOLLY_HOME ?? "/usr/share/golly";
export const scratch = mkdtempSync(join(tmpdir(), "life-golly-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const ALGORITHMS = ["QuickLife", "Generations", "Larger than Life", "RuleLoader"];

/**
 * `generation` counts from 0, not from the file's own. Undefined if the algorithm cannot read the
 * file.
 */
export function afterGolly(file, generation, algorithm = "QuickLife", options = {}) {
  const { format = "rle", rules = join(GOLLY, "Rules") } = options;
  const [from, to] = [join(scratch, "in"), join(scratch, `out.${format}`)];
  writeFileSync(from, file);
  rmSync(to, { force: true });
  const words = ["-q", "-q", "-a", algorithm, "-s", `${rules}/`, "-m", String(generation)];
  const { status, error } = spawnSync("bgolly", [...words, "-o", to, from]);
  if (error) throw error;
  return status === 0 ? readFileSync(to, "latin1") : undefined;
}

/** By the first algorithm that reads it. */
export function afterAny(file, generation, options = {}) {
  for (const algorithm of options.algorithms ?? ALGORITHMS) {
    const result = afterGolly(file, generation, algorithm, options);
    if (result !== undefined) return result;
  }
}

/** The cells of an RLE, in one spelling. */
export const bodyOf = (rle) =>
  Buffer.from(rle ?? "")
    .toString("latin1")
    .replace(/^(#|x =).*/gm, "")
    .replace(/\s|![^]*/g, "")
    .replaceAll("b", ".")
    .replaceAll("o", "A");

let [agreed, differed] = [0, 0];

export function verdict(what, agrees) {
  if (agrees) agreed++;
  else {
    console.log(`differs: ${what}`);
    process.exitCode = 1;
    differed++;
  }
}

export function printScore(title) {
  console.log(`${title}: ${agreed} agree, ${differed} differ`);
  [agreed, differed] = [0, 0];
}
