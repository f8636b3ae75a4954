// Run-length encoding with Golly's extensions (Help > File Formats in Golly).
import type { BlockVisitor } from "../../cells/cells.js";
import { LifeError, withPlace } from "../../core/errors.js";
import { formatCount } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { countLineBreaks, findLineEnd, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";
import { WHOLE_HEADER } from "../paste/pattern-start.js";
import { HEADER_START, readRleHeader, type RleHeader } from "./rle-header.js";
import { MIN_PLAIN, scanWithKernel } from "./rle-kernel.js";

const charCode = (character: string) => character.charCodeAt(0);
const [ZERO, NINE, A, X] = [charCode("0"), charCode("9"), charCode("A"), charCode("X")];
const [P, LONE_X, Y, B, O] = [
  charCode("p"),
  charCode("x"),
  charCode("y"),
  charCode("b"),
  charCode("o"),
];
const [DOT, DOLLAR, BANG, HASH, NEWLINE] = [
  charCode("."),
  charCode("$"),
  charCode("!"),
  charCode("#"),
  charCode("\n"),
];
const LETTERS = 24;

export const rle: Reader = {
  recognises({ body }) {
    if (HEADER_START.test(body[0] ?? "")) return true;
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
    const scan = (sink: RunSink, blockSink?: BlockVisitor) =>
      scanBody(text, header, sink, blockSink);
    const { endLine, nextPattern } = endOf(text, header);
    if (nextPattern) warnings.push(firstOnlyWarning(nextPattern));
    return {
      format: "rle",
      name,
      rule,
      warnings,
      endLine,
      golly: { position, header: size, startsOdd },
      scan,
    };
  },
};

/** The line after the closing !, and the line of another pattern in the comment that follows it. */
function endOf(text: string, { body }: RleHeader): { endLine?: number; nextPattern?: number } {
  const close = closeOf(text, body.offset);
  if (close < 0) return {};
  const closeLine = body.line + countLineBreaks(text, body.offset, close);
  const endLine = closeLine + 1;
  for (const { text: after, number } of splitLines(text.slice(close + 1))) {
    const line = closeLine + number - 1;
    const start = after.trim().slice(0, 1000);
    const isCells = /^[\d.boA-X$]{3,}!$/.test(start)
      ? /[$\d]/.test(start)
      : /^[\dbo$]{40}/.test(start) && start.includes("$");
    if (isCells || WHOLE_HEADER.test(start)) return { endLine, nextPattern: line };
  }
  return { endLine };
}

/** The first ! that is not in a # comment, or -1. */
function closeOf(text: string, from: number): number {
  let at = text.indexOf("!", from);
  while (at >= 0 && text.slice(Math.max(from, text.lastIndexOf("\n", at)), at).includes("#")) {
    at = text.indexOf("!", findLineEnd(text, at));
  }
  return at;
}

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
  let count = -1;
  let tokenAt = at;
  let plainFrom = blockSink ? at : text.length;
  try {
    for (; at < text.length; at++) {
      while (at >= plainFrom && count < 0 && at + MIN_PLAIN < text.length) {
        tokenAt = at;
        ({ at, x, y } = scanWithKernel(text, { at, x, y }, blockSink!));
        // Where little is plain, trying again at once would cost more than it saves.
        if (at - tokenAt < MIN_PLAIN / 8) plainFrom = at + MIN_PLAIN;
      }
      if (at === text.length) break;
      const character = text.charCodeAt(at);
      if (count < 0) tokenAt = at;
      if (character >= ZERO && character <= NINE) {
        count = Math.max(count, 0) * 10 + (character - ZERO);
        if (count > Number.MAX_SAFE_INTEGER) throw runTooLong();
        continue;
      }
      if (character === BANG) break;
      // Golly reads a count of 0 as 1.
      const length = Math.max(count, 1);
      if (character === B || character === DOT) x += length;
      else if (character === DOLLAR) {
        x = 0;
        y += length;
      } else if (character === O || (character >= A && character <= X)) {
        sink(x, y, length, character === O ? 1 : character - A + 1);
        x += length;
      } else if (character >= P && character <= Y && isStateLetter(text.charCodeAt(at + 1))) {
        sink(x, y, length, (character - P + 1) * LETTERS + text.charCodeAt(++at) - A + 1);
        x += length;
      } else if (character === LONE_X || character === Y) {
        sink(x, y, length, 1);
        x += length;
      } else {
        if (character === HASH) at = findLineEnd(text, at) - 1;
        else if (character !== NEWLINE && !/[\s\u200b]/.test(text[at]!))
          throw badCharacter(text, (tokenAt = at));
        continue;
      }
      count = -1;
    }
    tokenAt = at;
    const rows = y + (x > 0 ? 1 : 0);
    const isClosed = at < text.length;
    if (!isClosed && (rows < headerRows || count >= 0)) throw cutShort(rows, headerRows);
    return Math.max(rows, headerRows);
  } catch (error) {
    const seen = Math.max(at, tokenAt);
    const line = body.line + countLineBreaks(text, body.offset, seen);
    const lineOffset = line === body.line ? body.lineOffset : text.lastIndexOf("\n", seen - 1) + 1;
    throw withPlace(error, { line, column: Math.max(0, tokenAt - lineOffset) + 1 });
  }
}

function isStateLetter(character: number): boolean {
  return character >= A && character <= X;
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
