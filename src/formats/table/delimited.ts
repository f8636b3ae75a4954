// Splits text whose fields are separated by one character, as spreadsheets, R and pandas save or
// print it. Papa Parse does the splitting. This file guesses the delimiter, and deals with comments
// and with the decoration around a printed table.
import Papa from "papaparse";
import { LifeError } from "../../core/errors.js";
import { findLineEnd, splitLines } from "../common/lines.js";
import { areValues, findColumns, isHeader } from "./fields.js";
import { type Row, type Table, withFieldPlace } from "./rows.js";

/** These are in order of preference: a comma may also be a decimal mark, and a space padding. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
/** The delimiter is guessed from this many characters at the start of the text. */
const SNIFF_LENGTH = 800_000;
/** Within those, at most this many lines are tried. */
const SNIFF_LINES = 50;
/** Only this many characters of each line are looked at. */
const SNIFF_LINE_LENGTH = 2000;
/** About this many characters are split at a time, as rows take many times the memory of text. */
const CHUNK_LENGTH = 1 << 12;

/** Matches a line that starts with #, but not with a spreadsheet's error such as #N/A or #REF!. */
const COMMENT = /^ {0,80}#(?![A-Z#/0!?.]{1,20}[,;\t]).*/gm;
/** This is put before a comment, so that it can still be told from a quoted "#1" once split. */
const COMMENT_FLAG = "\x01";
/** Matches a field that is empty or decoration: a table's ruled line, or a tibble's <int>. */
const DECORATION = /^(:?-{2,80}:?|\+[-+]{2,400}|<[a-z]{3}>|)$/;

/** Returns a table for each delimiter that the text might have, with the likeliest first. */
export function splitAtDelimiters(source: string): Table[] {
  // Excel lets a first line such as "sep=;" declare the delimiter.
  const declared = /^"?sep=(.)"?.*/i.exec(source);
  let text = source.slice(declared?.[0].length ?? 0);
  if (isTribble(text))
    text = text.replace(/^.{0,200}tribble\(/m, "").replace(/\)[^()]{0,200}$/, "");
  const start = text.slice(0, SNIFF_LENGTH);
  const present = DELIMITERS.filter((delimiter) => start.includes(delimiter));
  const delimiters = declared
    ? [declared[1]!]
    : new Set([sniffDelimiter(start) ?? present[0] ?? ",", ...present]);
  return [...delimiters].map((delimiter) => ({
    delimiter,
    rows: () => splitRows(text, delimiter),
  }));
}

/** Whether the text is R's `tribble(~r, ~c, ...)`, whose arguments are laid out like a CSV. */
export function isTribble(text: string): boolean {
  return /~[ ]?[a-z]/i.test(text.slice(0, SNIFF_LINE_LENGTH));
}

/**
 * Goes down the lines until some delimiter splits one into a header or, failing that, into values.
 */
function sniffDelimiter(text: string): string | undefined {
  let linesTried = 0;
  for (const line of splitLines(text)) {
    const start = line.text.slice(0, SNIFF_LINE_LENGTH).replace(COMMENT, flagComment);
    if (start.trim() === "" || start.startsWith(COMMENT_FLAG)) continue;
    // R labels the columns of a printed matrix [,1] [,2], and those commas are not delimiters.
    if (/^\s*\[,1\]/.test(start)) return " ";
    const splits = DELIMITERS.filter((delimiter) => start.includes(delimiter)).map((delimiter) => ({
      delimiter,
      fields: start.split(delimiter).map(unquote),
    }));
    const best =
      splits.find(({ fields }) => isHeader(fields)) ??
      splits.find(({ fields, delimiter }) => areValues(fields.slice(0, 3), delimiter));
    if (best) return best.delimiter;
    linesTried++;
    if (linesTried === SNIFF_LINES) break;
  }
  return undefined;
}

