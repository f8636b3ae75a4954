// Where a pattern starts in text that may have prose before it.
import { isComment } from "../common/lines.js";

/** Prose that is longer than this is not searched, so that a huge file costs nothing. */
const LONGEST_PROSE = 100_000;

const SIZE = String.raw`x\s*=\s*\d+[\s,]+y\s*=\s*\d+`;
/** Away from the start of a file, only a header with both x and y is believed. */
export const WHOLE_HEADER = new RegExp(`^${SIZE}`, "i");
const CELLS = String.raw`[\d.boA-Xp-y$]`;
/** After other words a size may be part of the sentence, so cells must follow it. */
const HEADER_IN_LINE = String.raw`(?<![\w({])${SIZE}(?:,? *rule *=.{1,200}?)?\s{1,99}(?:#[^\n]*\n\s{0,9}){0,9}(?=${CELLS}*[$!]|[\d.boA-X]{20})`;
const HEADER = new RegExp(
  String.raw`^[ \t]*(?:${SIZE}|\[M\d\]|#Life 1\.0|#MCell)|${HEADER_IN_LINE}`,
  "gim",
);
/** RLE with no header: one word up to its !, which may be wrapped over lines. */
const BARE_RLE = new RegExp(
  String.raw`(?<=^|[ \t:(>"'\x60])(?:(?=${CELLS}*[\d$])${CELLS}+\r?\n){0,999}${CELLS}*!`,
  "gm",
);

/** The offset of the first header, or of RLE that has none. */
export function findPatternStart(whole: string): number | undefined {
  const text = whole.slice(0, LONGEST_PROSE);
  const isInComment = ({ index }: RegExpExecArray) =>
    isComment(text.slice(text.lastIndexOf("\n", index) + 1, index).trim());
  const header = [...text.matchAll(HEADER)].find((found) => !isInComment(found))?.index;
  const above = text.slice(0, header);
  if (!/[\dbo.A-X$\n]!/.test(above)) return header;
  const bare = [...above.matchAll(BARE_RLE)].find(
    (found) => isCells(found[0]) && !isInComment(found),
  );
  return bare?.index ?? header;
}

/** Words such as "too!" are made of RLE's letters, but have no row's end and no count. */
function isCells(word: string): boolean {
  return word.includes("$")
    ? /[oA-X]/.test(word)
    : /^[bo]*\d[\dbo]*!/.test(word) && word.includes("o");
}

/** Whether the text above an offset is more than comments, and is not the pattern's own start. */
export function isProseAbove(text: string, start: number): boolean {
  const lines = text.slice(0, start).split("\n");
  const first = lines.map((line) => line.trim()).find((line) => line !== "" && !isComment(line));
  if (first === undefined) return false;
  // The reader takes a header of any shape, and gives the place of a typo among the cells.
  if (/^(?:x|y|rule)\s*=|^[\d\s.bo]*[\d.bo]\S*\$/i.test(first)) return false;
  const hasHeader = /^\s*(?:x\s*=|[[#])/i.test(text.slice(start, start + 100));
  return hasHeader || !/^[\d\s.boA-X$]+$/.test(first);
}
