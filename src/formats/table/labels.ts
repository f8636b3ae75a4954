// Headings that only count the columns, and the names of rows. Neither says anything about cells.
import { isHeader, isValues, parseState } from "./fields.js";
import { dropFirstFields, filledLength, readFirstRows, type Row, type Table } from "./rows.js";

/** Headings such as V1 V2, [,1] [,2], 0 1 2 3 or A B C D, from the field `from` on. */
interface Counting {
  from: number;
  length: number;
  nameOf(column: number): string;
}

/** Rows are held in case the table is wrapped. No pattern is this high, so holding stops here. */
const MAX_HELD = 10_000;

export function dropLabels(table: Table): Table {
  const head = readFirstRows(table).filter(({ isComment }) => !isComment);
  for (const [at, heading] of head.entries()) {
    const counting = countingIn(heading.fields);
    const body = head.slice(at + 1);
    if (counting && body.length > 0) {
      // R and pandas print no heading above the rows' names.
      const isShifted = filledLength(body[0]!.fields) === counting.from + counting.length + 1;
      const names = counting.from + Number(isShifted);
      if (isHeading(counting, names, body, table.delimiter)) {
        return { ...table, rows: () => below(table, heading, counting, names) };
      }
    }
    if (at > 5 || isHeader(heading.fields) || isValues(heading.fields, table.delimiter)) break;
  }
  return hasRowNames(head) ? withoutFirstColumn(table) : table;
}

function countingIn(fields: string[]): Counting | undefined {
  for (let from = 0; from < 3; from++) {
    const names = fields.slice(from, filledLength(fields));
    const [, before, first, after] = /^(\D{0,12})([01])(\D{0,3})$/.exec(names[0] ?? "") ?? [];
    const nameOf =
      first === undefined
        ? (column: number) => lettersOf(column, names[0] === "a")
        : (column: number) => before! + (Number(first) + column) + after!;
    const isEnough = names.length > (first === undefined ? 3 : 1);
    if (isEnough && names.every((name, column) => name === nameOf(column))) {
      return { from, length: names.length, nameOf };
    }
    if (/^[\d.-]/.test(fields[from] ?? "")) break;
  }
  return undefined;
}

/** A spreadsheet's A to Z, then AA. */
function lettersOf(column: number, isSmall: boolean): string {
  const last = String.fromCharCode((isSmall ? 97 : 65) + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1, isSmall) + last;
}

/** Bare numbers such as 0,1 could also be a cell or a row of a drawing, so they need more proof. */
function isHeading(counting: Counting, names: number, body: Row[], delimiter: string): boolean {
  if (counting.length > 3 || !/^\d/.test(counting.nameOf(0))) return true;
  if (names === 0 || (counting.from === 0 && delimiter !== " ")) return false;
  if (body.some(({ fields }) => !fields[names - 1])) return false;
  const isDrawn = (field: string) => [0, 1].includes(parseState(field || "0", delimiter));
  const hasATwo = counting.nameOf(counting.length - 1) !== "1";
  return (
    hasATwo ||
    (names === 1 && body[0]!.fields[0] === "0") ||
    !body.every(({ fields }) => fields.every(isDrawn))
  );
}

/**
 * The rows below the headings, without their names. R and pandas wrap a wide table into parts,
 * each under its own headings, and those are joined side by side again.
 */
function* below(table: Table, heading: Row, counting: Counting, names: number): Generator<Row> {
  let held: Row[] | undefined = table.delimiter === " " && counting.length > 3 ? [] : undefined;
  let columns = counting.length;
  let joinAt = Infinity;
  const isHeadingFrom = (first: number, fields: string[]) =>
    fields.every((field, at) => field === counting.nameOf(first + at));
  for (const whole of table.rows()) {
    if (whole.line <= heading.line) continue;
    const isAgain =
      whole.fields[counting.from + 1] === counting.nameOf(1) &&
      whole.fields.join() === heading.fields.join();
    const row = isAgain
      ? { fields: ["heading"], line: whole.line, columnOf: () => 1, isHeading: true }
      : dropFirstFields(whole, names);
    if (!held) yield row;
    else if (filledLength(whole.fields) === 0) continue;
    else if (isHeadingFrom(columns, whole.fields))
      [columns, joinAt] = [columns + whole.fields.length, 0];
    else if (joinAt < held.length && !isAgain)
      held[joinAt++]!.fields.push(...row.fields.slice(0, MAX_HELD));
    else if (isAgain || held.push(row) > MAX_HELD) {
      yield* isAgain ? [...held, row] : held;
      held = undefined;
    } else joinAt = Infinity;
  }
  yield* held ?? [];
}

/**
 * Finds row names where there are no headings: the first fields all differ, and the rest are two
 * marks.
 */
function hasRowNames(head: Row[]): boolean {
  const rows = head
    .filter(({ fields }) => fields.length > 4 && new Set(fields.slice(1)).size <= 2)
    .slice(0, 3);
  const names = new Set(rows.map(({ fields }) => fields[0]));
  const isWide = rows.some(({ fields }) => filledLength(fields) > 4);
  return (
    names.size === 3 && !names.has("") && isWide && !head.some(({ fields }) => isHeader(fields))
  );
}

function withoutFirstColumn(table: Table): Table {
  function* rows(): Generator<Row> {
    for (const row of table.rows()) yield dropFirstFields(row, row.fields.length > 4 ? 1 : 0);
  }
  return { ...table, rows };
}

export function titleWarning(firstRowsLine: number): string {
  return `took the text above line ${firstRowsLine} for a title`;
}
