// Interprets a table's fields: as numbers, as states, or as the names of columns.

const STATE_WORDS: Record<string, number> = {
  true: 1,
  t: 1,
  yes: 1,
  y: 1,
  alive: 1,
  false: 0,
  f: 0,
  no: 0,
  n: 0,
  dead: 0,
};

/** The names that each column of a coordinate table may have, best first. r and y grow upward. */
const COLUMN_NAMES = {
  r: ["r", "row", "rows", "y"],
  c: ["c", "col", "column", "cols", "columns", "x"],
  v: ["v", "value", "alive", "state", "live", "val", "is_alive", "isalive"],
  tick: ["tick", "gen", "generation", "step"],
};

/** The index of the field that holds each column of a coordinate table. v is the cell's state. */
export interface Columns {
  r?: number;
  c?: number;
  v?: number;
  tick?: number;
}

/**
 * Parses a number as R, pandas or a spreadsheet may write it: 2L, 1.0, 1,0 or 1e+03, and perhaps
 * with a typographic minus sign. It returns NaN for anything else.
 */
export function parseNumber(field: string, delimiter: string): number {
  const digits = parseDigits(field);
  if (digits >= 0) return digits;
  if (/^-\d{1,15}$/.test(field)) return Number(field);
  if (field.length > 40) return NaN;
  const signed = field.replace(/^[\u2212\u2013]/, "-").replace(/L$/, "");
  // A locale that separates fields with commas does not use them as decimal marks, so a quoted
  // "1,000" there is a thousand.
  const hasThousands = delimiter === "," && /^-?[1-9]\d{0,2}(,\d{3})+$/.test(signed);
  const plain = hasThousands ? signed.replaceAll(",", "") : signed.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/**
 * Parses 1 to 15 digits, or returns NaN. Nearly every field of a large table is plain digits, and
 * this is the fastest way to read them.
 */
function parseDigits(field: string): number {
  let value = field.length > 0 && field.length < 16 ? 0 : NaN;
  for (let at = 0; at < field.length && value >= 0; at++) {
    const digit = field.charCodeAt(at) - 48;
    value = digit >= 0 && digit <= 9 ? 10 * value + digit : NaN;
  }
  return value;
}

/** Parses a number, or a word for alive or dead such as TRUE. It returns NaN for anything else. */
export function parseState(field: string, delimiter: string): number {
  if (field === "0" || field === "1") return parseDigits(field);
  const word = field.toLowerCase();
  return Object.hasOwn(STATE_WORDS, word) ? STATE_WORDS[word]! : parseNumber(field, delimiter);
}

/** Whether there is some field that is not empty, and each such field is a number or a state. */
export function areValues(fields: string[], delimiter: string): boolean {
  const filled = fields.filter((field) => field !== "");
  return filled.length > 0 && filled.every((field) => !Number.isNaN(parseState(field, delimiter)));
}

/** Finds the columns that these fields name. R may write the name r as ~r or `r`. */
export function findColumns(fields: string[]): Columns {
  const names = fields.map((field) => field.replace(/^[~`]{1,2}|`$/g, ""));
  const lowerCase = names.map((name) => name.toLowerCase());
  // An exact match wins: R calls a column of row names X, and the table may have an x as well.
  const indexOf = (name: string) => (names.includes(name) ? names : lowerCase).indexOf(name);
  const find = (choices: string[]) => choices.map(indexOf).find((index) => index >= 0);
  const { r, c, v, tick } = COLUMN_NAMES;
  return { r: find(r), c: find(c), v: find(v), tick: find(tick) };
}

/** Whether the fields are the header of a coordinate table, which must name both r and c. */
export function isHeader(fields: string[]): boolean {
  const { r, c } = findColumns(fields);
  return r !== undefined && c !== undefined;
}
