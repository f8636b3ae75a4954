// Turns what a tool wrote into a plain delimited table. Every line keeps its number.
import { LifeError } from "../../core/errors.js";
import { linesOf } from "../lines.js";
import { columnsNamed, isHeader } from "./columns.js";
import { type Table, unquoted } from "./rows.js";
import { isValues } from "./values.js";

/** In order of preference: a comma may also be a decimal mark, and a blank mere padding. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const LINES_TO_SNIFF = 50;
const SNIFF_WIDTH = 2000;
/** Not a row that opens with a spreadsheet's error, such as #N/A or #REF!. */
const COMMENT = /^ {0,80}#(?![A-Z#/0!?.]{1,20}[,;\t]).*/gm;
/** How R and pandas say that they printed only part of a table. */
const ABRIDGED = /^(#.{0,12} [\d,]{1,15} more rows?| ?\[ reached .{0,40}omitted|\.\.+ +\.\.)/m;

export function tableOf(source: string): Table {
  refuseAbridged(source);
  const declared = /^"?sep=(.)"?.*/i.exec(source);
  let text = source.slice(declared?.[0].length ?? 0).replace(COMMENT, headerIn);
  if (/~[ ]?[a-z]/i.test(text.slice(0, SNIFF_WIDTH))) {
    text = text.replace(/^.{0,200}tribble\(/m, "").replace(/\)[^()]{0,200}$/, "");
  }
  const delimiter = declared?.[1] ?? sniffDelimiter(text);
  if (delimiter === " ") text = text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
  return withoutTitle(withoutPlaceholders({ text, delimiter }));
}

function refuseAbridged(text: string): void {
  const found = ABRIDGED.exec(text);
  if (!found) return;
  const place = { line: text.slice(0, found.index).split("\n").length, column: 1 };
  const remedy = "Save it as CSV, or print it whole, as with print(n = Inf).";
  throw new LifeError("input", "the printed table is cut short: rows are left out", remedy, place);
}

/** numpy writes its header as a comment. Any other comment leaves an empty line. */
function headerIn(comment: string): string {
  const text = comment.slice(0, 100).replace("#", "").trim();
  const fields = text.split(/[,;\s]+/);
  const named = Object.values(columnsNamed(fields)).filter((index) => index !== undefined);
  return isHeader(fields) && named.length === fields.length ? text : "";
}

/** Drops the header that R (V1, V2) or pandas (0, 1) gives unnamed columns, and any row names. */
function withoutPlaceholders(table: Table): Table {
  const { text, delimiter } = table;
  const header = linesOf(text).next().value?.text ?? "";
  const fields = header.slice(0, 100_000).split(delimiter).map(unquoted);
  const hasRowNames = fields[0] === "";
  const names = fields.slice(hasRowNames ? 1 : 0);
  const isFromR = names.every((name, at) => name === `V${at + 1}`);
  // "0,1" alone is also a cell, and ",0,1" a row of a drawing; a 2 or a row named 0 settles it.
  const isFromPandas =
    names.every((name, at) => name === String(at)) &&
    (names.length > 3 || (hasRowNames && text.startsWith(`0${delimiter}`, header.length + 1)));
  if (names.length < 2 || !(isFromR || isFromPandas)) return table;
  const rows = text.slice(header.length);
  const afterName = (row: string) => row.slice(row.indexOf(delimiter) + 1);
  return { delimiter, text: hasRowNames ? rows.replace(/.+/g, afterName) : rows };
}

/** Blanks the lines of words above a table's first values, when no header comes between. */
function withoutTitle(table: Table): Table {
  let titleLines = 0;
  for (const line of linesOf(table.text)) {
    const fields = line.text.slice(0, SNIFF_WIDTH).split(table.delimiter).map(unquoted);
    const filled = fields.filter((field) => field !== "");
    if (titleLines > 0 && isValues(filled, table.delimiter)) {
      const text = "\n".repeat(line.number - 1) + table.text.slice(line.offset);
      return { ...table, text, warnings: [`took the text above line ${line.number} for a title`] };
    }
    const isTitle =
      filled.length === 1 && /^[a-z]{2}/i.test(filled[0]!) && !isValues(filled, table.delimiter);
    if (isTitle) titleLines++;
    else if (filled.length > 0 || line.number > LINES_TO_SNIFF) break;
  }
  return table;
}

/** The delimiter that reveals a header; failing that, the first that gives a row of values. */
function sniffDelimiter(text: string): string {
  let lines = 0;
  for (const line of linesOf(text)) {
    const start = line.text.slice(0, SNIFF_WIDTH);
    if (start.trim() === "") continue;
    const splits = DELIMITERS.filter((delimiter) => start.includes(delimiter)).map((delimiter) => ({
      delimiter,
      fields: start.split(delimiter).map(unquoted),
    }));
    const best =
      splits.find(({ fields }) => isHeader(fields)) ??
      splits.find(({ fields, delimiter }) => isValues(fields.slice(0, 3), delimiter));
    if (best) return best.delimiter;
    if (++lines === LINES_TO_SNIFF) break;
  }
  return DELIMITERS.find((delimiter) => text.includes(delimiter)) ?? ",";
}
