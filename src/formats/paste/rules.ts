// Splits a segment into the rule files that it holds and the text around them.
//
// A rule file starts at its @RULE line, but nothing marks its end. So we look in its last section
// for the place where the table stops, or where a pattern starts:
//
//     @RULE Ember        the rule starts
//     @TABLE
//     n_states:3
//     ...
//     0,1,0,0,0,1        the last line that fits a table, where the rule ends
//     Try it on this:
//     x = 2, y = 1
import { splitLines } from "../common/lines.js";
import type { PastedRule } from "../common/reader.js";
import { findPatternStart } from "./pattern-start.js";
import { Cursor, MAX_SEGMENTS, type Segment, sliceSegment } from "./segments.js";

const RULE_LINE = /^[ \t]*@RULE[ \t]+(\S+)/gm;
/** Matches "@RULE Name" at the end of a line of prose. That counts only if transitions follow. */
const RULE_AFTER_PROSE = /@RULE[ \t]+(\S+)[ \t\r]*$/m;
const SECTION_LINE = /^[ \t]*@([A-Z]+)\b/gm;
const SETTING = /^(?:n_states|neighborhood|symmetries|num_\w+)\s*[:=]/i;
const VARIABLE = /^var\s+([^\s=]+)\s*=/i;

/** In the result, the segments that are rule files have a `name`, and the others do not. */
export function splitOutRules(segment: Segment): (Segment & Partial<PastedRule>)[] {
  const { text, isCode } = segment;
  if (!text.includes("@RULE")) return [segment];
  const headings = [...text.matchAll(RULE_LINE)].slice(0, MAX_SEGMENTS);
  if (headings.length === 0 && /^@T(?:ABLE|REE)/m.test(text)) {
    const afterProse = RULE_AFTER_PROSE.exec(text);
    if (afterProse) headings.push(afterProse);
  }
  const cursor = new Cursor(text, segment.line, segment.column);
  const above = cursor.segmentTo(headings[0]?.index ?? text.length, isCode);
  const parts = headings.flatMap(({ 1: name, index: start }, at) => {
    cursor.moveTo(start);
    const untilNextRule = cursor.segmentTo(headings[at + 1]?.index ?? text.length, isCode);
    const end = findRuleEnd(untilNextRule);
    const rule = { ...sliceSegment(untilNextRule, 0, end), name: name! };
    return [rule, sliceSegment(untilNextRule, end)];
  });
  return [above, ...parts];
}

/**
 * Returns the length of the rule file with which the segment starts. Only its last section is
 * searched, since the description under @RULE may hold a sample pattern.
 */
function findRuleEnd({ text, isCode }: Segment): number {
  const { 1: sectionName, index: sectionStart } = [...text.matchAll(SECTION_LINE)].at(-1)!;
  if (sectionName === "RULE") return text.length;
  const section = text.slice(sectionStart);

  if (sectionName === "TABLE" || sectionName === "TREE") {
    const tableEnd = findTableEnd(section);
    const rest = section.slice(tableEnd);
    // Inside code tags there is no prose, so all but a pattern belongs to the rule.
    if (isCode && findPatternStart(rest) === undefined) return text.length;
    const hasOnlyComments = !/^[ \t]*[^#\s]/m.test(rest);
    return hasOnlyComments ? text.length : sectionStart + tableEnd;
  }

  const patternStart = findPatternStart(section);
  if (patternStart === undefined) return text.length;
  // The comments just above the pattern's header belong to the pattern.
  const lines = section.slice(0, patternStart).split("\n");
  const lastRuleLine = lines.slice(0, -1).findLastIndex((line) => !line.startsWith("#"));
  return sectionStart + lines.slice(0, lastRuleLine + 1).join("\n").length;
}

/** Finds the end of the last line that is meant for a table or a tree, even if it is broken. */
function findTableEnd(section: string): number {
  const variables = new Set<string>();
  const isEntry = (word: string) => /^\d+;?$/.test(word) || variables.has(word);
  let end = 0;
  for (const { text, offset, number } of splitLines(section)) {
    // Macrocell and Life 1.06 are rows of numbers too, and would pass for more of the table.
    if (/^(?:\[M\d\]|#Life 1\.)/.test(text)) break;
    const line = text.split("#", 1)[0]!.trim();
    const variable = VARIABLE.exec(line)?.[1];
    if (variable) variables.add(variable);
    const isTransition = /^(?:\w+,){3}/.test(line) || line.split(/[\s,]+/, 3).every(isEntry);
    if (number === 1 || variable || isTransition || SETTING.test(line)) end = offset + text.length;
  }
  return end;
}
