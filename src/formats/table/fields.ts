const TRUTHS: Record<string, number> = {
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

/** A number as R, pandas or a spreadsheet writes it (2L, 1.0, 1,0, 1e+03, a true minus), or NaN. */
export function parseNumber(field: string, delimiter: string): number {
  const digits = digitsIn(field);
  if (digits >= 0) return digits;
  if (/^-\d{1,15}$/.test(field)) return Number(field);
  if (field.length > 40) return NaN;
  const signed = field.replace(/^[\u2212\u2013]/, "-").replace(/L$/, "");
  // Where commas part the fields, a quoted "1,000" comes from a locale that groups with them.
  const isGrouped = delimiter === "," && /^-?[1-9]\d{0,2}(,\d{3})+$/.test(signed);
  const plain = isGrouped ? signed.replaceAll(",", "") : signed.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/** Nearly every field of a large table is plain digits, and this reads them fastest. */
function digitsIn(field: string): number {
  let value = field.length > 0 && field.length < 16 ? 0 : NaN;
  for (let at = 0; at < field.length && value >= 0; at++) {
    const digit = field.charCodeAt(at) - 48;
    value = digit >= 0 && digit <= 9 ? 10 * value + digit : NaN;
  }
  return value;
}

/** A cell's state: a number, or a word for alive or dead. */
export function parseState(field: string, delimiter: string): number {
  if (field === "0" || field === "1") return digitsIn(field);
  const word = field.toLowerCase();
  return Object.hasOwn(TRUTHS, word) ? TRUTHS[word]! : parseNumber(field, delimiter);
}

/** Whether a row holds numbers or truth values, and nothing else but gaps. */
export function isValues(fields: string[], delimiter: string): boolean {
  const filled = fields.filter((field) => field !== "");
  return filled.length > 0 && filled.every((field) => !Number.isNaN(parseState(field, delimiter)));
}

/** What each column of a coordinate table may be called, best first. r and y grow upward. */
const NAMES = {
  r: ["r", "row", "rows", "y"],
  c: ["c", "col", "column", "cols", "columns", "x"],
  v: ["v", "value", "alive", "state", "live", "val", "is_alive", "isalive"],
  tick: ["tick", "gen", "generation", "step"],
};

export interface Columns {
  r?: number;
  c?: number;
  v?: number;
  tick?: number;
}

/** The columns that a row names, if it is a header. A tribble writes ~r for r. */
export function findColumns(fields: string[]): Columns {
  const written = fields.map((field) => field.replace(/^[~`]{1,2}|`$/g, ""));
  const lowered = written.map((name) => name.toLowerCase());
  // An exact match wins: R names a column of row names X, and the table may have an x as well.
  const indexOf = (name: string) => (written.includes(name) ? written : lowered).indexOf(name);
  const find = (choices: string[]) => choices.map(indexOf).find((index) => index >= 0);
  return { r: find(NAMES.r), c: find(NAMES.c), v: find(NAMES.v), tick: find(NAMES.tick) };
}

export function isHeader(fields: string[]): boolean {
  const { r, c } = findColumns(fields);
  return r !== undefined && c !== undefined;
}
