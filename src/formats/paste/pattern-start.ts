// Finds where a pattern starts, in text that may have prose before it.
import { isComment } from "../common/lines.js";

/** Only this many characters are searched, so that a huge file costs no more than a small one. */
const MAX_PROSE_LENGTH = 100_000;

const RLE_SIZE = String.raw`x\s*=\s*\d+[\s,]+y\s*=\s*\d+`;
/** Away from the start of a file, a line counts as an RLE header only if it has both x and y. */
export const FULL_RLE_HEADER = new RegExp(`^${RLE_SIZE}`, "i");

const RLE_CHARACTER = String.raw`[\d.boA-Xp-y$]`;
/**
 * Matches an RLE header in the middle of a line. A size there may be part of a sentence, so cells
 * must follow it, after any rule and comment lines.
 */
const RLE_HEADER_IN_LINE = String.raw`(?<![\w({])${RLE_SIZE}(?:,? *rule *=.{1,200}?)?\s{1,99}(?:#[^\n]*\n\s{0,9}){0,9}(?=${RLE_CHARACTER}*[$!]|[\d.boA-X]{20})`;
/** Matches the header of RLE, macrocell, Life 1.0x or MCell. */
const ANY_HEADER = new RegExp(
  String.raw`^[ \t]*(?:${RLE_SIZE}|\[M\d\]|#Life 1\.0|#MCell)|${RLE_HEADER_IN_LINE}`,
  "gim",
);
/** Matches RLE that has no header: one word that ends in !, and may be wrapped over lines. */
const HEADERLESS_RLE = new RegExp(
  String.raw`(?<=^|[ \t:(>"'\x60])(?:(?=${RLE_CHARACTER}*[\d$])${RLE_CHARACTER}+\r?\n){0,999}${RLE_CHARACTER}*!`,
  "gm",
);

/** Returns the offset of the first header or headerless RLE that is not in a comment. */
export function findPatternStart(wholeText: string): number | undefined {
  const text = wholeText.slice(0, MAX_PROSE_LENGTH);
  const isInComment = ({ index }: RegExpExecArray) =>
    isComment(text.slice(text.lastIndexOf("\n", index) + 1, index).trim());
  const headerStart = [...text.matchAll(ANY_HEADER)].find((found) => !isInComment(found))?.index;
  const above = text.slice(0, headerStart);
  // This cheap test spares most files the slower search for headerless RLE.
  if (!/[\dbo.A-X$\n]!/.test(above)) return headerStart;
  const headerless = [...above.matchAll(HEADERLESS_RLE)].find(
    (found) => isRleAndNotAWord(found[0]) && !isInComment(found),
  );
  return headerless?.index ?? headerStart;
}

/** Words such as "too!" are made of RLE's letters, but have no $ and no count. */
function isRleAndNotAWord(text: string): boolean {
  return text.includes("$")
    ? /[oA-X]/.test(text)
    : /^[bo]*\d[\dbo]*!/.test(text) && text.includes("o");
}

/** Whether the text before `start` is prose: more than comments, and no part of the pattern. */
export function isProseAbove(text: string, start: number): boolean {
  const lines = text.slice(0, start).split("\n");
  const first = lines.map((line) => line.trim()).find((line) => line !== "" && !isComment(line));
  if (first === undefined) return false;
  // An unusual header, or cells with a typo, are left for the RLE reader. It accepts a header of
  // any shape, and can say where the typo is.
  if (/^(?:x|y|rule)\s*=|^[\d\s.bo]*[\d.bo]\S*\$/i.test(first)) return false;
  // Above headerless RLE, a line of nothing but RLE's characters is more of the same pattern.
  const hasHeader = /^\s*(?:x\s*=|[[#])/i.test(text.slice(start, start + 100));
  return hasHeader || !/^[\d\s.boA-X$]+$/.test(first);
}
