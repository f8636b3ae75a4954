import { LifeError, located } from "../../core/errors.js";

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
export function headOf(table: Table): Row[] {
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

export function withoutFirstFields(row: Row, count: number): Row {
  if (count === 0 || row.isComment) return row;
  return {
    fields: row.fields.slice(count),
    line: row.line,
    columnOf: (at) => row.columnOf(at + count),
  };
}

/** For `catch` blocks and throws: gives an error the place of a field. */
export function atField(error: unknown, row: Row, field: number): unknown {
  return located(error, { line: row.line, column: row.columnOf(field) });
}

export function unquoted(field: string): string {
  const trimmed = field.trim();
  const quote = trimmed[0];
  const isQuoted =
    (quote === '"' || quote === "'") && trimmed.length > 1 && trimmed.endsWith(quote);
  return isQuoted ? trimmed.slice(1, -1).trim() : trimmed;
}
