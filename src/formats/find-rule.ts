// Turns a rule as a user or a file gives it into a `Rule`. The text may be a rulestring such as
// B36/S23, a name such as WireWorld or, for --rule only, the path of a rule file.
//
// A name is looked up in this order, and the first rule that has transitions is used:
//
//     1. rule files pasted with the pattern
//     2. built-in rules that are not tables, such as HighLife
//     3. rule files on disk, in the order that the `RuleFinder` gives
//     4. built-in tables, such as WireWorld
//
// A rule file may have no transitions, and give only an appearance: colours and the names of
// states. The first such file that is met on the way is applied to the rule that is found.
import { LifeError, withPlace } from "../core/errors.js";
import { printable, shellQuotedIfNeeded } from "../core/text.js";
import {
  parseGridSuffix,
  parseRule,
  type RuleAndGrid,
  tryParseRule,
  withoutGrid,
} from "../rules/families.js";
import { hasHistorySuffix, WALL } from "../rules/history.js";
import type { Rule } from "../rules/rule.js";
import { isTableRule, type TableRule } from "../rules/table.js";
import type { PastedRule } from "./common/reader.js";
import { hasTransitions, loadRuleText, type RuleFile, type RuleText } from "./rule-text.js";

/** Gives access to the rule files on disk. */
export interface RuleFinder {
  findByPath(path: string): RuleFile;
  /**
   * Lists the files for a rule's name in the order of the search path, with all .rule files before
   * any .table or .tree file. `isFromGolly` is true for a file in one of Golly's own folders.
   */
  findByName(name: string): (RuleFile & { isFromGolly: boolean })[];
}

export interface FoundRule extends RuleAndGrid {
  /** Tells of a rule file that the user may have meant, and that was not used. */
  warning?: string;
}

/** Captures a rule file's path, and the suffix of any bounded grid after it, such as ":T20,20". */
const RULE_PATH = /^(.*\.(?:rule|table|tree))(:[^:/\\]*)?$/is;

/** Returns the path in a value of --rule, or undefined if the value is not a rule file's path. */
export function parseRulePath(text: string): string | undefined {
  return RULE_PATH.exec(text)?.[1];
}

/** Whether the text could be a rule file's path or name, which only a search can settle. */
export function mayNameRuleFile(text: string): boolean {
  return RULE_PATH.test(text) || /^(?![bs\d]+$)[^/\\,]{1,250}$/i.test(withoutGrid(text));
}

/**
 * Lists the names to look up, in order. Catagolue puts an x before the name of a rule file, so
 * "xEmber" is also looked up as "Ember".
 */
export function listRuleNames(text: string): string[] {
  const name = withoutGrid(text);
  return /^x./.test(name) && mayNameRuleFile(name) ? [name, name.slice(1)] : [name];
}

/** Resolves the value of --rule. Unlike the rule in a pattern's file, it may be a path. */
export async function resolveRuleOption(
  text: string,
  ruleFinder?: RuleFinder,
  pasted?: PastedRule[],
): Promise<FoundRule> {
  const [, path, gridSuffix = ""] = RULE_PATH.exec(text) ?? [];
  if (path === undefined || !ruleFinder) return resolveRule(text, "usage", ruleFinder, pasted);
  const file = loadRuleText(ruleFinder.findByPath(path));
  // A file that has only an appearance gets its transitions from the rule that it names.
  const name = /^[ \t]*@RULE[ \t]+(\S+)/m.exec(file.text)?.[1];
  const named =
    name && !hasTransitions(file) ? await lookUpRule(name, [file], ruleFinder, []) : undefined;
  const rule = named ?? (await parseRuleText(file, [], ruleFinder));
  return { rule, grid: parseGridSuffix(rule.name + gridSuffix, rule) };
}

/**
 * Resolves a rulestring or a name. `errorCode` is "usage" if the text came from --rule, and "input"
 * if it came from the pattern's file.
 */
export async function resolveRule(
  text: string,
  errorCode: "input" | "usage",
  ruleFinder?: RuleFinder,
  pasted: PastedRule[] = [],
): Promise<FoundRule> {
  for (const [index, name] of listRuleNames(text).entries()) {
    const pastedWithName = filterByName(pasted, name);
    const hadCatagoluePrefix = index > 0;
    const rule = await lookUpRule(name, pastedWithName, ruleFinder, pasted, hadCatagoluePrefix);
    if (!rule) continue;
    const mayHaveMissedPaste = errorCode === "input" && pastedWithName.length === 0;
    const warning =
      findUnusedFileWarning(name, rule, ruleFinder) ??
      (mayHaveMissedPaste ? unusedPasteWarning(rule, pasted) : undefined);
    return { rule, grid: parseGridSuffix(text, rule), warning };
  }
  // Nothing was found, and the parser's error says why the text is not a rulestring.
  try {
    return parseRule(text);
  } catch (error) {
    throw error instanceof LifeError && errorCode === "usage"
      ? new LifeError(errorCode, error.problem, error.remedy)
      : error;
  }
}

