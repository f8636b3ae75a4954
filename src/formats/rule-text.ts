// Loads a rule file as the text of a .rule file, whichever of Golly's forms it is in. This is apart
// from rule-file/ so that a search can look at files without loading their parser.
import { bytesToText, normaliseLines } from "./decode.js";
import { removeQuoting } from "./paste/index.js";
import { splitOutRules } from "./paste/rules.js";
import { splitSegments } from "./paste/segments.js";

export interface RuleFile {
  path: string;
  read: () => Uint8Array;
  /** The .colors file that lies beside a .table or .tree file. */
  colours?: RuleFile;
}

export interface RuleText {
  text: string;
  /** The line number that errors give for the first line of `text`. */
  line: number;
  /** A rule that came in the pattern's own text has no path. */
  path?: string;
}

/** Before Golly 2.5, a table or a tree was a whole file, which was named after the rule. */
const LEGACY_FILE_NAME = /([^/\\]*)\.(table|tree)$/i;

/** A rule's name is looked for with each of these extensions, in this order. */
export const RULE_EXTENSIONS = ["rule", "table", "tree"];
/** It matches a file of colours too. */
export const RULE_FILE_NAME = /\.(rule|table|tree|colors)$/i;

/** A .table or .tree file keeps its colours in a file of this name. Any other has none. */
export function coloursFileNameOf(name: string): string | undefined {
  const stem = /^(.*)\.(table|tree)$/i.exec(name)?.[1];
  return stem ? `${stem}.colors` : undefined;
}

export function loadRuleText({ path, read, colours }: RuleFile): RuleText {
  const text = removeQuoting(normaliseLines(bytesToText(read())));
  const [, stem, extension] = LEGACY_FILE_NAME.exec(path) ?? [];
  if (extension && !/^[ \t]*@RULE/m.test(text)) {
    const name = stem!.replace(/[\s:\p{C}]/gu, "_");
    const headings = `@RULE ${name}\n@${extension.toUpperCase()}\n`;
    const colourSection = colours
      ? `\n@COLORS\n${normaliseLines(bytesToText(colours.read()))}`
      : "";
    // The two headings count as lines -1 and 0, so that the file's own lines keep their numbers.
    return { text: headings + text + colourSection, line: -1, path };
  }
  // A rule may have been saved together with the forum post that it came in.
  const segments = splitSegments(text);
  const pasted =
    segments.length > 1 ? segments.flatMap(splitOutRules).find(({ name }) => name) : undefined;
  return { text: pasted?.text ?? text, line: pasted?.line ?? 1, path };
}

export function hasTransitions({ text }: RuleText): boolean {
  return /^[ \t]*@(TABLE|TREE)/m.test(text);
}
