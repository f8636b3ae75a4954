import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { type Columns, columnsNamed, isHeader } from "./columns.js";
import { titleWarning } from "./headings.js";
import { filledLength, type Row, type Table } from "./rows.js";
import { isValues, numberIn } from "./values.js";

/** Where a coordinate table's columns are, by the fields of its rows. */
export interface Header extends Columns {
  r: number;
  c: number;
  /** Empty when the table has no header. */
  names: string[];
  /** The most fields that a row may fill. */
  length: number;
  /** Titles and the header itself, not counting empty rows and comments. */
  rowsAbove: number;
}

const MOST_TITLES = 50;

export function headerOf(table: Table): { header: Header; warnings: string[] } {
  const above: Row[] = [];
  for (const row of table.rows()) {
    const { fields, line } = row;
    if (row.isComment || filledLength(fields) === 0) continue;
    const last = above.at(-1);
    if (last && isHeader(last.fields)) return { header: named(above, row), warnings: [] };
    if (isValues(fields, table.delimiter) && above.every((title) => isTitle(title))) {
      const v = filledLength(fields) > 2 ? 2 : undefined;
      const header = { r: 0, c: 1, v, names: [], length: v ? 3 : 2, rowsAbove: above.length };
      return { header, warnings: last ? [titleWarning(line)] : [] };
    }
    if (above.push(row) > MOST_TITLES) break;
  }
  if (isHeader(above.at(-1)?.fields ?? []))
    return { header: named(above, undefined), warnings: [] };
  throw noHeader(above, table.delimiter);
}

function isTitle({ fields }: Row): boolean {
  const filled = fields.filter(Boolean);
  return filled.length === 1 && /^[a-z]{2}/i.test(filled[0]!);
}

function named(above: Row[], first: Row | undefined): Header {
  const { fields } = above.at(-1)!;
  // R's write.table and print give the row names no heading.
  const names = filledLength(first?.fields ?? []) === fields.length + 1 ? ["", ...fields] : fields;
  const { r, c, v, tick } = columnsNamed(names);
  return { r: r!, c: c!, v, tick, names, length: names.length, rowsAbove: above.length };
}

function noHeader(above: Row[], delimiter: string): LifeError {
  // Of the lines above the numbers, the last is the likeliest to be a failed header.
  const firstValues = above.findIndex(({ fields }) => isValues(fields, delimiter));
  const { fields, line } = above[Math.max(0, firstValues - 1)] ?? { fields: [], line: 1 };
  const place = { line, column: 1 };
  if (fields.some((field) => !Number.isNaN(numberIn(field, delimiter)))) {
    const word = fields.find((field) => field !== "" && !isValues([field], delimiter)) ?? "";
    const remedy = "Without a header such as r,c,v, a table holds only numbers.";
    return new LifeError("input", `${quoted(word)} is not a number`, remedy, place);
  }
  const { r, c } = columnsNamed(fields);
  const missing = [r === undefined && "r", c === undefined && "c"].filter(Boolean);
  return new LifeError(
    "input",
    `the table's header is missing column ${missing.join(" and ")}`,
    "Name the columns r,c or row,col or x,y; v is optional.",
    place,
  );
}
