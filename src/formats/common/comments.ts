import { DEFAULT_RULE, tryParseRule } from "../../rules/families.js";
import { countLineBreaks, isComment, splitLines } from "./lines.js";
import type { ParsedPattern } from "./reader.js";

/** The name and the rule in the comments above a drawing. */
export function readDrawingComments(text: string): Pick<ParsedPattern, "name" | "rule"> {
  const found: Pick<ParsedPattern, "name" | "rule"> = {};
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

// Finds a rule in the comments of a file that gives none in its format's own way.

const LINES_TO_SEARCH = 200;
const COMMENT_MARK = /^(!|#[CcDRr](?=\s)|#|\/\/)\s*/;
/** Not bare digits such as 23/3, which could be a date. */
const SPELLING = String.raw`b\d[\da-z-]*/s[\da-z-]*(?:/c?\d+)?|s\d[\da-z-]*/b\d[\da-z-]*|b\d+s\d*`;
const ALONE = new RegExp(String.raw`^\(?((?:${SPELLING})(?::\S+?)?)\)?\.?$`, "i");
const ANYWHERE = new RegExp(String.raw`\b(?:${SPELLING})\b`, "gi");
const INTRODUCED = /^(?:the )?rule(?:s|string)?(?: is |\s*[:=]\s*| )(.+?)\.?$/i;

/**
 * A line above `endLine` that holds only a rule is the pattern's rule. One that is only mentioned
 * may be about another pattern, so it gets a warning.
 */
export function findRuleInComments(
  text: string,
  endLine = Infinity,
): Pick<ParsedPattern, "rule" | "warnings"> {
  const warnings: string[] = [];
  for (const { text: whole, number: line } of splitLines(text)) {
    if (line > LINES_TO_SEARCH) break;
    const words = whole.slice(0, 500).trim().replace(COMMENT_MARK, "");
    const introduced = INTRODUCED.exec(words)?.[1];
    const stated = ALONE.exec(introduced ?? words)?.[1] ?? (nameOf(introduced) && introduced);
    if (stated && line < endLine) return { rule: { text: stated, place: { line } } };

    const mentioned = words.match(ANYWHERE)?.map(nameOf) ?? [];
    const other = mentioned.find((name) => name !== undefined && name !== DEFAULT_RULE);
    if (other && warnings.length === 0) {
      warnings.push(
        `line ${line} mentions ${other}, but the file sets no rule and runs as ${DEFAULT_RULE}; --rule settles it`,
      );
    }
  }
  return { warnings };
}

function nameOf(spelling: string | undefined): string | undefined {
  return spelling && tryParseRule(spelling)?.rule.name;
}

// LifeViewer's scripts, which stand between [[ and ]] in a pattern's comments.

/** Other commands only choose a view, colours or labels. */
const CHANGES_CELLS = /(?<=\s)(?:PASTE|RANDOMIZE)(?=\s)/i;

export function findScriptWarnings(text: string): string[] {
  const opening = /\[\[\s/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const start = found.index;
    const end = (opening.lastIndex = text.indexOf("]]", start));
    if (end < 0) break;
    const command = CHANGES_CELLS.exec(text.slice(start, end).replace(/"[^"]*"/g, ""))?.[0];
    if (!command) continue;
    const line = 1 + countLineBreaks(text, 0, start);
    return [
      `the LifeViewer script on line ${line} changes the cells with ${command}, and was not followed; ` +
        "to have those cells, save the pattern from LifeViewer",
    ];
  }
  return [];
}
