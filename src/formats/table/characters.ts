import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { grouped } from "../../core/text.js";
import { isComment, type Line } from "../reader/lines.js";
import type { Row, Table } from "./rows.js";

/** Room for the widest board in emoji, with a blank after each. Longer lines are not split. */
const LONGEST_ROW = 4 * LIMITS.boardSide;

/**
 * Each character is a field. Blanks before the first are empty fields, and later ones stay blanks.
 */
export function characterTable(lines: () => Iterable<Omit<Line, "offset">>): Table {
  function* rows(): Generator<Row> {
    for (const { text, number } of lines()) {
      // An emoji may carry a selector, which is no cell.
      const row = text.trimEnd().replaceAll("\ufe0f", "");
      const drawn = row.trimStart();
      const isRemark = isComment(drawn);
      if (row.length > LONGEST_ROW && !isRemark) throw tooLong(number);
      const fields = Array.from(row.slice(0, LONGEST_ROW).replace(/[^\S\t]/g, " "));
      fields.fill("", 0, row.length - drawn.length);
      yield { fields, line: number, columnOf, isComment: isRemark };
    }
  }
  return { delimiter: "", rows };
}

function columnOf(field: number): number {
  return field + 1;
}

function tooLong(line: number): LifeError {
  const problem = `this row is over the limit of ${grouped(LONGEST_ROW)} characters for a drawing`;
  return new LifeError("limit", problem, "Put each row on a line of its own.", { line, column: 1 });
}