function* splitRows(text: string, delimiter: string): Generator<Row> {
  let line = 1;
  let start = 0;
  let chunkLength = CHUNK_LENGTH;
  while (start < text.length) {
    const end = findLineEnd(text, start + chunkLength);
    const chunk = prepareChunk(text.slice(start, end), delimiter);
    const { data, errors } = Papa.parse<string[]>(chunk, { delimiter, newline: "\n" });
    if (errors[0]?.code === "MissingQuotes" && end < text.length) {
      // The chunk ended inside a quoted field that has a line break, so we try a longer one.
      chunkLength *= 2;
      continue;
    }
    const hasQuotes = chunk.includes('"');
    const isOnlyIntegers = !/[^-\d,;\n]/.test(chunk);
    // An empty chunk gives no data, but is still one empty line.
    for (let at = 0; at < Math.max(1, data.length); at++) {
      const rawFields = data[at] ?? [""];
      const row = new DelimitedRow(rawFields, line++, isOnlyIntegers);
      if (at === errors[0]?.row) throw withFieldPlace(unclosedQuote(), row, rawFields.length - 1);
      if (hasQuotes) for (const field of rawFields) line += field.match(/\n/g)?.length ?? 0;
      yield row;
    }
    start = end + 1;
    chunkLength = CHUNK_LENGTH;
  }
}

/** Prepares text for Papa Parse. No line is added or removed, so the line numbers still hold. */
function prepareChunk(chunk: string, delimiter: string): string {
  const text = chunk.replaceAll("\r", "").replace(COMMENT, flagComment);
  if (delimiter !== " ") return text;
  // A printed table is aligned with runs of spaces. pandas also ends a wrapped line of labels with
  // a backslash, and a long table with its size.
  return text.replace(/[ \t]+/g, " ").replace(/^ | (\\ ?)?$|^\[\d+ rows x \d+ columns\]$/gm, "");
}

/**
 * Puts `COMMENT_FLAG` before a comment, and replaces its double quotes, which could open a field.
 * numpy writes its header as a comment, so that one becomes an ordinary row instead.
 */
function flagComment(comment: string): string {
  const text = comment.slice(0, 100).replace("#", "").trim();
  const fields = text.split(/[,;\s]+/);
  const known = Object.values(findColumns(fields)).filter((index) => index !== undefined);
  const isNumpyHeader = isHeader(fields) && known.length === fields.length;
  return isNumpyHeader ? text : COMMENT_FLAG + comment.trimStart().replaceAll('"', "'");
}

class DelimitedRow implements Row {
  readonly fields: string[];
  readonly isComment: boolean;

  /** If the text `isOnlyIntegers`, there are no spaces or quotes to strip from the fields. */
  constructor(
    private readonly rawFields: string[],
    readonly line: number,
    isOnlyIntegers: boolean,
  ) {
    this.isComment = rawFields[0]!.startsWith(COMMENT_FLAG);
    if (this.isComment) rawFields[0] = rawFields[0]!.slice(1);
    this.fields = isOnlyIntegers ? rawFields : rawFields.map(unquote);
    if (isDecoration(this.fields)) this.fields = [""];
  }

  columnOf(field: number): number {
    return this.rawFields.slice(0, field).reduce((sum, each) => sum + each.length + 1, 1);
  }
}

function isDecoration(fields: string[]): boolean {
  // This cheap test settles nearly every row of a large table. ":" is the character after "9".
  const startsWithDigit = fields[0]! >= "0" && fields[0]! < ":";
  if (startsWithDigit) return false;
  return fields.every((field) => DECORATION.test(field)) && fields.some(Boolean);
}

function unquote(field: string): string {
  const trimmed = field.trim();
  const quote = trimmed[0];
  const isQuoted =
    (quote === '"' || quote === "'") && trimmed.length > 1 && trimmed.endsWith(quote);
  return isQuoted ? trimmed.slice(1, -1).trim() : trimmed;
}

function unclosedQuote(): LifeError {
  const remedy = 'Close the quote, and write a quote inside a field as "".';
  return new LifeError("input", "a quoted field is not closed properly", remedy);
}
