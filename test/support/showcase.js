// A folder of large public patterns, which is not part of the repository.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";

export const SHOWCASE =
  process.env.LIFE_SHOWCASE ?? fileURLToPath(new URL("../../../shared/showcase", import.meta.url));

/** Each of bgolly's answers, with the options that ask for it. */
export function farGenerations() {
  const text = readFileSync(join(SHOWCASE, "expected.csv"), "utf8");
  return Papa.parse(text, { header: true, skipEmptyLines: true }).data.map((row) => ({
    ...row,
    path: join(SHOWCASE, row.file),
    options: `--grid none --from ${row.generation}+1 --ticks 1 --format stats --out -`,
  }));
}
