// Patterns as people and their programs write them, in no format of their own. The text is split
// into rows of fields, its headings are dropped, and what is left is a drawing or coordinates.
import { LifeError } from "../../core/errors.js";
import { readDrawingComments } from "../common/comments.js";
import { readFileHead, splitLines } from "../common/lines.js";
import type { FileHead, ParsedPattern } from "../common/reader.js";
import { findBracketedTable, isBracketed, jsonWithoutCells } from "./bracketed.js";
import { looksLikeCoordinates, readCoordinates } from "./coordinates.js";
import { isTribble, splitAtDelimiters } from "./delimited.js";
import { readDrawing } from "./drawing.js";
import { findDrawing } from "./find-drawing.js";
import { dropLabels } from "./labels.js";
import { findMatlabMatrix } from "./matlab-matrix.js";
import { readFirstRows, splitIntoCharacters, type Table } from "./rows.js";

/** Coordinates, a drawing in fields, or a drawing in characters. */
export type TableKind = "csv" | "matrix" | "cells";

/** How R and pandas say that they printed only part of a table. */
const ABRIDGED =
  /^(#.{0,12} [\d,]{1,15} more (rows?|variables?)| ?\[ reached .{0,40}omitted|\.\.+ +\.\.|.{0,200}\d +\.\.\. +\d)/m;

/** Without `kind`, what the fields hold decides. Undefined when the text is no table at all. */
export function readTable(
  text: string,
  kind: TableKind | undefined,
  liveMark: string | undefined,
): ParsedPattern | undefined {
  const drawn = (tables: Table[], isDrawing = kind !== undefined): ParsedPattern | undefined => {
    for (const table of kind === "csv" ? [] : tables) {
      const drawing = findDrawing(table, isDrawing);
      if (drawing) return readDrawing(drawing, kind !== undefined, liveMark);
    }
    return undefined;
  };

  const isJson = /^\s{0,80}[{[][\s[]{0,80}"/.test(text);
  const matrix = isJson ? undefined : findMatlabMatrix(text);
  const lists =
    matrix ??
    (isJson || (!isTribble(text) && isBracketed(text)) ? findBracketedTable(text) : undefined);
  if (lists) {
    const { table, name, rule, warnings } = lists;
    // Nobody types three columns of 0 and 1 as a matrix and means r, c and v.
    const draft =
      drawn([table], (matrix && isOfBits(table)) || undefined) ?? readCoordinates(table);
    draft.warnings?.push(...warnings);
    return { ...draft, name, rule, endLine: Infinity };
  }
  if (isJson) throw jsonWithoutCells();

  const characters = splitIntoCharacters(() => splitLines(text));
  const tables = splitAtDelimiters(text).map(dropLabels);
  const isTable = kind === "csv" || looksLikeTable(readFileHead(text));
  if (isTable) refuseAbridged(text);
  // Coordinates are not split any other way, because they might then look like a drawing.
  const others =
    kind === undefined && looksLikeCoordinates(tables[0]!) ? [tables[0]!] : [...tables, characters];
  const drawing = drawn(kind === "cells" ? [characters, ...tables] : others);
  if (drawing) {
    const { name, rule } = readDrawingComments(text);
    // A matrix is named after its file. Taking a name from its comments would change released
    // outputs.
    return { name: drawing.format === "cells" ? name : undefined, rule, ...drawing };
  }
  if (!isTable || (kind ?? "csv") !== "csv") return undefined;
  return readCoordinates(tables[0]!);
}

function isOfBits(table: Table): boolean {
  return readFirstRows(table).every(({ fields }) =>
    fields.every((field) => /^[01tf]/.test(field) && !/\d\d/.test(field)),
  );
}

function refuseAbridged(text: string): void {
  const found = ABRIDGED.exec(text);
  if (!found) return;
  let line = 1;
  for (const each of splitLines(text.slice(0, found.index + 1))) line = each.number;
  const remedy = "Save it as CSV, or print it whole, as with print(n = Inf).";
  throw new LifeError("input", "the printed table is cut short: cells are left out", remedy, {
    line,
    column: 1,
  });
}

/** A line with a number as a field, or a header with no rows below it. */
function looksLikeTable({ body }: FileHead): boolean {
  const isNumber = (field: string) => /^["']?[-+\u2212]?\d[\d.eE+-]*L?["')]?$/.test(field);
  const isRow = (line: string) => {
    const fields = line.split(/[,;|\s]/);
    const numbers = fields.filter(isNumber).length;
    // With only one number it could be a sentence, unless its commas have no blank after them.
    return numbers > 1 || (numbers === 1 && /\S[,;|]\S|^[,;]|[,;]$|\t/.test(line));
  };
  const isBareHeader = (line: string) => /^("?\w{0,12}"?[,;\t])+"?\w{1,12}"?$/.test(line);
  return body.some((line) => isRow(line) || isBareHeader(line));
}
