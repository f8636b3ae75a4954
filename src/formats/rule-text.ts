// A rule's file as the text of a .rule file, whichever of Golly's forms it is in.
import { bytesToText, normaliseLines } from "./decode.js";
import { removeQuoting } from "./paste/index.js";
import { splitOutRules } from "./paste/rules.js";
import { splitSegments } from "./paste/segments.js";

export interface RuleFile {
  path: string;
  read: () => Uint8Array;
  /** Beside a .table or a .tree. */
  colours?: RuleFile;
}

export interface RuleText {
  text: string;
  /** The number that its first line has in the file. */
  line: number;
  /** Absent for a rule that came in the pattern's own text. */
  path?: string;
}

/** Before Golly 2.5, a rule's one section was a whole file, which had the rule's name. */
const OLD_FILE = /([^/\\]*)\.(table|tree)$/i;

export function loadRuleText({ path, read, colours }: RuleFile): RuleText {
  const text = removeQuoting(normaliseLines(bytesToText(read())));
  const [, stem, section] = OLD_FILE.exec(path) ?? [];
  if (section && !/^[ \t]*@RULE/m.test(text)) {
    const name = stem!.replace(/[\s:\p{C}]/gu, "_");
    const looks = colours ? `\n@COLORS\n${normaliseLines(bytesToText(colours.read()))}` : "";
    // The two lines that are added lie above the file's first.
    return { text: `@RULE ${name}\n@${section.toUpperCase()}\n${text}${looks}`, line: -1, path };
  }
  // A rule may have been saved with the post that it came in.
  const blocks = splitSegments(text);
  const pasted =
    blocks.length > 1 ? blocks.flatMap(splitOutRules).find(({ name }) => name) : undefined;
  return { text: pasted?.text ?? text, line: pasted?.line ?? 1, path };
}

export function hasTransitions({ text }: RuleText): boolean {
  return /^[ \t]*@(TABLE|TREE)/m.test(text);
}
