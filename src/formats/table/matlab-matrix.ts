// Finds a matrix as it is typed in MATLAB, Octave or Julia. It has one pair of square brackets, in
// which a semicolon or a line break ends a row: A = [0 1 0; 0 0 1; 1 1 1].
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { countLineBreaks, splitLines } from "../common/lines.js";
import type { BracketedTable } from "./bracketed.js";
import type { Row } from "./rows.js";

const COMMENT = /[%#].*/g;
/** Captures the contents of square brackets that hold only numbers, "true" and "false". */
const MATRIX = /\[([-+\d\s.,;truefals]*)\]/g;
/** Matches a semicolon that has something after it, and so may lie between two rows. */
const ROW_SEPARATOR = /;\s*\S/;
/** Three dots at the end of a line continue its row on the next line. */
const CONTINUATION = /\.\.\.\s*$/;

export function findMatlabMatrix(source: string): BracketedTable | undefined {
  if (!source.includes("[")) return undefined;
  const text = source.replace(COMMENT, "");
  // Other languages wrap a long list over lines. So line breaks alone make a matrix only if the
  // text has no other list.
  const isOnlyList = text.indexOf("[") === text.lastIndexOf("[");
  if (!isOnlyList && !ROW_SEPARATOR.test(text)) return undefined;
  const [matrix, nextMatrix] = findMatrices(text, isOnlyList);
  if (!matrix) return undefined;

  const contents = matrix[1]!;
  const findLine = ({ index }: RegExpExecArray) => 1 + countLineBreaks(text, 0, index);
  const rows = () => splitRows(contents, findLine(matrix));
  const [first, second] = rows();
  // A single row or column is accepted only as three or more 0s and 1s with no commas. Anything
  // else could be one cell, or a list in another language.
  const isBitVector =
    isOnlyList && /^\s*[01](?:[ ;]+[01]){2,}[\s;]*$/.test(contents.slice(0, 10_000));
  if (!first || !(isBitVector || (second && first.fields.length > 1))) return undefined;
  for (const { fields, line } of rows()) {
    if (fields.length === first.fields.length) continue;
    // Without semicolons, rows of different lengths are just a wrapped list.
    if (!contents.includes(";")) return undefined;
    const problem = `this row of the matrix has ${fields.length} entries, and the first has ${first.fields.length}`;
    throw new LifeError("input", problem, "Give every row the same number.", { line });
  }
  return {
    table: { delimiter: ",", rows },
    warnings: nextMatrix ? [firstOnlyWarning(findLine(nextMatrix))] : [],
  };
}

/** This is lazy, since a list of cells in another language may have millions of brackets. */
function* findMatrices(text: string, isOnlyList: boolean): Generator<RegExpExecArray> {
  for (const found of text.matchAll(MATRIX)) {
    if (isOnlyList || ROW_SEPARATOR.test(found[1]!)) yield found;
  }
}

function* splitRows(contents: string, firstLine: number): Generator<Row> {
  let fields: string[] = [];
  // The added semicolon ends the last row, even if its line ends in a continuation.
  for (const { text, number } of splitLines(`${contents}\n;`)) {
    const parts = text.replace(CONTINUATION, "").split(";");
    for (const [index, part] of parts.entries()) {
      fields = fields.concat(part.match(/[^\s,]+/g) ?? []);
      if (fields.length === 0 || (index === parts.length - 1 && CONTINUATION.test(text))) continue;
      yield { fields, line: firstLine + number - 1, columnOf: () => 1 };
      fields = [];
    }
  }
}
