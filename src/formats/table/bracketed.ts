// Finds the table in text that is made of nested lists. It may have one of four shapes:
//
//     [[4, 1], [4, 2]]                        a list of rows
//     [{"r": 4, "c": 1}, {"r": 4, "c": 2}]    a list of records, whose keys become the header
//     {"r": [4, 4], "c": [1, 2]}              named columns
//     ["##..", "#.#."]                        a drawing with a string for each row
//
// The table may lie inside a larger object, which may also give a name and a rule. A first pass
// over the lists chooses the table. Its rows are not kept, but parsed again whenever they are read.
import { LifeError } from "../../core/errors.js";
import type { NameAndRule } from "../common/comments.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { splitLines } from "../common/lines.js";
import { areValues, isHeader } from "./fields.js";
import { type List, listError, parseLists } from "./list-parser.js";
import { type Row, splitIntoCharacters, type Table } from "./rows.js";

export interface BracketedTable extends NameAndRule {
  table: Table;
  warnings: string[];
}

/** `isBracketed` looks at this many characters. */
const SNIFF_LENGTH = 1 << 16;
/** Among several lists of rows, one whose key matches this is preferred to the first. */
const CELLS_KEY = /cell|live|grid|board|pattern|data/i;
/** At most this many lists of rows are considered. */
const MAX_CANDIDATES = 9;
/** At most this many named lists of values are considered as columns. */
const MAX_COLUMNS = 100;

/**
 * Whether most of the text is inside brackets, so that a CSV with a bracket in its title is not.
 * Each closing bracket, and each line that ends inside brackets, counts for. Each line of text that
 * has no list counts against.
 */
export function isBracketed(text: string): boolean {
  let depth = 0;
  let votesFor = 0;
  let votesAgainst = 0;
  for (const line of splitLines(text.slice(0, SNIFF_LENGTH))) {
    const code = line.text.replace(/"[^"]*"/g, '""').replace(/(#|\/\/).*/, "");
    let outside = "";
    let listsClosed = 0;
    for (const character of code) {
      if ("([{".includes(character)) depth++;
      else if (depth === 0) outside += character;
      else if (")]}".includes(character)) {
        depth--;
        listsClosed++;
      }
    }
    // A line with fields outside its brackets is a table's row, such as R's "[1,] 0 1 0".
    const hasFields = /(^|[\s,;|])[-+]?\d\S*[\s,;|]+[-+]?\d|^\s+[^\s,;]\S*\s+\S+\s*$/.test(outside);
    if (hasFields || (depth === 0 && listsClosed === 0 && outside.trim() !== "")) votesAgainst++;
    else votesFor += listsClosed + (depth > 0 ? 1 : 0);
  }
  return votesFor > votesAgainst;
}

export function findBracketedTable(text: string): BracketedTable | undefined {
  const metadata: Omit<BracketedTable, "table"> = { warnings: [] };
  // These are the first two lists of rows, and any later ones that have a likely key.
  const candidates = new Set<List>();
  const columns: List[] = [];
  for (const list of parseLists(text)) {
    const { parent, key, values, line } = list;
    if (!parent) break;
    if (values.includes("..."))
      throw listError("the printed list is cut short: ... leaves values out", list);
    // A rule is read only from a string. This one is a list or an object.
    if (key?.toLowerCase() === "rule")
      metadata.warnings.push(`line ${line}'s rule is not read; give it with --rule`);

    if (isRow(list)) {
      const { size } = candidates;
      if (size < 2 || (size < MAX_CANDIDATES && hasCellsKey(parent))) candidates.add(parent);
    } else if (list.hasLists) {
      metadata.name ??= findValue(list, "name");
      const rule = findValue(list, "rule");
      if (rule !== undefined) metadata.rule ??= { text: rule, place: { line } };
    } else if (key !== undefined && columns.length < MAX_COLUMNS) columns.push(list);
  }

  const chosen = [...candidates].find(hasCellsKey) ?? [...candidates][0];
  if (!chosen) {
    const table = tableFromColumns(columns) ?? tableFromStrings(columns);
    return table && { ...metadata, table };
  }
  const table = tableFromRows(text, chosen, columns);
  // A later list of rows is another pattern, unless its key suggests that it is something else.
  const next = [...candidates].find(
    (other) =>
      other.offset > chosen.offset &&
      (other.key === undefined || other.key === chosen.key || hasCellsKey(other)),
  );
  if (next) metadata.warnings.push(firstOnlyWarning(next.line));
  return { ...metadata, table };
}

