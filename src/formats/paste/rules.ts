// Parts a block into the rule files that it holds and the text around them.
import { splitLines } from "../common/lines.js";
import type { PastedRule } from "../common/reader.js";
import { findPatternStart } from "./pattern-start.js";
import { Cursor, MAX_BLOCKS, type Segment, sliceSegment } from "./segments.js";

const RULE_LINE = /^[ \t]*@RULE[ \t]+(\S+)/gm;
const RULE_AFTER_WORDS = /@RULE[ \t]+(\S+)[ \t\r]*$/m;
const SECTION_LINE = /^[ \t]*@([A-Z]+)\b/gm;
const SETTING = /^(?:n_states|neighborhood|symmetries|num_\w+)\s*[:=]/i;
const VARIABLE = /^var\s+([^\s=]+)\s*=/i;

export function splitOutRules(block: Segment): (Segment & Partial<PastedRule>)[] {
  const { text, isCode } = block;
  if (!text.includes("@RULE")) return [block];
  const headings = [...text.matchAll(RULE_LINE)].slice(0, MAX_BLOCKS);
  const afterWords =
    headings.length === 0 && /^@T(?:ABLE|REE)/m.test(text) && RULE_AFTER_WORDS.exec(text);
  if (afterWords) headings.push(afterWords);
  const cursor = new Cursor(text, block.line, block.column);
  const above = cursor.segmentTo(headings[0]?.index ?? text.length, isCode);
  const parts = headings.flatMap(({ 1: name, index }, at) => {
    cursor.moveTo(index);
    const rest = cursor.segmentTo(headings[at + 1]?.index ?? text.length, isCode);
    const end = endOfRule(rest);
    return [{ ...sliceSegment(rest, 0, end), name: name! }, sliceSegment(rest, end)];
  });
  return [above, ...parts];
}

/** A rule ends in its last section, since the description under @RULE may hold a sample pattern. */
function endOfRule({ text, isCode }: Segment): number {
  const last = [...text.matchAll(SECTION_LINE)].at(-1)!;
  if (last[1] === "RULE") return text.length;
  const section = text.slice(last.index);
  const tableEnd = last[1] === "TABLE" || last[1] === "TREE" ? endOfTable(section) : undefined;
  const from = tableEnd ?? 0;
  const start = findPatternStart(section.slice(from));
  if (tableEnd !== undefined && (start !== undefined || !isCode)) {
    const hasOnlyComments = !/^[ \t]*[^#\s]/m.test(section.slice(tableEnd));
    return hasOnlyComments ? text.length : last.index + tableEnd;
  }
  if (start === undefined) return text.length;
  // The comments right above a header are the pattern's.
  const lines = section.slice(0, from + start).split("\n");
  const kept = lines.slice(0, -1).findLastIndex((line) => !line.startsWith("#"));
  return last.index + lines.slice(0, kept + 1).join("\n").length;
}

/** The end of the last line that is meant for a table or a tree, even if it is a broken one. */
function endOfTable(section: string): number {
  const variables = new Set<string>();
  const isEntry = (word: string) => /^\d+;?$/.test(word) || variables.has(word);
  let end = 0;
  for (const { text, offset, number } of splitLines(section)) {
    // The lines of these formats are rows of numbers too.
    if (/^(?:\[M\d\]|#Life 1\.)/.test(text)) break;
    const line = text.split("#", 1)[0]!.trim();
    const variable = VARIABLE.exec(line)?.[1];
    if (variable) variables.add(variable);
    const isTransition = /^(?:\w+,){3}/.test(line) || line.split(/[\s,]+/, 3).every(isEntry);
    if (number === 1 || variable || isTransition || SETTING.test(line)) end = offset + text.length;
  }
  return end;
}
