// Reads run-length encoded patterns, with Golly's extensions (Help > File Formats in Golly).
//
//     x = 3, y = 3, rule = B3/S23        .O.
//     bo$2bo$3o!                         ..O
//                                        OOO
//
// After the header (see rle-header.ts) come tokens, each an optional count and a letter. b or . is
// a dead cell, o is a live one, $ ends a row and ! ends the pattern. A to X are states 1 to 24, and
// a prefix from p to y adds a multiple of 24, so pA is state 25. A lone x or y is a live cell.
// Whitespace and # comments may come anywhere, even inside a count.
import type { BlockVisitor } from "../../cells/cells.js";
import { LifeError, withPlace } from "../../core/errors.js";
import { formatCount } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { countLineBreaks, findLineEnd, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";
import { FULL_RLE_HEADER } from "../paste/pattern-start.js";
import { HEADER_START, readRleHeader, type RleHeader } from "./rle-header.js";
import { MIN_KERNEL_LENGTH, scanWithKernel } from "./rle-kernel.js";

const DIGIT_0 = "0".charCodeAt(0);
const DIGIT_9 = "9".charCodeAt(0);
const UPPER_A = "A".charCodeAt(0);
const UPPER_X = "X".charCodeAt(0);
const LOWER_B = "b".charCodeAt(0);
const LOWER_O = "o".charCodeAt(0);
const LOWER_P = "p".charCodeAt(0);
const LOWER_X = "x".charCodeAt(0);
const LOWER_Y = "y".charCodeAt(0);
const DOT = ".".charCodeAt(0);
const DOLLAR = "$".charCodeAt(0);
const EXCLAMATION_MARK = "!".charCodeAt(0);
const HASH = "#".charCodeAt(0);
const NEWLINE = "\n".charCodeAt(0);

const STATES_PER_PREFIX = 24;

export const rle: Reader = {
  recognises({ body }) {
    if (HEADER_START.test(body[0] ?? "")) return true;
    // Without a header, the text must start with tokens that end a row or make a whole pattern.
    const start = /^[\d$.boA-Xp-y]*!?/.exec(body.join("").replace(/\s/g, ""))![0];
    return /[bo.A-X]/.test(start) && (start.includes("$") || /^[\d.boA-C]+!$/.test(start));
  },

  read(text) {
    const header = readRleHeader(text);
    const { name, rule, position, startsOdd, size } = header;
    const warnings: string[] = [];
    if (!size && !text.includes("!", header.body.offset)) {
      warnings.push("the RLE has no header and no closing !, so it may have been cut short");
    }
    const { endLine, nextPatternLine } = findPatternEnd(text, header);
    if (nextPatternLine) warnings.push(firstOnlyWarning(nextPatternLine));
    return {
      format: "rle",
      name,
      rule,
      warnings,
      endLine,
      golly: { position, headerSize: size, startsOdd },
      scan: (sink, blockSink) => scanBody(text, header, sink, blockSink),
    };
  },
};

/**
 * Finds the line after the closing !. Whatever follows the ! is a comment, but if that holds a
 * header or what looks like more cells, this also gives the line of that next pattern.
 */
function findPatternEnd(
  text: string,
  { body }: RleHeader,
): { endLine?: number; nextPatternLine?: number } {
  const close = findClosingMark(text, body.offset);
  if (close < 0) return {};
  const closeLine = body.line + countLineBreaks(text, body.offset, close);
  const endLine = closeLine + 1;
  for (const line of splitLines(text.slice(close + 1))) {
    const start = line.text.trim().slice(0, 1000);
    if (looksLikeCells(start) || FULL_RLE_HEADER.test(start))
      return { endLine, nextPatternLine: closeLine + line.number - 1 };
  }
  return { endLine };
}

/** Returns the offset of the first ! that is not in a # comment, or -1 if there is none. */
function findClosingMark(text: string, from: number): number {
  let at = text.indexOf("!", from);
  while (at >= 0 && text.slice(Math.max(from, text.lastIndexOf("\n", at)), at).includes("#")) {
    at = text.indexOf("!", findLineEnd(text, at));
  }
  return at;
}

/** Whether a line is a whole small pattern, or the first line of a large one, and not a word. */
function looksLikeCells(line: string): boolean {
  return /^[\d.boA-X$]{3,}!$/.test(line)
    ? /[$\d]/.test(line)
    : /^[\dbo$]{40}/.test(line) && line.includes("$");
}

/** Reads the cells, and returns the number of rows. */
function scanBody(
  text: string,
  { body, size }: RleHeader,
  sink: RunSink,
  blockSink?: BlockVisitor,
): number {
  const headerRows = size?.height ?? 0;
  let at = body.offset;
  let x = 0;
  let y = 0;
  // This is -1 until the current token has had a digit.
  let count = -1;
  // This is the offset at which an error is reported.
  let tokenStart = at;
  let tryKernelFrom = blockSink ? at : text.length;
  try {
    for (; at < text.length; at++) {
      while (at >= tryKernelFrom && count < 0 && at + MIN_KERNEL_LENGTH < text.length) {
        tokenStart = at;
        ({ at, x, y } = scanWithKernel(text, { at, x, y }, blockSink!));
        // If the kernel could read little, trying again at once would cost more than it saves.
        if (at - tokenStart < MIN_KERNEL_LENGTH / 8) tryKernelFrom = at + MIN_KERNEL_LENGTH;
      }
      if (at === text.length) break;
      const character = text.charCodeAt(at);
      if (count < 0) tokenStart = at;
      if (character >= DIGIT_0 && character <= DIGIT_9) {
        count = Math.max(count, 0) * 10 + (character - DIGIT_0);
        if (count > Number.MAX_SAFE_INTEGER) throw runTooLong();
        continue;
      }
      if (character === EXCLAMATION_MARK) break;
      // Golly reads a count of 0 as 1.
      const length = Math.max(count, 1);
      if (character === LOWER_B || character === DOT) x += length;
      else if (character === DOLLAR) {
        x = 0;
        y += length;
      } else if (character === LOWER_O || isStateLetter(character)) {
        sink(x, y, length, character === LOWER_O ? 1 : character - UPPER_A + 1);
        x += length;
      } else if (isStatePrefix(character) && isStateLetter(text.charCodeAt(at + 1))) {
        at++;
        const base = (character - LOWER_P + 1) * STATES_PER_PREFIX;
        sink(x, y, length, base + text.charCodeAt(at) - UPPER_A + 1);
        x += length;
      } else if (character === LOWER_X || character === LOWER_Y) {
        sink(x, y, length, 1);
        x += length;
      } else {
        if (character === HASH) at = findLineEnd(text, at) - 1;
        else if (character !== NEWLINE && !/[\s\u200b]/.test(text[at]!)) {
          tokenStart = at;
          throw badCharacter(text, at);
        }
        // A comment or whitespace does not end the token, so its count is kept.
        continue;
      }
      count = -1;
    }
    tokenStart = at;
    const rows = y + (x > 0 ? 1 : 0);
    const isClosed = at < text.length;
    if (!isClosed && (rows < headerRows || count >= 0)) throw cutShort(rows, headerRows);
    return Math.max(rows, headerRows);
  } catch (error) {
    // Lines are counted only here, so that the loop above need not count them.
    const end = Math.max(at, tokenStart);
    const line = body.line + countLineBreaks(text, body.offset, end);
    const lineOffset = line === body.line ? body.lineOffset : text.lastIndexOf("\n", end - 1) + 1;
    throw withPlace(error, { line, column: Math.max(0, tokenStart - lineOffset) + 1 });
  }
}

function isStateLetter(character: number): boolean {
  return character >= UPPER_A && character <= UPPER_X;
}

function isStatePrefix(character: number): boolean {
  return character >= LOWER_P && character <= LOWER_Y;
}

function badCharacter(text: string, at: number): LifeError {
  const remedy = "RLE has counts, b (dead), o (alive), $ (next row) and a closing !.";
  return unexpectedCharacter(text, at, "the RLE", remedy);
}

function runTooLong(): LifeError {
  const problem = "this run count is over the limit of 2^53";
  return new LifeError("limit", problem, "Mend the number, or download the file again.");
}

function cutShort(rows: number, headerRows: number): LifeError {
  const where =
    rows < headerRows ? `after ${rows} of ${formatCount(headerRows, "row")}` : "in a count";
  const problem = `the RLE is cut short: it ends ${where}, with no closing !`;
  return new LifeError("input", problem, "Download or paste it again, up to the !.");
}
