// Finds the pattern and any rule files in a text, so that no reader has to know about prose.
//
//     Try this rule:                  prose
//     [code]@RULE Ember ...[/code]    a rule file
//     with [code]x = 2, y = 1 ...     the pattern
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import type { PastedRule } from "../common/reader.js";
import { findPatternStart, isProseAbove } from "./pattern-start.js";
import { splitOutRules } from "./rules.js";
import { type Segment, sliceSegment, splitSegments } from "./segments.js";

export interface Paste {
  /** Blanks stand for what was before it, so that an error has its place in the file. */
  pattern: string;
  /** All but the rule files and the tags, on their own lines. */
  outsideRules: string;
  rules: PastedRule[];
  warnings: string[];
}

/** Two lines with no words, as in a table or a drawing. */
const ROWS = /^[^a-z\n]{2,}\n[^a-z\n]{2,}$/m;

/** `isRecognised` says whether some reader takes a text for its own format. */
export function parsePaste(text: string, isRecognised: (text: string) => boolean): Paste {
  const parts = splitSegments(removeQuoting(text)).flatMap(splitOutRules);
  const rules = parts.flatMap(({ name, text, line }) => (name ? [{ name, text, line }] : []));
  const others = parts.filter((part) => !part.name && /\S/.test(part.text));
  const outsideRules = parts.length === 1 ? parts[0]!.text : inPlace(others);

  const [first, next] =
    parts.length === 1 ? others.map(withoutProse) : patternsAmong(others, isRecognised);
  // A table or a drawing is known only by reading it.
  const code = others.filter(({ isCode }) => isCode);
  const [guess, nextGuess] = first ? [] : code.filter(({ text }) => /\n|\]/.test(text.trim()));
  const block = first?.block ?? guess;
  if (!block && rules[0] && !others.some(({ text }) => ROWS.test(text))) throw onlyRule(rules[0]);
  if (!block || !isRecognised(block.text)) refuseViewerWithoutCells(others);

  const another = next?.block ?? nextGuess;
  const warnings = [first?.warning, another && firstOnlyWarning(another.line)];
  return {
    pattern: block ? inPlace([block]) : outsideRules,
    outsideRules,
    rules,
    warnings: warnings.filter((warning) => warning !== undefined),
  };
}

/** Removes Markdown's escapes and a reply's > marks. */
export function removeQuoting(text: string): string {
  const start = text.slice(0, 20_000);
  const plain = /^[^!#\n]{0,200}\\[$*#_]/m.test(start) ? text.replace(/\\([$*#_.!])/g, "$1") : text;
  const isQuoted = /^\s{0,9}> /.test(start) || /^(?:> ?)+(?:x ?=|@RULE|\[code|```)/im.test(start);
  return isQuoted ? plain.replace(/^>(?: ?>)* ?/gm, "") : plain;
}

/** They are found one at a time, since only the first two are wanted. */
function* patternsAmong(blocks: Segment[], isRecognised: (text: string) => boolean) {
  for (const block of blocks) {
    const found = withoutProse(block);
    if (isRecognised(found.block.text)) yield found;
  }
}

function withoutProse(block: Segment): { block: Segment; warning?: string } {
  const start = findPatternStart(block.text) ?? 0;
  const above = block.text.slice(0, start);
  if (!isProseAbove(block.text, start)) return { block };
  const { line, column, text } = sliceSegment(block, start);
  // Comment lines among the prose may give the pattern's name, rule or position.
  const comments = above.replace(/^(?![ \t]*#[A-Za-z].*\n).+/gm, "");
  const indent = line === block.line ? column - block.column : column - 1;
  const where =
    /^\s*x/i.test(text) && column === 1
      ? `above line ${line}'s header`
      : `before the pattern on line ${line}`;
  return {
    block: { ...block, text: comments + " ".repeat(indent) + text },
    warning: `skipped the text ${where}`,
  };
}

/** Joins blocks, each on the line where it was. */
function inPlace(blocks: Segment[]): string {
  let joined = "";
  let line = 1;
  for (const [at, block] of blocks.entries()) {
    // In a drawing a blank is a dead cell, so only RLE keeps its column.
    const indent = /^\s*x\s*=|^[^\n]*\$/.test(block.text.slice(0, 200)) ? block.column - 1 : 0;
    joined += "\n".repeat(block.line - line) + " ".repeat(indent) + block.text;
    if (at < blocks.length - 1) line = sliceSegment(block, block.text.length).line;
  }
  return blocks[0]?.isCode || blocks.length > 1 ? joined.trimEnd() : joined;
}

function onlyRule({ line }: PastedRule): LifeError {
  const remedy = "Give it with --rule FILE.rule, and name a pattern or random.";
  return new LifeError("input", "this is a rule table, not a pattern", remedy, { line, column: 1 });
}

function refuseViewerWithoutCells(blocks: Segment[]): void {
  if (!blocks.some(({ text }) => /\{\{\s*EmbedViewer/i.test(text.slice(0, 20_000)))) return;
  const remedy = "Download the RLE file that its pname names, and give that.";
  throw new LifeError("input", "this EmbedViewer holds no cells of its own", remedy);
}
