import { LifeError } from "../core/errors.js";
import { apgcode } from "./apgcode.js";
import { refuseForeign } from "./foreign.js";
import { life105 } from "./life105.js";
import { life106 } from "./life106.js";
import { sampleOf } from "./lines.js";
import type { Draft, Format, Sample } from "./pattern.js";
import { plaintext } from "./plaintext.js";
import { rle } from "./rle.js";

/** Loaded on demand, because the CSV library would slow every other format's start. */
async function readTable(text: string, kind?: "csv" | "matrix"): Promise<Draft> {
  return (await import("./table/index.js")).readTable(text, kind);
}

/** In the order of recognition. Either kind of table is recognised as the first, and told apart once split. */
const FORMATS = {
  rle,
  life106,
  life105,
  cells: plaintext,
  apgcode,
  csv: {
    recognises: looksLikeTable,
    read: (text, isNamed) => readTable(text, isNamed ? "csv" : undefined),
  },
  matrix: { recognises: looksLikeTable, read: (text) => readTable(text, "matrix") },
} satisfies Record<string, Format>;

export type InputFormat = keyof typeof FORMATS;
export const INPUT_FORMATS = Object.keys(FORMATS) as InputFormat[];

export async function draftOf(text: string, format?: InputFormat): Promise<Draft> {
  const sample = sampleOf(text);
  if (sample.body.length + sample.comments.length === 0) {
    throw new LifeError("input", "the file is empty", "Save or download the pattern again.");
  }
  if (format) return FORMATS[format].read(text, true);
  refuseForeign(text);
  const found = Object.values<Format>(FORMATS).find((each) => each.recognises(sample));
  if (found) return found.read(text, false);
  throw new LifeError(
    "input",
    sample.body.length === 0 ? "the file has only comments" : "this text is not a pattern",
    `Give RLE, plaintext, Life 1.05 or 1.06, or CSV; --input-format ${INPUT_FORMATS.join("|")} names one.`,
  );
}

/** A line with a number as a field, or a header with no rows below it. */
function looksLikeTable({ body }: Sample): boolean {
  const isNumber = (field: string) => /^["']?[-+\u2212]?\d[\d.eE+-]*L?["')]?$/.test(field);
  const isRow = (line: string) => {
    const fields = line.split(/[,;|\s]/);
    const numbers = fields.filter(isNumber).length;
    // A sentence may hold a number too, but not without a blank after its commas.
    return numbers > 1 || (numbers === 1 && /\S[,;|]\S|^[,;]|[,;]$|\t/.test(line));
  };
  const isBareHeader = (line: string) => /^("?\w{0,12}"?[,;\t])+"?\w{1,12}"?$/.test(line);
  return body.some((line) => isRow(line) || isBareHeader(line));
}
