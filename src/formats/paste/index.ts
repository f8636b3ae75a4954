// Finds the pattern and any rule files in a text that may be a forum post, a wiki page or a chat
// message, so that no reader has to know about prose.
//
//     Try this rule:                  prose
//     [code]@RULE Ember ...[/code]    a rule file
//     with [code]x = 2, y = 1 ...     the pattern
//
// The text is split into segments at its tags and fences (segments.ts), and the rule files are cut
// out of those (rules.ts). The first segment left that some reader recognises is the pattern, once
// any prose above its start is skipped (pattern-start.ts). An ordinary pattern file is one segment,
// and comes through unchanged.
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import type { PastedRule } from "../common/reader.js";
import { findPatternStart, isProseAbove } from "./pattern-start.js";
import { splitOutRules } from "./rules.js";
import { type Segment, sliceSegment, splitSegments } from "./segments.js";

export interface Paste {
  /**
   * The pattern's text. Whitespace takes the place of whatever came before it, so that an error
   * gets the line and column that it has in the file.
   */
  pattern: string;
  /** All the text but the rule files and the tags, with each part on its original line. */
  textOutsideRules: string;
  rules: PastedRule[];
  warnings: string[];
}

interface Candidate {
  segment: Segment;
  /** Says that prose was skipped, if any was. */
  warning?: string;
}

/** Matches two lines with no small letters, as a table or a drawing has and prose does not. */
const TWO_WORDLESS_LINES = /^[^a-z\n]{2,}\n[^a-z\n]{2,}$/m;

/** `isRecognised` says whether some reader takes a text for its own format. */
export function parsePaste(text: string, isRecognised: (text: string) => boolean): Paste {
  const segments = splitSegments(removeQuoting(text)).flatMap(splitOutRules);
  const rules = segments.flatMap(({ name, text, line }) => (name ? [{ name, text, line }] : []));
  const others = segments.filter(({ name, text }) => !name && /\S/.test(text));
  const isWhole = segments.length === 1;
  const textOutsideRules = isWhole ? segments[0]!.text : joinInPlace(others);

  const [first, second] = isWhole ? others.map(skipProse) : findPatterns(others, isRecognised);
  // No reader recognises a table, or a drawing in unusual marks, without reading it. So if nothing
  // was recognised, we guess at a code segment that has several lines or a bracket.
  const code = others.filter(({ isCode }) => isCode);
  const [guess, secondGuess] = first ? [] : code.filter(({ text }) => /\n|\]/.test(text.trim()));
  const chosen = first?.segment ?? guess;
  if (!chosen && rules[0] && !others.some(({ text }) => TWO_WORDLESS_LINES.test(text)))
    throw ruleWithoutPattern(rules[0]);
  if (!chosen || !isRecognised(chosen.text)) refuseViewerWithoutCells(others);

  const next = second?.segment ?? secondGuess;
  const warnings = [first?.warning, next && firstOnlyWarning(next.line)];
  return {
    pattern: chosen ? joinInPlace([chosen]) : textOutsideRules,
    textOutsideRules,
    rules,
    warnings: warnings.filter((warning) => warning !== undefined),
  };
}

/** Removes Markdown's backslash escapes and a reply's > marks, if the text seems to have them. */
export function removeQuoting(text: string): string {
  const start = text.slice(0, 20_000);
  const hasEscapes = /^[^!#\n]{0,200}\\[$*#_]/m.test(start);
  const unescaped = hasEscapes ? text.replace(/\\([$*#_.!])/g, "$1") : text;
  const isReply = /^\s{0,9}> /.test(start) || /^(?:> ?)+(?:x ?=|@RULE|\[code|```)/im.test(start);
  return isReply ? unescaped.replace(/^>(?: ?>)* ?/gm, "") : unescaped;
}

/** Yields the segments that some reader recognises. It is lazy, since only two are wanted. */
function* findPatterns(
  segments: Segment[],
  isRecognised: (text: string) => boolean,
): Generator<Candidate> {
  for (const segment of segments) {
    const candidate = skipProse(segment);
    if (isRecognised(candidate.segment.text)) yield candidate;
  }
}

/** Blanks out any prose above the pattern's start. The pattern keeps its line and its column. */
function skipProse(segment: Segment): Candidate {
  const start = findPatternStart(segment.text) ?? 0;
  if (!isProseAbove(segment.text, start)) return { segment };
  const { line, column, text } = sliceSegment(segment, start);
  // Comment lines among the prose stay, since they may give the pattern's name, rule or position.
  const comments = segment.text.slice(0, start).replace(/^(?![ \t]*#[A-Za-z].*\n).+/gm, "");
  const indent = line === segment.line ? column - segment.column : column - 1;
  const where =
    /^\s*x/i.test(text) && column === 1
      ? `above line ${line}'s header`
      : `before the pattern on line ${line}`;
  return {
    segment: { ...segment, text: comments + " ".repeat(indent) + text },
    warning: `skipped the text ${where}`,
  };
}

/** Joins segments with enough line breaks to put each on the line that it came from. */
function joinInPlace(segments: Segment[]): string {
  let joined = "";
  let line = 1;
  for (const [index, segment] of segments.entries()) {
    // In a drawing a space is a dead cell, so only RLE is indented to its original column.
    const isRle = /^\s*x\s*=|^[^\n]*\$/.test(segment.text.slice(0, 200));
    const indent = isRle ? segment.column - 1 : 0;
    joined += "\n".repeat(segment.line - line) + " ".repeat(indent) + segment.text;
    if (index < segments.length - 1) line = sliceSegment(segment, segment.text.length).line;
  }
  return segments[0]?.isCode || segments.length > 1 ? joined.trimEnd() : joined;
}

function ruleWithoutPattern({ line }: PastedRule): LifeError {
  const remedy = "Give it with --rule FILE.rule, and name a pattern or random.";
  return new LifeError("input", "this is a rule table, not a pattern", remedy, { line, column: 1 });
}

/** LifeWiki's EmbedViewer template may only name a pattern's file, and hold no cells itself. */
function refuseViewerWithoutCells(segments: Segment[]): void {
  if (!segments.some(({ text }) => /\{\{\s*EmbedViewer/i.test(text.slice(0, 20_000)))) return;
  const remedy = "Download the RLE file that its pname names, and give that.";
  throw new LifeError("input", "this EmbedViewer holds no cells of its own", remedy);
}
