// Drops the labels that R, pandas and spreadsheets put around a table: column labels that only
// count, and a name for each row. Neither says anything about the cells.
//
// R and pandas also wrap a wide table into parts, each with its own labels. Those parts are joined
// side by side again:
//
//        V1 V2 V3 V4
//     1   0  1  0  0
//     2   1  1  0  1      becomes     0 1 0 0 1 0
//        V5 V6                        1 1 0 1 0 0
//     1   1  0
//     2   0  0
import { areValues, isHeader, parseState } from "./fields.js";
import { filledLength, readFirstRows, type Row, type Table } from "./rows.js";

/** Column labels that count up, such as V1 V2, [,1] [,2], 0 1 2 3 or A B C D. */
interface ColumnLabels {
  /** The index of the field that holds the first label. */
  firstField: number;
  count: number;
  /** Returns the label that a column would have, counting from 0, even past the last one. */
  labelOf(column: number): string;
}

/**
 * Rows are held back in case the table is wrapped. No wrapped pattern has this many rows or columns
 * in a part, so we hold no more.
 */
const MAX_HELD = 10_000;

export function dropLabels(table: Table): Table {
  const rows = readFirstRows(table).filter(({ isComment }) => !isComment);
  for (const [index, row] of rows.entries()) {
    const labels = findColumnLabels(row.fields);
    const body = rows.slice(index + 1);
    if (labels && body.length > 0) {
      // R and pandas print no label above the rows' names, so their rows have one field more.
      const isShifted = filledLength(body[0]!.fields) === labels.firstField + labels.count + 1;
      const nameFields = labels.firstField + Number(isShifted);
      if (areReallyLabels(labels, nameFields, body, table.delimiter)) {
        return { ...table, rows: () => readRowsBelowLabels(table, row, labels, nameFields) };
      }
    }
    // Labels can come only after a few titles, and not after a header or the first values.
    if (index > 5 || isHeader(row.fields) || areValues(row.fields, table.delimiter)) break;
  }
  return hasRowNames(rows) ? dropFirstColumn(table) : table;
}

/** The labels may follow one or two other fields, which stand above the rows' names. */
function findColumnLabels(fields: string[]): ColumnLabels | undefined {
  for (let firstField = 0; firstField < 3; firstField++) {
    const labels = fields.slice(firstField, filledLength(fields));
    const [, prefix, start, suffix] = /^(\D{0,12})([01])(\D{0,3})$/.exec(labels[0] ?? "") ?? [];
    const isLettered = start === undefined;
    const labelOf = isLettered
      ? (column: number) => spreadsheetLabel(column, labels[0] === "a")
      : (column: number) => prefix! + (Number(start) + column) + suffix!;
    const hasEnough = labels.length > (isLettered ? 3 : 1);
    if (hasEnough && labels.every((label, column) => label === labelOf(column))) {
      return { firstField, count: labels.length, labelOf };
    }
    if (/^[\d.-]/.test(fields[firstField] ?? "")) break;
  }
  return undefined;
}

/** A spreadsheet labels its columns A to Z, and then AA, AB and so on. */
function spreadsheetLabel(column: number, isLowerCase: boolean): string {
  const last = String.fromCharCode((isLowerCase ? 97 : 65) + (column % 26));
  return column < 26 ? last : spreadsheetLabel(Math.floor(column / 26) - 1, isLowerCase) + last;
}

/**
 * Two or three bare numbers such as 0,1 could also be a cell, or a row of a drawing. They count as
 * labels only if every row below has a name, and the whole could not be a drawing in 0 and 1.
 * `nameFields` is the number of fields at the start of each row that would be its name.
 */
function areReallyLabels(
  labels: ColumnLabels,
  nameFields: number,
  body: Row[],
  delimiter: string,
): boolean {
  if (labels.count > 3 || !/^\d/.test(labels.labelOf(0))) return true;
  if (nameFields === 0 || (labels.firstField === 0 && delimiter !== " ")) return false;
  if (body.some(({ fields }) => !fields[nameFields - 1])) return false;
  const countsPastOne = labels.labelOf(labels.count - 1) !== "1";
  // pandas numbers its rows from 0, and that is taken as proof even among 0s and 1s.
  const hasPandasIndex = nameFields === 1 && body[0]!.fields[0] === "0";
  const isBit = (field: string) => [0, 1].includes(parseState(field || "0", delimiter));
  return countsPastOne || hasPandasIndex || !body.every(({ fields }) => fields.every(isBit));
}

/** Yields the rows below `labelRow` without their names, with any wrapped parts joined on. */
function* readRowsBelowLabels(
  table: Table,
  labelRow: Row,
  labels: ColumnLabels,
  nameFields: number,
): Generator<Row> {
  // Only a printed table can be wrapped. The rows of its first part are held until the rest have
  // been appended. Once `held` is undefined, rows are passed straight on.
  const mayBeWrapped = table.delimiter === " " && labels.count > 3;
  let held: Row[] | undefined = mayBeWrapped ? [] : undefined;
  let columnsSoFar = labels.count;
  // Within a later part, this is the index of the held row that the next row continues.
  let appendTo = Infinity;
  const continuesLabels = (fields: string[]) =>
    fields.every((field, index) => field === labels.labelOf(columnsSoFar + index));

  for (const namedRow of table.rows()) {
    const { fields, line } = namedRow;
    if (line <= labelRow.line) continue;
    // Comparing one field first saves joining every row.
    const repeatsLabels =
      fields[labels.firstField + 1] === labels.labelOf(1) &&
      fields.join() === labelRow.fields.join();
    // Repeated labels become a word, which no reader can take for cells.
    const row = repeatsLabels
      ? { fields: ["heading"], line, columnOf: () => 1, repeatsLabels }
      : dropFirstFields(namedRow, nameFields);

    if (!held) yield row;
    else if (filledLength(fields) === 0) continue;
    else if (continuesLabels(fields)) {
      columnsSoFar += fields.length;
      appendTo = 0;
    } else if (appendTo < held.length && !repeatsLabels) {
      held[appendTo]!.fields.push(...row.fields.slice(0, MAX_HELD));
      appendTo++;
    } else {
      held.push(row);
      appendTo = Infinity;
      if (repeatsLabels || held.length > MAX_HELD) {
        yield* held;
        held = undefined;
      }
    }
  }
  yield* held ?? [];
}

/**
 * Detects row names in a table that has no column labels. There must be three wide rows whose first
 * fields all differ, and whose other fields are at most two marks.
 */
function hasRowNames(firstRows: Row[]): boolean {
  const rows = firstRows
    .filter(({ fields }) => fields.length > 4 && new Set(fields.slice(1)).size <= 2)
    .slice(0, 3);
  const names = new Set(rows.map(({ fields }) => fields[0]));
  const isWide = rows.some(({ fields }) => filledLength(fields) > 4);
  if (names.size !== 3 || names.has("") || !isWide) return false;
  return !firstRows.some(({ fields }) => isHeader(fields));
}

/** Narrow rows, such as titles, keep their first field. */
function dropFirstColumn(table: Table): Table {
  function* rows(): Generator<Row> {
    for (const row of table.rows()) yield dropFirstFields(row, row.fields.length > 4 ? 1 : 0);
  }
  return { ...table, rows };
}

function dropFirstFields(row: Row, count: number): Row {
  if (count === 0 || row.isComment) return row;
  return {
    fields: row.fields.slice(count),
    line: row.line,
    columnOf: (field) => row.columnOf(field + count),
  };
}

export function titleWarning(firstRowLine: number): string {
  return `took the text above line ${firstRowLine} for a title`;
}
