import Papa from "papaparse";
import { LifeError, located } from "../../core/errors.js";
import { linesOf } from "../lines.js";
import { columnsNamed } from "./columns.js";
import { stateIn } from "./values.js";

/** A delimited text, cleaned so that every line still has its number. */
export interface Table {
  text: string;
  delimiter: string;
  warnings?: string[];
}

/** A wrong field, by its index. The row's reader turns that into a line and a column. */
export class FieldError extends LifeError {
  constructor(
    readonly field: number,
    problem: string,
    remedy: string,
  ) {
    super("input", problem, remedy);
  }
}

/** In order of preference: a comma may also be a decimal mark, and a blank mere padding. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const LINES_TO_SNIFF = 50;
/** Not a row that opens with a spreadsheet's error, such as #N/A or #REF!. */
const COMMENT = /^ {0,80}#(?![A-Z#/0!?.]{1,20}[,;\t]).*/gm;

export function tableOf(source: string): Table {
  const declared = /^"?sep=(.)"?.*/i.exec(source);
  let text = source.slice(declared?.[0].length ?? 0).replace(COMMENT, headerIn);
  if (/~[ ]?[a-z]/i.test(text.slice(0, 2000))) {
    text = text.replace(/^.{0,200}tribble\(/m, "").replace(/\)[^()]{0,200}$/, "");
  }
  const delimiter = declared?.[1] ?? sniffDelimiter(text);
  if (delimiter === " ") text = text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
  return withoutTitle({ text, delimiter });
}

/** numpy writes its header as a comment. Any other comment leaves an empty line. */
function headerIn(comment: string): string {
  const text = comment.slice(0, 100).replace("#", "").trim();
  const fields = text.split(/[,;\s]+/);
  const named = Object.values(columnsNamed(fields)).filter((index) => index !== undefined);
  return isHeader(fields) && named.length === fields.length ? text : "";
}

/** Blanks the lines of words above a table's first values, when no header comes between. */
function withoutTitle(table: Table): Table {
  let titleLines = 0;
  for (const line of linesOf(table.text)) {
    const fields = line.text.slice(0, 2000).split(table.delimiter).map(unquoted);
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
    const start = line.text.slice(0, 2000);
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

export function isHeader(fields: string[]): boolean {
  const { r, c } = columnsNamed(fields);
  return r !== undefined && c !== undefined;
}

/** Whether a row holds numbers or truth values, and nothing else but gaps. */
export function isValues(fields: string[], delimiter: string): boolean {
  const filled = fields.filter((field) => field !== "");
  return filled.length > 0 && filled.every((field) => !Number.isNaN(stateIn(field, delimiter)));
}

function unquoted(field: string): string {
  const trimmed = field.trim();
  const quote = trimmed[0];
  const isQuoted =
    (quote === '"' || quote === "'") && trimmed.length > 1 && trimmed.endsWith(quote);
  return isQuoted ? trimmed.slice(1, -1).trim() : trimmed;
}

/** Calls `visit` with each row's trimmed fields until it returns "stop", and places its errors. */
export function eachRow(
  { text, delimiter }: Table,
  visit: (fields: string[], line: number) => "stop" | undefined,
): void {
  let [line, rowStart] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text into lines first, which takes many times its memory.
    fastMode: false,
    step({ data, errors, meta }, parser) {
      try {
        if (errors.length > 0) {
          const remedy = 'Close the quote, and write a quote inside a field as "".';
          throw new FieldError(data.length - 1, "a quoted field is not closed properly", remedy);
        }
        if (visit(data.map(unquoted), line) === "stop") parser.abort();
      } catch (error) {
        const before = data.slice(0, error instanceof FieldError ? error.field : 0);
        const column = before.reduce((sum, field) => sum + field.length + 1, 1);
        throw located(error, { line, column });
      }
      for (; rowStart < meta.cursor; rowStart++) if (text[rowStart] === "\n") line++;
    },
  });
}
