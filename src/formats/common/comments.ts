// Reads what the comments of several formats can hold: a name, a rule or a LifeViewer script.
import type { Pattern } from "../../cells/pattern.js";
import { DEFAULT_RULE, tryParseRule } from "../../rules/families.js";
import { countLineBreaks, isComment, splitLines } from "./lines.js";
import type { ParsedPattern } from "./reader.js";

/** The name and the rule that a file gives, if it does. */
export type NameAndRule = Pick<ParsedPattern, "name" | "rule">;

/**
 * Splits a comment such as "#N Glider" into the whole match, its letter and its value. The array is
 * empty for any other line. Some programs put no space before a rule, as in "#R23/3".
 */
export function parseKeyedComment(trimmedLine: string): (string | undefined)[] {
  return /^#([A-Za-z])(?:\s+|(?<=[Rr])(?=[BSbs]?\d*\/[BSbs]?\d))(\S.*)/.exec(trimmedLine) ?? [];
}

/** Reads the "!Name:", "#N" and "!Rule:" comments above a drawing. */
export function readDrawingComments(text: string): NameAndRule {
  const found: NameAndRule = {};
  for (const line of splitLines(text)) {
    const trimmed = line.text.trim();
    if (trimmed !== "" && !isComment(trimmed)) break;
    const [, key, value] = /^!\s?(name|rule)\s?:\s*(\S.*)/i.exec(trimmed.slice(0, 500)) ?? [];
    if (trimmed.startsWith("#N ")) found.name ??= trimmed.slice(3);
    else if (key?.toLowerCase() === "name") found.name ??= value;
    else if (key) found.rule ??= { text: value!, place: { line: line.number } };
  }
  return found;
}

const MAX_LINES_TO_SEARCH = 200;
const COMMENT_PREFIX = /^(!|#[CcDRr](?=\s)|#|\/\/)\s*/;
/** Matches B3/S23, S23/B3 or b3s23. It does not match a bare 23/3, which could be a date. */
const RULESTRING = String.raw`b\d[\da-z-]*/s[\da-z-]*(?:/c?\d+)?|s\d[\da-z-]*/b\d[\da-z-]*|b\d+s\d*`;
const ONLY_RULESTRING = new RegExp(String.raw`^\(?((?:${RULESTRING})(?::\S+?)?)\)?\.?$`, "i");
const ANY_RULESTRING = new RegExp(String.raw`\b(?:${RULESTRING})\b`, "gi");
/** Matches "Rule: HighLife" or "The rule is B36/S23.", and captures the rule. */
const LABELLED_RULE = /^(?:the )?rule(?:s|string)?(?: is |\s*[:=]\s*| )(.+?)\.?$/i;

/**
 * Looks for a rule in a file that does not give one in the way that its format provides. A line
 * above `endLine` that holds nothing but a rule gives the pattern's rule. A rule that is only
 * mentioned may belong to another pattern, so it is not used, and gets a warning.
 */
export function findRuleInComments(
  text: string,
  endLine = Infinity,
): Pick<ParsedPattern, "rule" | "warnings"> {
  const warnings: string[] = [];
  for (const { text: lineText, number: line } of splitLines(text)) {
    if (line > MAX_LINES_TO_SEARCH) break;
    const words = lineText.slice(0, 500).trim().replace(COMMENT_PREFIX, "");
    const labelled = LABELLED_RULE.exec(words)?.[1];
    // After a label, any rule that we can parse will do, such as a name or bare digits.
    const stated =
      ONLY_RULESTRING.exec(labelled ?? words)?.[1] ?? (normaliseRule(labelled) && labelled);
    if (stated && line < endLine) return { rule: { text: stated, place: { line } } };

    const mentioned = words.match(ANY_RULESTRING)?.map(normaliseRule) ?? [];
    const other = mentioned.find((name) => name !== undefined && name !== DEFAULT_RULE);
    if (other && warnings.length === 0) {
      warnings.push(
        `line ${line} mentions ${other}, but the file sets no rule and runs as ${DEFAULT_RULE}; --rule settles it`,
      );
    }
  }
  return { warnings };
}

/** Returns the standard spelling of a rule, or undefined if the text is not a rule. */
function normaliseRule(text: string | undefined): string | undefined {
  return text && tryParseRule(text)?.rule.name;
}

/** LifeViewer's other commands only choose a view, colours or labels. */
const COMMAND_THAT_CHANGES_CELLS = /(?<=\s)(?:PASTE|RANDOMIZE)(?=\s)/i;

/**
 * A LifeViewer script stands between [[ and ]] in a pattern's comments, in any number of blocks.
 * Only --script follows it, so it comes with a warning if it would change the cells.
 */
export function findScript(text: string): Pattern["script"] {
  const blocks: string[] = [];
  let warning: string | undefined;
  const opening = /\[\[\s/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const start = found.index;
    const end = text.indexOf("]]", start);
    if (end < 0) break;
    opening.lastIndex = end;
    blocks.push(text.slice(start + 2, end));
    const command =
      !warning && COMMAND_THAT_CHANGES_CELLS.exec(blocks.at(-1)!.replace(/"[^"]*"/g, ""))?.[0];
    if (!command) continue;
    const line = 1 + countLineBreaks(text, 0, start);
    const remedy = /paste/i.test(command)
      ? "run this file as the only pattern, with --script"
      : "save the pattern from LifeViewer";
    warning =
      `the LifeViewer script on line ${line} changes the cells with ${command}, and was not followed; ` +
      `to have those cells, ${remedy}`;
  }
  return blocks.length > 0 ? { blocks, warning } : undefined;
}
