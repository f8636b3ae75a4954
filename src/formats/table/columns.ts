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
export function columnsNamed(fields: string[]): Columns {
  const written = fields.map((field) => field.replace(/^[~`]{1,2}|`$/g, ""));
  const lowered = written.map((name) => name.toLowerCase());
  // An exact match wins: R names a column of row names X, and the table may have an x as well.
  const indexOf = (name: string) => (written.includes(name) ? written : lowered).indexOf(name);
  const find = (choices: string[]) => choices.map(indexOf).find((index) => index >= 0);
  return { r: find(NAMES.r), c: find(NAMES.c), v: find(NAMES.v), tick: find(NAMES.tick) };
}

export function isHeader(fields: string[]): boolean {
  const { r, c } = columnsNamed(fields);
  return r !== undefined && c !== undefined;
}
