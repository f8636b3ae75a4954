import Papa from "papaparse";
import { LifeError, located } from "../../core/errors.js";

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

export function unquoted(field: string): string {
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
