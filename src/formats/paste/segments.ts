// Splits a pasted post, wiki page or chat message at the tags and fences around its code.
import { countLineBreaks } from "../common/lines.js";

/** A part of a text, without the delimiters around it. A text with none is one segment. */
export interface Segment {
  text: string;
  /** This and `column` give its start in the whole text. Both count from 1. */
  line: number;
  column: number;
  /** Whether it lies between an opening and a closing delimiter, and so holds no prose. */
  isCode: boolean;
}

/** Matches an opening or closing tag of BBCode, HTML or a wiki, such as [code] or </pre>. */
const TAG = String.raw`\[/?code(?:=[^\]\n]{0,40})?\]|</?(?:pre|code|textarea|nowiki)(?: [^<>\n]{0,200})?>`;
/**
 * Matches Markdown's fence of backticks. In a chat, a pattern may start on the line of the opening
 * fence and end on the line of the closing one.
 */
const FENCE = String.raw`\x60{3,9}(?:[\w-]{0,20}[ \t\r]*$|(?=x ?=|#[a-z]|@RULE|[\dbo]+\$| ))`;
/** Matches what is left of a forum's code box when the page is copied. Nothing marks its end. */
const FORUM_BOX = String.raw`Code:\s{1,9}Select all`;
/**
 * Matches one of LifeWiki's viewer templates up to the start of its pattern, which is one of the
 * values between the template's bars.
 */
const WIKI_VIEWER = String.raw`\{\{\s*(?:LV:Viewer\s*\||EmbedViewer(?:(?!EmbedViewer)[^]){0,2000}?\|\s*(?:rle|apgcode)\s*=)`;
const DELIMITER = new RegExp(`${TAG}|${FENCE}|${FORUM_BOX}|${WIKI_VIEWER}`, "gim");

/** No real post has more segments. In a text that does, all the rest is one segment. */
export const MAX_SEGMENTS = 2000;
/** We look back this many characters for the @RULE line above a rule's description. */
const MAX_DESCRIPTION_LENGTH = 20_000;

export function splitSegments(text: string): Segment[] {
  const segments: Segment[] = [];
  const cursor = new Cursor(text);
  // This is the delimiter just before the cursor if that opened some code, or else it is empty.
  let opener = "";
  for (const { 0: delimiter, index } of text.matchAll(DELIMITER)) {
    if (segments.length >= MAX_SEGMENTS) break;
    if (index < cursor.offset) continue;
    const isClosing = /^[[<]\//.test(delimiter) || (delimiter[0] === "`" && opener[0] === "`");
    const before = cursor.segmentTo(index, isClosing && opener !== "");
    // A tag in a file's own comments is only text, unless it closes code that is open.
    if (!before.isCode && endsInCommentOrDescription(before.text)) continue;
    segments.push(before);
    cursor.moveTo(index + delimiter.length);
    opener = isClosing ? "" : delimiter;

    if (delimiter.startsWith("{{")) {
      // A template's value ends at the next bar or brace.
      const end = cursor.offset + text.slice(cursor.offset).search(/[|}]|$/);
      segments.push(addClosingMark(cursor.segmentTo(end, true)));
      cursor.moveTo(end);
      opener = "";
    }
  }
  return [...segments, cursor.segmentTo(text.length, false)];
}

/** Whether the text ends in a comment line, or in the description that follows a @RULE line. */
function endsInCommentOrDescription(text: string): boolean {
  if (/(?:^|\n)[ \t]*[#!][^\n]*$/.test(text.slice(-1000))) return true;
  const headings = text.slice(-MAX_DESCRIPTION_LENGTH).match(/(?<=^[ \t]{0,20}@)[A-Z]+/gm);
  return headings?.at(-1) === "RULE";
}

/**
 * Adds a closing ! to a template's RLE, before any script. LifeViewer needs none, and the end of
 * the template shows that nothing was cut off.
 */
function addClosingMark(segment: Segment): Segment {
  const { text } = segment;
  const isClosedOrApgcode = /!|^\s*x[spq]\d+_/.test(text);
  if (isClosedOrApgcode) return segment;
  return { ...segment, text: text.replace(/(?<=[bo.$A-X])(?=\s*(?:#C\s*)?\[\[|\s*$)/, "!") };
}

/** Returns the part of a segment between two offsets, with its own line and column. */
export function sliceSegment(segment: Segment, start: number, end = segment.text.length): Segment {
  const cursor = new Cursor(segment.text, segment.line, segment.column);
  cursor.moveTo(start);
  return cursor.segmentTo(end, segment.isCode);
}

/** A position in a text. It only moves forward, so the text's lines are counted just once. */
export class Cursor {
  offset = 0;

  constructor(
    private readonly text: string,
    private line = 1,
    private column = 1,
  ) {}

  moveTo(offset: number): void {
    const passed = this.text.slice(this.offset, offset);
    this.line += countLineBreaks(passed, 0, passed.length);
    const lastBreak = passed.lastIndexOf("\n");
    this.column = lastBreak < 0 ? this.column + passed.length : passed.length - lastBreak;
    this.offset = offset;
  }

  /** Returns the text from the cursor to `end`. The cursor does not move. */
  segmentTo(end: number, isCode: boolean): Segment {
    const { line, column } = this;
    return { text: this.text.slice(this.offset, end), line, column, isCode };
  }
}
