// Defines `Table`, the rows of fields into which any text in this folder is split.
import { LifeError, withPlace } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import { isComment, type Line } from "../common/lines.js";

export interface Table {
  /** Each call splits the text again, so that the rows never have to be in memory all at once. */
  rows(): Iterable<Row>;
  /** The character between fields. It is empty if each character is a field. */
  delimiter: string;
}

export interface Row {
  /** The fields have no spaces or quotes around them. */
  fields: string[];
  line: number;
  /** Returns the column of the text, counting from 1, at which the field of this index starts. */
  columnOf(field: number): number;
  isComment?: boolean;
  /** Whether the row repeats the column labels that were dropped, and so starts another table. */
  repeatsLabels?: boolean;
}

/** `readFirstRows` returns at most this many rows. */
const MAX_FIRST_ROWS = 200;
/** It looks at this many lines, which is more than the empty rows that a drawing can start with. */
const MAX_FIRST_LINES = 10_000;
/** It stops early at this many fields in all, once it has four rows. */
const MAX_FIRST_FIELDS = 200_000;

/**
 * A longer line is not split into characters. This leaves room for the widest board drawn in emoji,
 * with a space after each.
 */
const MAX_CHARACTER_ROW_LENGTH = 4 * LIMITS.boardSide;

/** Returns the first rows that are not empty. A table's layout is judged from these. */
export function readFirstRows(table: Table): Row[] {
  const rows: Row[] = [];
  let fields = 0;
  try {
    for (const row of table.rows()) {
      if (row.line > MAX_FIRST_LINES) break;
      if (filledLength(row.fields) === 0) continue;
      rows.push(row);
      fields += row.fields.length;
      if (rows.length === MAX_FIRST_ROWS || (fields > MAX_FIRST_FIELDS && rows.length > 3)) break;
    }
  } catch (error) {
    // This may be the wrong way to split the text, so its error is ignored. If it is the right way,
    // the same error is met again when the cells are read.
    if (!(error instanceof LifeError)) throw error;
  }
  return rows;
}

/** Returns the number of fields, not counting any empty ones at the end. */
export function filledLength(fields: string[]): number {
  let length = fields.length;
  while (length > 0 && fields[length - 1] === "") length--;
  return length;
}

/** Adds the line and column of a field to a `LifeError`, and passes anything else through. */
export function withFieldPlace(error: unknown, row: Row, field: number): unknown {
  return withPlace(error, { line: row.line, column: row.columnOf(field) });
}

/**
 * Makes the table in which each character is a field. The spaces at the start of a line become
 * empty fields, and later ones stay spaces.
 */
export function splitIntoCharacters(lines: () => Iterable<Omit<Line, "offset">>): Table {
  const columnOf = (field: number) => field + 1;
  function* rows(): Generator<Row> {
    for (const { text, number: line } of lines()) {
      // An emoji may be followed by a variation selector, which is not a cell.
      const row = text.trimEnd().replaceAll("\ufe0f", "");
      const unindented = row.trimStart();
      const isCommentLine = isComment(unindented);
      if (row.length > MAX_CHARACTER_ROW_LENGTH && !isCommentLine) throw rowTooLong(line);
      const fields = Array.from(row.slice(0, MAX_CHARACTER_ROW_LENGTH).replace(/[^\S\t]/g, " "));
      fields.fill("", 0, row.length - unindented.length);
      yield { fields, line, columnOf, isComment: isCommentLine };
    }
  }
  return { delimiter: "", rows };
}

function rowTooLong(line: number): LifeError {
  const problem = `this row is over the limit of ${withCommas(MAX_CHARACTER_ROW_LENGTH)} characters for a drawing`;
  return new LifeError("limit", problem, "Put each row on a line of its own.", { line, column: 1 });
}
