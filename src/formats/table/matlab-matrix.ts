// A matrix as it is typed in MATLAB, Octave or Julia: one pair of square brackets, in which a
// semicolon or a line break ends a row, as in A = [0 1 0; 0 0 1; 1 1 1].
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { countLineBreaks, splitLines } from "../common/lines.js";
import type { BracketedTable } from "./bracketed.js";
import type { Row } from "./rows.js";

const COMMENT = /[%#].*/g;
const MATRIX = /\[([-+\d\s.,;truefals]*)\]/g;
const ROW_END = /;\s*\S/;
/** It joins a line to the next. */
const CONTINUED = /\.\.\.\s*$/;

export function findMatlabMatrix(whole: string): BracketedTable | undefined {
  if (!whole.includes("[")) return undefined;
  const text = whole.replace(COMMENT, "");
  // Other languages wrap a long list over lines, so those make rows only in the text's one list.
  const isAlone = text.indexOf("[") === text.lastIndexOf("[");
  if (!isAlone && !ROW_END.test(text)) return undefined;
  const [found, next] = matricesIn(text, isAlone);
  if (!found) return undefined;

  const inside = found[1]!;
  const lineOf = ({ index }: RegExpExecArray) => 1 + countLineBreaks(text, 0, index);
  const rows = () => rowsIn(inside, lineOf(found));
  const [first, second] = rows();
  // One row or column is a drawing only if it could not be a cell, or a list in another language.
  const isLine = isAlone && /^\s*[01](?:[ ;]+[01]){2,}[\s;]*$/.test(inside.slice(0, 10_000));
  if (!first || !(isLine || (second && first.fields.length > 1))) return undefined;
  for (const { fields, line } of rows()) {
    if (fields.length === first.fields.length) continue;
    if (!inside.includes(";")) return undefined;
    const problem = `this row of the matrix has ${fields.length} entries, and the first has ${first.fields.length}`;
    throw new LifeError("input", problem, "Give every row the same number.", { line });
  }
  return {
    table: { delimiter: ",", rows },
    warnings: next ? [firstOnlyWarning(lineOf(next))] : [],
  };
}

/** One at a time, since a list of cells in another language has millions of brackets. */
function* matricesIn(text: string, isAlone: boolean): Generator<RegExpExecArray> {
  for (const found of text.matchAll(MATRIX)) if (isAlone || ROW_END.test(found[1]!)) yield found;
}

function* rowsIn(inside: string, firstLine: number): Generator<Row> {
  let fields: string[] = [];
  for (const { text, number } of splitLines(`${inside}\n;`)) {
    const parts = text.replace(CONTINUED, "").split(";");
    for (const [at, part] of parts.entries()) {
      fields = fields.concat(part.match(/[^\s,]+/g) ?? []);
      if (fields.length === 0 || (at === parts.length - 1 && CONTINUED.test(text))) continue;
      yield { fields, line: firstLine + number - 1, columnOf: () => 1 };
      fields = [];
    }
  }
}