function hasCellsKey({ key }: List): boolean {
  return CELLS_KEY.test(key ?? "");
}

function findValue({ values, keys }: List, lowerCaseKey: string): string | undefined {
  return values[keys.findIndex((key) => key?.toLowerCase() === lowerCaseKey)];
}

/**
 * A row is a list that has no key of its own, and holds two or more plain values. If those values
 * have keys, the row is a record, and r and c must be among the keys.
 */
function isRow({ hasLists, key, values, keys }: List): boolean {
  if (hasLists || key !== undefined || values.length < 2) return false;
  return keys[0] === undefined || isHeader(keys.map((each) => each ?? ""));
}

/** An error in any field of the row is reported at the list's opening bracket. */
function createRow(fields: string[], { line, column }: List): Row {
  return { fields, line, columnOf: () => column };
}

/** Makes the table whose rows are the lists directly inside `parent`. */
function tableFromRows(text: string, parent: List, columns: List[]): Table {
  const isRoot = !parent.parent;
  function* children(): Generator<List> {
    for (const list of parseLists(text)) {
      if (list.offset === parent.offset) return;
      if (list.parent?.offset !== parent.offset || list.hasLists) continue;
      // Outside all brackets, a list of one value such as [4] is an index or a size.
      if (!isRoot || list.values.length > 1) yield list;
    }
  }
  const [first, second] = children();
  const drawing = second ? undefined : tableFromStrings([first!]);
  if (drawing) return drawing;
  // One long list, alone or as in matrix(c(...)), does not say where its rows end.
  const isFlat = !second && first!.values.length > 3 && (parent.isCall || isRoot);
  const hasMoreThanRows = !isRoot && (parent.values.length > 0 || parent.hasKeyedLists);
  if (isFlat || hasMoreThanRows)
    throw listError("this list is not rows or cells alone", isFlat ? first! : parent);

  const isRecords = first!.keys[0] !== undefined;
  // pandas can put the names of the columns in a list of their own, beside the rows.
  const columnNames = columns.find(({ key, values }) => key === "columns" && isHeader(values));
  const header = isRecords ? first!.keys.map((key) => key ?? "") : columnNames?.values;
  function* rows(): Generator<Row> {
    if (header) yield createRow(header, first!);
    for (const list of children()) {
      const { values, keys } = list;
      const fields = isRecords ? header!.map((key) => values[keys.indexOf(key)] ?? "") : values;
      yield createRow(fields, list);
    }
  }
  return { delimiter: ",", rows };
}

/** Returns undefined unless r and c are among the columns' keys. */
function tableFromColumns(columns: List[]): Table | undefined {
  const names = columns.map(({ key }) => key!);
  if (!isHeader(names)) return undefined;
  const rowCount = Math.max(...columns.map(({ values }) => values.length));
  function* rows(): Generator<Row> {
    yield createRow(names, columns[0]!);
    for (let index = 0; index < rowCount; index++) {
      const fields = columns.map(({ values }) => values[index] ?? "");
      yield createRow(fields, columns[0]!);
    }
  }
  return { delimiter: ",", rows };
}

/** Makes a table of characters from the first of the lists that is a drawing in strings. */
function tableFromStrings(lists: List[]): Table | undefined {
  const list = lists.find(isDrawingInStrings);
  if (!list) return undefined;
  return splitIntoCharacters(() => list.values.map((text) => ({ text, number: list.line })));
}

function isDrawingInStrings({ values, keys }: List): boolean {
  const marks = new Set(values.slice(0, 50).join("").replaceAll(" ", ""));
  // [10, 11] has only two different characters, but is a cell. A leading 0 or a fourth digit shows
  // that the values are rows after all.
  const isCell =
    values.length < 4 &&
    areValues(values, ",") &&
    !values.some((value) => /^0\d|^\d{4}/.test(value));
  return (
    keys[0] === undefined && marks.size <= 2 && values.some(({ length }) => length > 1) && !isCell
  );
}

export function jsonWithoutCells(): LifeError {
  const problem = "this is JSON, but it holds no cells";
  const remedy =
    "Give it a list of rows or of [r, c] cells. If it is a manifest, use life batch --manifest FILE.";
  return new LifeError("input", problem, remedy, { line: 1, column: 1 });
}
