// Splits a pasted post, wiki page or chat message at the tags and fences around its code.
import { countLineBreaks } from "../common/lines.js";

/** A part of a text. A file with no tags or fences is one block. */
export interface Segment {
  text: string;
  /** Where it starts, both from 1. */
  line: number;
  column: number;
  /** It lies between an opening and a closing tag or fence, so it holds no prose. */
  isCode: boolean;
}

const TAG = String.raw`\[/?code(?:=[^\]\n]{0,40})?\]|</?(?:pre|code|textarea|nowiki)(?: [^<>\n]{0,200})?>`;
/** In a chat, the pattern may start on the fence's own line and end on the other's. */
const FENCE = String.raw`\x60{3,9}(?:[\w-]{0,20}[ \t\r]*$|(?=x ?=|#[a-z]|@RULE|[\dbo]+\$| ))`;
/** What is left of a forum's code box when the page is copied. Nothing marks the box's end. */
const FORUM_BOX = String.raw`Code:\s{1,9}Select all`;
/** LifeWiki's templates. The pattern is one of the values between their bars. */
const VIEWER = String.raw`\{\{\s*(?:LV:Viewer\s*\||EmbedViewer(?:(?!EmbedViewer)[^]){0,2000}?\|\s*(?:rle|apgcode)\s*=)`;
const DELIMITER = new RegExp(`${TAG}|${FENCE}|${FORUM_BOX}|${VIEWER}`, "gim");

/** No post has more. The rest of a text that does is one block. */
export const MAX_BLOCKS = 2000;
const LONGEST_DESCRIPTION = 20_000;

export function splitSegments(text: string): Segment[] {
  const blocks: Segment[] = [];
  const cursor = new Cursor(text);
  /** The delimiter before the cursor, if it opened code. */
  let opener = "";
  for (const { 0: delimiter, index } of text.matchAll(DELIMITER)) {
    if (blocks.length >= MAX_BLOCKS) break;
    if (index < cursor.offset) continue;
    const closes = /^[[<]\//.test(delimiter) || (delimiter[0] === "`" && opener[0] === "`");
    const before = cursor.segmentTo(index, closes && opener !== "");
    // A file's own words may have tags in them. A tag that closes an open block counts even there.
    if (!before.isCode && endsInFilesWords(before.text)) continue;
    blocks.push(before);
    cursor.moveTo(index + delimiter.length);
    opener = closes ? "" : delimiter;
    if (!delimiter.startsWith("{{")) continue;
    const end = cursor.offset + text.slice(cursor.offset).search(/[|}]|$/);
    blocks.push(withRleEnded(cursor.segmentTo(end, true)));
    cursor.moveTo(end);
    opener = "";
  }
  return [...blocks, cursor.segmentTo(text.length, false)];
}

/** Whether the text ends in a comment line, or in the description that follows a @RULE line. */
function endsInFilesWords(text: string): boolean {
  if (/(?:^|\n)[ \t]*[#!][^\n]*$/.test(text.slice(-1000))) return true;
  const headings = text.slice(-LONGEST_DESCRIPTION).match(/(?<=^[ \t]{0,20}@)[A-Z]+/gm);
  return headings?.at(-1) === "RULE";
}

/** LifeViewer needs no closing !, and the template's end shows that nothing was cut off. */
function withRleEnded(block: Segment): Segment {
  if (/!|^\s*x[spq]\d+_/.test(block.text)) return block;
  return { ...block, text: block.text.replace(/(?<=[bo.$A-X])(?=\s*(?:#C\s*)?\[\[|\s*$)/, "!") };
}

/** The part of a block from one offset to another, with its own place. */
export function sliceSegment(block: Segment, start: number, end = block.text.length): Segment {
  const cursor = new Cursor(block.text, block.line, block.column);
  cursor.moveTo(start);
  return cursor.segmentTo(end, block.isCode);
}

/** Counts lines and columns as it moves forward, so that a text is walked once. */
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
    const lastFeed = passed.lastIndexOf("\n");
    this.column = lastFeed < 0 ? this.column + passed.length : passed.length - lastFeed;
    this.offset = offset;
  }

  segmentTo(end: number, isCode: boolean): Segment {
    const { line, column } = this;
    return { text: this.text.slice(this.offset, end), line, column, isCode };
  }
}
