import { LifeError, withPlace } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import { isComment, type Line } from "../common/lines.js";

export interface Row {
  /** Without blanks or quotes around them. */
  fields: string[];
  line: number;
  /** Where a field starts in its line, from 1. */
  columnOf(field: number): number;
  isComment?: boolean;
  /** It repeats the headings that were dropped, so another table starts here. */
  isHeading?: boolean;
}

/**
 * Rows of fields, whatever text they came from. Each pass reads the text again, so none is kept.
 */
export interface Table {
  rows(): Iterable<Row>;
  /** Empty when each character is a field. */
  delimiter: string;
}

const HEAD_ROWS = 200;
/** More than the dead rows that a drawing can start with. */
const HEAD_LINES = 10_000;
const HEAD_FIELDS = 200_000;

/** The first rows that hold anything, from which a table's layout is judged. */
export function readFirstRows(table: Table): Row[] {
  const head: Row[] = [];
  let fields = 0;
  try {
    for (const row of table.rows()) {
      if (row.line > HEAD_LINES) break;
      if (filledLength(row.fields) === 0) continue;
      head.push(row);
      fields += row.fields.length;
      if (head.length === HEAD_ROWS || (fields > HEAD_FIELDS && head.length > 3)) break;
    }
  } catch (error) {
    // This may be the wrong way to split the text. If it is the right one, the scan meets the
    // error.
    if (!(error instanceof LifeError)) throw error;
  }
  return head;
}

/** Up to the last field that is not empty. */
export function filledLength(fields: string[]): number {
  let length = fields.length;
  while (length > 0 && fields[length - 1] === "") length--;
  return length;
}

export function dropFirstFields(row: Row, count: number): Row {
  if (count === 0 || row.isComment) return row;
  return {
    fields: row.fields.slice(count),
    line: row.line,
    columnOf: (at) => row.columnOf(at + count),
  };
}

/** For `catch` blocks and throws: gives an error the place of a field. */
export function atField(error: unknown, row: Row, field: number): unknown {
  return withPlace(error, { line: row.line, column: row.columnOf(field) });
}

export function unquote(field: string): string {
  const trimmed = field.trim();
  const quote = trimmed[0];
  const isQuoted =
    (quote === '"' || quote === "'") && trimmed.length > 1 && trimmed.endsWith(quote);
  return isQuoted ? trimmed.slice(1, -1).trim() : trimmed;
}

/** Room for the widest board in emoji, with a blank after each. Longer lines are not split. */
const LONGEST_ROW = 4 * LIMITS.boardSide;

/**
 * Each character is a field. Blanks before the first are empty fields, and later ones stay blanks.
 */
export function splitIntoCharacters(lines: () => Iterable<Omit<Line, "offset">>): Table {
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
  const problem = `this row is over the limit of ${withCommas(LONGEST_ROW)} characters for a drawing`;
  return new LifeError("limit", problem, "Put each row on a line of its own.", { line, column: 1 });
}
