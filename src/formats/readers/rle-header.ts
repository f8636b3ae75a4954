// Reads everything in an RLE file that comes before its cells. Each of these lines is optional:
//
//     #CXRLE Pos=-1,-1 Gen=7         Golly's position and generation, which count only at the top
//     #N Glider                      the name, among other comments
//     x = 3, y = 3, rule = B3/S23    the header line
import { LifeError } from "../../core/errors.js";
import type { Point, Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { parseKeyedComment } from "../common/comments.js";
import { isComment, type Line, splitLines } from "../common/lines.js";
import type { WrittenRule } from "../common/reader.js";

export interface RleHeader {
  name?: string;
  rule?: WrittenRule;
  position?: Point;
  startsOdd?: boolean;
  size?: Size;
  /** Where the cells start: the offset in the text, and the number and offset of that line. */
  body: { offset: number; line: number; lineOffset: number };
}

/**
 * Matches the start of a header line. A line of cells may begin with x too, but never has an equals
 * sign. An assignment in a program, such as "x = [0 1 0]", does not match either.
 */
export const HEADER_START = /^(?:x|y|rule)\s*=(?!\s*[\w.{}]*[[(])/i;

/** Lines are cut to this length. A rule that gets cut is still too long, and so is refused. */
const MAX_LINE_LENGTH = LIMITS.ruleLength + 200;

/** A chat window may have joined the lines. This matches where cells start on the header line. */
const CELLS_AFTER_HEADER = /(?<=[^\s=,]\s+)(?=[\d.boA-Xp-y]*[$!]|\d*[bo](?:\d*[bo])+\s+\S*[$!])/;
/**
 * Captures "rule = " and then the rule. A rule may hold commas, so it runs to the next key, to a
 * comment or to the end of the line.
 */
const RULE_WITH_KEY = /(rules?\s*[=:\s]\s*)(?!\s*=)(.*?)(?:[,;]\s*[a-z]+\s*=.*|\s#.*)?$/i;
/**
 * Captures "y = 3, " and then any text that has no key. That is taken for the rule too, so that a
 * rule is either read or refused, and never missed.
 */
const RULE_WITHOUT_KEY = /(y\s*=\s*\d+[\s,;]+)([^\s,;#=][^=]*)$/i;

export function readRleHeader(text: string): RleHeader {
  const header: RleHeader = { body: { offset: text.length, line: 1, lineOffset: 0 } };
  let isLeadingCxrle = true;

  for (const line of splitLines(text)) {
    const trimmed = line.text.trim().slice(0, MAX_LINE_LENGTH);
    if (trimmed === "") continue;
    isLeadingCxrle &&= trimmed.startsWith("#CXRLE");
    if (isLeadingCxrle) {
      const position = /Pos\s*=\s*(-?\d{1,15})\s*,\s*(-?\d{1,15})/.exec(trimmed);
      if (position) header.position = { x: Number(position[1]), y: Number(position[2]) };
      header.startsOdd ||= /Gen\s*=\s*\d*[13579]\b/.test(trimmed);
    } else if (isComment(trimmed)) {
      readComment(trimmed, line.number, header);
    } else {
      header.body = { offset: line.offset, line: line.number, lineOffset: line.offset };
      if (HEADER_START.test(trimmed)) {
        readHeaderLine(line, header);
        readRuleBelowHeader(text, header);
      }
      break;
    }
  }
  return header;
}

function readComment(comment: string, line: number, header: RleHeader): void {
  const [, key, value] = parseKeyedComment(comment);
  if (key === "N") header.name ??= value;
  // #R is a position in RLE, but a rule in Life 1.05, and people mix them up.
  if (key === "r" || (key === "R" && /^\d*\/\d+$|^[bs]\d*\/[bs]\d*$/i.test(value!)))
    header.rule = { text: value!, place: { line } };
}

function readHeaderLine({ text, number: line, offset }: Line, header: RleHeader): void {
  const start = text.slice(0, MAX_LINE_LENGTH);
  const cellsAt = CELLS_AFTER_HEADER.exec(start)?.index;
  const settings = start.slice(0, cellsAt);
  header.body = { offset: offset + (cellsAt ?? text.length), line, lineOffset: offset };
  header.size = { width: readSide(settings, "x", line), height: readSide(settings, "y", line) };

  const found = RULE_WITH_KEY.exec(settings) ?? RULE_WITHOUT_KEY.exec(settings);
  const ruleText = found?.[2]!.replace(/^["']|["',;\s]{1,9}$/g, "");
  if (found && ruleText)
    header.rule = { text: ruleText, place: { line, column: found.index + found[1]!.length + 1 } };
}

/** Reads the width or the height from the header line. One that is missing or negative is 0. */
function readSide(settings: string, key: "x" | "y", line: number): number {
  const found = new RegExp(String.raw`(?<![a-z])${key}\s*=\s*([^\s,;]*)`, "i").exec(settings);
  if (!found) return 0;
  if (/^-?\d+$/.test(found[1]!)) return Math.max(0, Number(found[1]));
  const remedy = "The header reads like: x = 3, y = 3, rule = B3/S23";
  const place = { line, column: found.index + 1 };
  throw new LifeError("input", `${key} in the RLE header is not a number`, remedy, place);
}

/**
 * A rule may be on a line of its own between the header line and the cells. This moves the start of
 * the cells past such a line, and takes its rule unless one has been given already.
 */
function readRuleBelowHeader(text: string, header: RleHeader): void {
  const { offset: startOffset, line: startLine } = header.body;
  for (const below of splitLines(text.slice(startOffset))) {
    const trimmed = below.text.trim().slice(0, MAX_LINE_LENGTH);
    const rule = /^(?:#r\s|#R\s(?=\d*\/)|rule\s*=)\s*(.+)/.exec(trimmed)?.[1];
    if (rule) {
      const line = startLine + below.number - 1;
      const lineOffset = startOffset + below.offset;
      header.rule ??= { text: rule, place: { line } };
      header.body = { offset: lineOffset + below.text.length, line, lineOffset };
    } else if (trimmed !== "" && !trimmed.startsWith("#")) return;
  }
}
