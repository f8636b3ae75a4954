// Reads patterns that are in no Life format: whatever people, spreadsheets and programs write.
//
// First the text is split into a `Table`, which is rows of fields. There are four ways to do that:
//
//     [0 1 0; 0 0 1]              matlab-matrix.ts
//     [[4, 1], [4, 2]]            bracketed.ts, for JSON, Python, R and C
//     r,c or 0 1 0                delimited.ts, after which labels.ts drops row and column labels
//     .#. (a field a character)   rows.ts
//
// Then the table is read in one of two ways. It is a drawing if its fields are two marks, one dead
// and one alive (find-drawing.ts, drawing.ts). Otherwise it is coordinates, with a cell in each row
// (coordinates.ts). A text can often be split in several ways, so each is tried in turn.
import { isNamedByComments } from "../../core/compat.js";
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

/** "csv" is coordinates, "matrix" is a drawing in fields, and "cells" is one in characters. */
export type TableKind = "csv" | "matrix" | "cells";

/** Matches the ways in which R and pandas say that they printed only part of a table. */
const ABRIDGED =
  /^(#.{0,12} [\d,]{1,15} more (rows?|variables?)| ?\[ reached .{0,40}omitted|\.\.+ +\.\.|.{0,200}\d +\.\.\. +\d)/m;

/**
 * `kind` is the format that the user named. Without it, the content decides. This returns undefined
 * if the text is not a table of that kind, or no table at all.
 */
export function readTable(
  text: string,
  kind: TableKind | undefined,
  liveMark: string | undefined,
): ParsedPattern | undefined {
  const isFormatGiven = kind !== undefined;

  /** Reads the first of the tables that is a drawing, if any is. */
  function tryDrawings(tables: Table[], cannotBeCoordinates: boolean): ParsedPattern | undefined {
    if (kind === "csv") return undefined;
    for (const table of tables) {
      const drawing = findDrawing(table, cannotBeCoordinates);
      if (drawing) return readDrawing(drawing, isFormatGiven, liveMark);
    }
    return undefined;
  }

  const isJson = /^\s{0,80}[{[][\s[]{0,80}"/.test(text);
  const matrix = isJson ? undefined : findMatlabMatrix(text);
  const bracketed =
    matrix ??
    (isJson || (!isTribble(text) && isBracketed(text)) ? findBracketedTable(text) : undefined);
  if (bracketed) {
    const { table, name, rule, warnings } = bracketed;
    // Nobody types three columns of 0 and 1 as a MATLAB matrix and means r, c and v.
    const isMatrixOfBits = matrix !== undefined && hasOnlyBits(table);
    const parsed = tryDrawings([table], isMatrixOfBits || isFormatGiven) ?? readCoordinates(table);
    parsed.warnings?.push(...warnings);
    return { ...parsed, name, rule, endLine: Infinity };
  }
  if (isJson) throw jsonWithoutCells();

  const characters = splitIntoCharacters(() => splitLines(text));
  const delimited = splitAtDelimiters(text).map(dropLabels);
  const likeliest = delimited[0]!;
  const isTable = kind === "csv" || looksLikeTable(readFileHead(text));
  if (isTable) refuseAbridged(text);

  let candidates = [...delimited, characters];
  if (kind === "cells") candidates = [characters, ...delimited];
  // Coordinates are not split in any other way, because they might then look like a drawing.
  else if (!isFormatGiven && looksLikeCoordinates(likeliest)) candidates = [likeliest];
  const drawing = tryDrawings(candidates, isFormatGiven);
  if (drawing) {
    const { name, rule } = readDrawingComments(text);
    return { name: isNamedByComments(drawing.format) ? name : undefined, rule, ...drawing };
  }
  const mayBeCoordinates = kind === undefined || kind === "csv";
  return isTable && mayBeCoordinates ? readCoordinates(likeliest) : undefined;
}

/** Whether the first rows hold nothing but 0 and 1, or true and false. */
function hasOnlyBits(table: Table): boolean {
  return readFirstRows(table).every(({ fields }) =>
    fields.every((field) => /^[01tf]/.test(field) && !/\d\d/.test(field)),
  );
}

function refuseAbridged(text: string): void {
  const found = ABRIDGED.exec(text);
  if (!found) return;
  let line = 1;
  for (const each of splitLines(text.slice(0, found.index + 1))) line = each.number;
  const problem = "the printed table is cut short: cells are left out";
  const remedy = "Save it as CSV, or print it whole, as with print(n = Inf).";
  throw new LifeError("input", problem, remedy, { line, column: 1 });
}

/** Whether some line has numbers as fields, or is a header, which may have no rows below it. */
function looksLikeTable({ body }: FileHead): boolean {
  const isNumber = (field: string) => /^["']?[-+\u2212]?\d[\d.eE+-]*L?["')]?$/.test(field);
  const isRow = (line: string) => {
    const fields = line.split(/[,;|\s]/);
    const numbers = fields.filter(isNumber).length;
    // A line with only one number could be a sentence, unless its commas have no space after them.
    return numbers > 1 || (numbers === 1 && /\S[,;|]\S|^[,;]|[,;]$|\t/.test(line));
  };
  const isBareHeader = (line: string) => /^("?\w{0,12}"?[,;\t])+"?\w{1,12}"?$/.test(line);
  return body.some((line) => isRow(line) || isBareHeader(line));
}
