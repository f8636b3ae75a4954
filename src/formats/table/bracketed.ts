// Finds the table in bracketed text: a list of rows, of records or of strings, or named columns.
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { splitLines } from "../common/lines.js";
import type { ParsedPattern } from "../common/reader.js";
import { isHeader, isValues } from "./fields.js";
import { type List, listError, parseLists } from "./list-parser.js";
import { type Row, splitIntoCharacters, type Table } from "./rows.js";

const SAMPLE_LENGTH = 1 << 16;
/** Among several lists of rows, one of these names is preferred to the first. */
const CELLS_KEY = /cell|live|grid|board|pattern|data/i;

/** Whether most of the text is inside brackets. A CSV with a bracket in its title is not. */
export function isBracketed(text: string): boolean {
  let [depth, inside, outside] = [0, 0, 0];
  for (const line of splitLines(text.slice(0, SAMPLE_LENGTH))) {
    const code = line.text.replace(/"[^"]*"/g, '""').replace(/(#|\/\/).*/, "");
    let bare = "";
    const before = inside;
    for (const character of code) {
      if ("([{".includes(character)) depth++;
      else if (depth === 0) bare += character;
      else if (")]}".includes(character)) [depth, inside] = [depth - 1, inside + 1];
    }
    const hasNumbers = /(^|[\s,;|])[-+]?\d\S*[\s,;|]+[-+]?\d|^\s+[^\s,;]\S*\s+\S+\s*$/.test(bare);
    if (hasNumbers) inside = before;
    if (hasNumbers || (depth === 0 && inside === before && bare.trim() !== "")) outside++;
    else if (depth > 0) inside++;
  }
  return inside > outside;
}

export interface BracketedTable extends Pick<ParsedPattern, "name" | "rule"> {
  table: Table;
  warnings: string[];
}

export function findBracketedTable(text: string): BracketedTable | undefined {
  const found: Omit<BracketedTable, "table"> = { warnings: [] };
  /** The first two lists of rows, and any with a likely name. */
  const tables = new Set<List>();
  const columns: List[] = [];
  for (const list of parseLists(text)) {
    const { parent, key, values, keys, line } = list;
    if (!parent) break;
    if (values.includes("..."))
      throw listError("the printed list is cut short: ... leaves values out", list);
    if (key?.toLowerCase() === "rule")
      found.warnings.push(`line ${line}'s rule is not read; give it with --rule`);
    if (isRow(list)) {
      if (tables.size < 2 || (tables.size < 9 && CELLS_KEY.test(parent.key ?? "")))
        tables.add(parent);
    } else if (!list.hasLists && key !== undefined && columns.length < 100) columns.push(list);
    const valueOf = (name: string) =>
      values[keys.findIndex((each) => each?.toLowerCase() === name)];
    if (!list.hasLists) continue;
    const rule = valueOf("rule");
    found.name ??= valueOf("name");
    if (rule !== undefined) found.rule ??= { text: rule, place: { line } };
  }

  const chosen = [...tables].find(({ key }) => CELLS_KEY.test(key ?? "")) ?? [...tables][0];
  const table = chosen
    ? rowsUnder(text, chosen, columns)
    : (fromColumns(columns) ?? fromStrings(columns));
  const next = [...tables].find(
    (other) =>
      other.offset > chosen!.offset &&
      (other.key === undefined || other.key === chosen!.key || CELLS_KEY.test(other.key)),
  );
  if (next) found.warnings.push(firstOnlyWarning(next.line));
  return table && { ...found, table };
}

/**
 * A row is an unnamed list of plain values. If the values have keys, r and c must be among them.
 */
function isRow({ hasLists, key, values, keys }: List): boolean {
  if (hasLists || key !== undefined || values.length < 2) return false;
  return keys[0] === undefined || isHeader(keys.map((each) => each ?? ""));
}

function rowOf(fields: string[], { line, column }: List): Row {
  return { fields, line, columnOf: () => column };
}

function rowsUnder(text: string, parent: List, columns: List[]): Table {
  function* lists(): Generator<List> {
    for (const list of parseLists(text)) {
      if (list.offset === parent.offset) return;
      if (list.parent?.offset !== parent.offset || list.hasLists) continue;
      // Outside all brackets, [4] is an index or a size.
      if (parent.parent || list.values.length > 1) yield list;
    }
  }
  const [first, second] = lists();
  const strings = second ? undefined : fromStrings([first!]);
  if (strings) return strings;
  const isFlat = !second && first!.values.length > 3 && (parent.isCall || !parent.parent);
  if (isFlat || (parent.parent && (parent.values.length > 0 || parent.hasKeyedLists))) {
    throw listError("this list is not rows or cells alone", isFlat ? first! : parent);
  }

  const isRecords = first!.keys[0] !== undefined;
  // pandas can put the names of the columns beside the rows.
  const named = columns.find(({ key, values }) => key === "columns" && isHeader(values))?.values;
  const header = isRecords ? first!.keys.map((key) => key ?? "") : named;
  function* rows(): Generator<Row> {
    if (header) yield rowOf(header, first!);
    for (const list of lists()) {
      const { values, keys } = list;
      yield rowOf(isRecords ? header!.map((key) => values[keys.indexOf(key)] ?? "") : values, list);
    }
  }
  return { delimiter: ",", rows };
}

function fromColumns(all: List[]): Table | undefined {
  const names = all.map(({ key }) => key!);
  if (!isHeader(names)) return undefined;
  const length = Math.max(...all.map(({ values }) => values.length));
  function* rows(): Generator<Row> {
    yield rowOf(names, all[0]!);
    for (let at = 0; at < length; at++)
      yield rowOf(
        all.map(({ values }) => values[at] ?? ""),
        all[0]!,
      );
  }
  return { delimiter: ",", rows };
}

/** A drawing with a string for each row. */
function fromStrings(lists: List[]): Table | undefined {
  const isDrawn = ({ values, keys }: List) => {
    const marks = new Set(values.slice(0, 50).join("").replaceAll(" ", ""));
    const isPair =
      values.length < 4 &&
      isValues(values, ",") &&
      !values.some((value) => /^0\d|^\d{4}/.test(value));
    return (
      keys[0] === undefined && marks.size <= 2 && values.some(({ length }) => length > 1) && !isPair
    );
  };
  const list = lists.find(isDrawn);
  return (
    list && splitIntoCharacters(() => list.values.map((text) => ({ text, number: list.line })))
  );
}

export function jsonWithoutCells(): LifeError {
  const remedy =
    "Give it a list of rows or of [r, c] cells. If it is a manifest, use life batch --manifest FILE.";
  return new LifeError("input", "this is JSON, but it holds no cells", remedy, {
    line: 1,
    column: 1,
  });
}