/** Whether a search for the name finds the file at `path`, or a copy of it. */
export function isFoundByName(name: string, path: string, ruleFinder: RuleFinder): boolean {
  const texts = ruleFinder.findByName(name).flatMap((file) => tryLoadRuleText(file) ?? []);
  const found = texts.find(hasTransitions);
  return found !== undefined && found.text === loadRuleText(ruleFinder.findByPath(path)).text;
}

/**
 * Searches in the order given at the top of this file, starting with `firstChoices`. With
 * `prefersFiles`, which Catagolue's x asks for, a user's file comes before any built-in rule.
 */
async function lookUpRule(
  name: string,
  firstChoices: RuleText[],
  ruleFinder: RuleFinder | undefined,
  pasted: PastedRule[],
  prefersFiles = false,
): Promise<Rule | undefined> {
  const builtIn = tryParseRule(name)?.rule;
  const filesMayGiveTransitions = !builtIn || isTableRule(builtIn) || prefersFiles;
  // A built-in rule must not depend on whether Golly is installed, so only the user's own .rule
  // files can affect it.
  const files = (mayNameRuleFile(name) && ruleFinder ? ruleFinder.findByName(name) : []).filter(
    ({ isFromGolly, path }) => !builtIn || (!isFromGolly && /\.rule$/i.test(path)),
  );
  // A file that could give only colours must not stop a built-in rule by being unreadable.
  const load = filesMayGiveTransitions ? loadRuleText : tryLoadRuleText;

  let appearance: RuleText | undefined;
  for (const candidate of [...firstChoices, ...files]) {
    const isOnDisk = "read" in candidate;
    const text = isOnDisk ? load(candidate) : candidate;
    if (!text) continue;
    if (!hasTransitions(text)) appearance ??= text;
    else if (filesMayGiveTransitions || !isOnDisk)
      return addAppearance(await parseRuleText(text, pasted, ruleFinder), appearance, name);
  }
  if (builtIn) return addAppearance(builtIn, appearance, name);
  // Parsing a file that has no transitions throws the error that says so.
  return appearance && parseRuleText(appearance, pasted, ruleFinder);
}

/** Returns undefined for a file that cannot be read. */
function tryLoadRuleText(file: RuleFile): RuleText | undefined {
  try {
    return loadRuleText(file);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    return undefined;
  }
}

async function addAppearance(
  rule: Rule,
  appearance: RuleText | undefined,
  name: string,
): Promise<Rule> {
  if (!appearance) return rule;
  const { applyAppearance } = await import("./rule-file/appearance.js");
  // LifeHistory has only two states so far, but --shade marks may need the others' colours.
  const isHistory = !isTableRule(rule) && hasHistorySuffix(name);
  return applyAppearance(appearance.text, rule, isHistory ? WALL + 1 : rule.states);
}

async function parseRuleText(
  { text, line, path }: RuleText,
  pasted: PastedRule[],
  ruleFinder: RuleFinder | undefined,
): Promise<TableRule> {
  const { readRuleFile } = await import("./rule-file/index.js");
  // As in Golly, a rule named Family-member may take its appearance from the rule Family-shared.
  const findSharedText = (name: string) => {
    if (!name.includes("-")) return undefined;
    const sharedName = name.replace(/-[^-]*$/, "-shared");
    const [file] = path === undefined ? [] : (ruleFinder?.findByName(sharedName) ?? []);
    return (file ? loadRuleText(file) : filterByName(pasted, sharedName)[0])?.text;
  };
  try {
    const rule = readRuleFile(text, findSharedText, line);
    // A saved pattern must hold the rule's source if the name alone would never lead back to it.
    const builtIn = tryParseRule(rule.name)?.rule;
    const isFindable = mayNameRuleFile(rule.name) && (!builtIn || isTableRule(builtIn));
    if (path !== undefined && isFindable) return { ...rule, path };
    return { ...rule, source: text.trim().replace(/[^\n]+/g, (each) => printable(each).trimEnd()) };
  } catch (error) {
    throw path === undefined ? error : withPlace(error, { file: path });
  }
}

function filterByName(pasted: PastedRule[], name: string): PastedRule[] {
  return pasted.filter((rule) => rule.name.toLowerCase() === name.toLowerCase());
}

function unusedPasteWarning(rule: Rule, [first]: PastedRule[]): string | undefined {
  if (!first) return undefined;
  const name = printable(first.name);
  return `the pattern's rule is ${rule.name}, so the rule ${name} on line ${first.line} is not used; --rule ${shellQuotedIfNeeded(name)} runs it`;
}

/** Warns if a built-in rule hides the user's rule file of the same name. */
function findUnusedFileWarning(
  name: string,
  rule: Rule,
  ruleFinder: RuleFinder | undefined,
): string | undefined {
  if (isTableRule(rule) || hasHistorySuffix(name) || !mayNameRuleFile(name)) return undefined;
  const file = ruleFinder?.findByName(name).find(({ isFromGolly }) => !isFromGolly);
  const text = file && tryLoadRuleText(file);
  if (!text || !hasTransitions(text)) return undefined;
  return `${name} is built in as ${rule.name}, so the file of that name is not used; --rule ${shellQuotedIfNeeded(file.path)} runs it`;
}
