// Text whose fields are parted by one character, as spreadsheets, R and pandas save or print it.
import Papa from "papaparse";
import { LifeError } from "../../core/errors.js";
import { findLineEnd, splitLines } from "../common/lines.js";
import { findColumns, isHeader, isValues } from "./fields.js";
import { atField, type Row, type Table, unquote } from "./rows.js";

/** In order of preference: a comma may also be a decimal mark, and a blank mere padding. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const LINES_TO_SNIFF = 50;
const SNIFF_WIDTH = 2000;
const SNIFF_LENGTH = 800_000;
/** The text is split this much at a time, because its rows take many times its memory. */
const SLICE_LENGTH = 1 << 12;

/** A line that starts with #, unless that is a spreadsheet's error value such as #N/A or #REF!. */
const COMMENT = /^ {0,80}#(?![A-Z#/0!?.]{1,20}[,;\t]).*/gm;
/** Put before a comment, so that it can still be told from a quoted "#1" after the split. */
const COMMENT_FLAG = "\x01";
/** A Markdown table's rule, or a printed tibble's <int>. */
const FILLER = /^(:?-{2,80}:?|\+[-+]{2,400}|<[a-z]{3}>|)$/;

/** The text split each way that it might be meant, the likeliest first. */
export function splitAtDelimiters(source: string): Table[] {
  const declared = /^"?sep=(.)"?.*/i.exec(source);
  let text = source.slice(declared?.[0].length ?? 0);
  if (isTribble(text))
    text = text.replace(/^.{0,200}tribble\(/m, "").replace(/\)[^()]{0,200}$/, "");
  const start = text.slice(0, SNIFF_LENGTH);
  const present = DELIMITERS.filter((delimiter) => start.includes(delimiter));
  const delimiters = declared
    ? [declared[1]!]
    : new Set([sniffed(start) ?? present[0] ?? ",", ...present]);
  return [...delimiters].map((delimiter) => ({ delimiter, rows: () => rowsOf(text, delimiter) }));
}

export function isTribble(text: string): boolean {
  return /~[ ]?[a-z]/i.test(text.slice(0, SNIFF_WIDTH));
}

function* rowsOf(text: string, delimiter: string): Generator<Row> {
  let line = 1;
  for (let from = 0, length = SLICE_LENGTH; from < text.length;) {
    const to = findLineEnd(text, from + length);
    const slice = cleaned(text.slice(from, to), delimiter);
    const { data, errors } = Papa.parse<string[]>(slice, { delimiter, newline: "\n" });
    if (errors[0]?.code === "MissingQuotes" && to < text.length) {
      // The cut fell inside a field that has a line break.
      length *= 2;
      continue;
    }
    const hasQuotes = slice.includes('"');
    const isPlain = !/[^-\d,;\n]/.test(slice);
    for (let at = 0; at < Math.max(1, data.length); at++) {
      const written = data[at] ?? [""];
      const row = new DelimitedRow(written, line++, isPlain);
      if (at === errors[0]?.row) throw atField(unclosedQuote(), row, written.length - 1);
      if (hasQuotes) for (const field of written) line += field.match(/\n/g)?.length ?? 0;
      yield row;
    }
    [from, length] = [to + 1, SLICE_LENGTH];
  }
}

class DelimitedRow implements Row {
  readonly fields: string[];
  readonly isComment: boolean;

  constructor(
    private readonly written: string[],
    readonly line: number,
    /** Only digits and signs, so there is nothing to strip. */
    isPlain: boolean,
  ) {
    this.isComment = written[0]!.startsWith(COMMENT_FLAG);
    if (this.isComment) written[0] = written[0]!.slice(1);
    this.fields = isPlain ? written : written.map(unquote);
    if (isFiller(this.fields)) this.fields = [""];
  }

  columnOf(field: number): number {
    return this.written.slice(0, field).reduce((sum, each) => sum + each.length + 1, 1);
  }
}

function isFiller(fields: string[]): boolean {
  const startsWithDigit = fields[0]! >= "0" && fields[0]! < ":";
  return !startsWithDigit && fields.every((field) => FILLER.test(field)) && fields.some(Boolean);
}

function unclosedQuote(): LifeError {
  const remedy = 'Close the quote, and write a quote inside a field as "".';
  return new LifeError("input", "a quoted field is not closed properly", remedy);
}

/** Prepares text for splitting. No line is added or removed, so the line numbers hold. */
function cleaned(slice: string, delimiter: string): string {
  const text = slice.replaceAll("\r", "").replace(COMMENT, flagged);
  if (delimiter !== " ") return text;
  // pandas ends a wrapped heading with a backslash, and a long table with its size.
  return text.replace(/[ \t]+/g, " ").replace(/^ | (\\ ?)?$|^\[\d+ rows x \d+ columns\]$/gm, "");
}

/** Flags a comment. numpy writes its header as a comment, and that becomes an ordinary row. */
function flagged(comment: string): string {
  const text = comment.slice(0, 100).replace("#", "").trim();
  const fields = text.split(/[,;\s]+/);
  const named = Object.values(findColumns(fields)).filter((index) => index !== undefined);
  const isNumpys = isHeader(fields) && named.length === fields.length;
  return isNumpys ? text : COMMENT_FLAG + comment.trimStart().replaceAll('"', "'");
}

/** The delimiter that reveals a header; failing that, the first that gives a row of values. */
function sniffed(text: string): string | undefined {
  let lines = 0;
  for (const line of splitLines(text)) {
    const start = line.text.slice(0, SNIFF_WIDTH).replace(COMMENT, flagged);
    if (start.trim() === "" || start.startsWith(COMMENT_FLAG)) continue;
    // R heads a printed matrix with [,1] [,2], whose commas are not delimiters.
    if (/^\s*\[,1\]/.test(start)) return " ";
    const splits = DELIMITERS.filter((delimiter) => start.includes(delimiter)).map((delimiter) => ({
      delimiter,
      fields: start.split(delimiter).map(unquote),
    }));
    const best =
      splits.find(({ fields }) => isHeader(fields)) ??
      splits.find(({ fields, delimiter }) => isValues(fields.slice(0, 3), delimiter));
    if (best) return best.delimiter;
    if (++lines === LINES_TO_SNIFF) break;
  }
  return undefined;
}
