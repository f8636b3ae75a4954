// A folder of public pattern files, which is not part of the repository.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";

export const CORPUS =
  process.env.LIFE_CORPUS ?? fileURLToPath(new URL("../../../shared/corpus", import.meta.url));

/** The rows of bgolly's answers that have this verdict. */
export function rowsThat(verdict) {
  const text = readFileSync(join(CORPUS, "expected.csv"), "utf8");
  return Papa.parse(text, { header: true }).data.filter((row) => row.verdict === verdict);
}
