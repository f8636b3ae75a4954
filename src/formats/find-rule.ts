// From the way that a rule is given to the rule: a spelling, a name, or a rule file's path.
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

/** Where rule files come from. */
export interface RuleFinder {
  findByPath(path: string): RuleFile;
  /** The files for a rule's name, the nearest first, and .table and .tree files last. */
  findByName(name: string): (RuleFile & { isFromGolly: boolean })[];
}

export interface FoundRule extends RuleAndGrid {
  /** About a rule file that was at hand and was not used. */
  warning?: string;
}

const FILE = /^(.*\.(?:rule|table|tree))(:[^:/\\]*)?$/is;

/** The rule file that an option's value names, if it does. */
export function parseRulePath(text: string): string | undefined {
  return FILE.exec(text)?.[1];
}

/** Whether only a look at the rule files can tell that the text is no rule. */
export function mayNameRuleFile(text: string): boolean {
  return FILE.test(text) || /^(?![bs\d]+$)[^/\\,]{1,250}$/i.test(withoutGrid(text));
}

/** What to look for, in turn. Catagolue puts an x before the name of a rule file. */
export function listRuleNames(text: string): string[] {
  const name = withoutGrid(text);
  return /^x./.test(name) && mayNameRuleFile(name) ? [name, name.slice(1)] : [name];
}

/** For the value of --rule. Unlike a pattern, it may give a path. */
export async function resolveRuleOption(
  text: string,
  ruleFinder?: RuleFinder,
  pasted?: PastedRule[],
): Promise<FoundRule> {
  const [, path, suffix = ""] = FILE.exec(text) ?? [];
  if (path === undefined || !ruleFinder) return resolveRule(text, "usage", ruleFinder, pasted);
  const given = loadRuleText(ruleFinder.findByPath(path));
  const name = /^[ \t]*@RULE[ \t]+(\S+)/m.exec(given.text)?.[1];
  const rule =
    (name && !hasTransitions(given) && (await ruleAmong(name, [given], ruleFinder, []))) ||
    (await ruleIn(given, [], ruleFinder));
  return { rule, grid: parseGridSuffix(rule.name + suffix, rule) };
}

export async function resolveRule(
  text: string,
  code: "input" | "usage",
  ruleFinder?: RuleFinder,
  pasted: PastedRule[] = [],
): Promise<FoundRule> {
  for (const [at, each] of listRuleNames(text).entries()) {
    const own = pastedAs(each, pasted);
    const rule = await ruleAmong(each, own, ruleFinder, pasted, at > 0);
    if (!rule) continue;
    const isChosen = code === "usage" || own.length > 0;
    const warning =
      unusedFile(each, rule, ruleFinder) ?? (isChosen ? undefined : unusedPaste(rule, pasted));
    return { rule, grid: parseGridSuffix(text, rule), warning };
  }
  try {
    return parseRule(text);
  } catch (error) {
    throw error instanceof LifeError && code === "usage"
      ? new LifeError(code, error.problem, error.remedy)
      : error;
  }
}

/** Whether the name leads to the file at `path`, or to a copy of it. */
export function isFoundByName(name: string, path: string, ruleFinder: RuleFinder): boolean {
  const texts = ruleFinder.findByName(name).flatMap((file) => textIfUsable(file, false) ?? []);
  const found = texts.find(hasTransitions);
  return found !== undefined && found.text === loadRuleText(ruleFinder.findByPath(path)).text;
}

/**
 * The first rule of this name that has transitions: among `nearest`, built in, or on the shelf. A
 * file that lies in front of it and has none gives its colours and the names of its states.
 * With `prefersFiles`, as for Catagolue's xName, a user's file comes before any built-in rule.
 */
async function ruleAmong(
  name: string,
  nearest: RuleText[],
  ruleFinder: RuleFinder | undefined,
  pasted: PastedRule[],
  prefersFiles = false,
): Promise<Rule | undefined> {
  const builtIn = tryParseRule(name)?.rule;
  // A built-in table gives way to the user's file, but must not depend on whether Golly is installed.
  const takesFiles = !builtIn || isTableRule(builtIn) || prefersFiles;
  const files = (mayNameRuleFile(name) && ruleFinder ? ruleFinder.findByName(name) : []).filter(
    ({ isFromGolly: isGollys, path }) => !builtIn || (!isGollys && /\.rule$/i.test(path)),
  );
  let looks: RuleText | undefined;
  for (const file of [...nearest, ...files]) {
    const isOnShelf = "read" in file;
    const each = isOnShelf ? textIfUsable(file, takesFiles) : file;
    if (!each) continue;
    if (!hasTransitions(each)) looks ??= each;
    else if (takesFiles || !isOnShelf)
      return withLooks(await ruleIn(each, pasted, ruleFinder), looks, name);
  }
  if (builtIn) return withLooks(builtIn, looks, name);
  // The reader says what this file lacks.
  return looks && ruleIn(looks, pasted, ruleFinder);
}

/** A file that can give only colours must not stop a built-in rule from running. */
function textIfUsable(file: RuleFile, isNeeded: boolean): RuleText | undefined {
  try {
    return loadRuleText(file);
  } catch (error) {
    if (isNeeded || !(error instanceof LifeError)) throw error;
    return undefined;
  }
}

async function withLooks(rule: Rule, looks: RuleText | undefined, name: string): Promise<Rule> {
  if (!looks) return rule;
  const { applyAppearance: withLooksFrom } = await import("./rule-file/appearance.js");
  const hasMarks = !isTableRule(rule) && hasHistorySuffix(name);
  return withLooksFrom(looks.text, rule, hasMarks ? WALL + 1 : rule.states);
}

async function ruleIn(
  { text, line, path }: RuleText,
  pasted: PastedRule[],
  ruleFinder: RuleFinder | undefined,
): Promise<TableRule> {
  const { readRuleFile } = await import("./rule-file/index.js");
  const sharedFor = (name: string) => {
    if (!name.includes("-")) return undefined;
    const shared = name.replace(/-[^-]*$/, "-shared");
    const [file] = path === undefined ? [] : (ruleFinder?.findByName(shared) ?? []);
    return (file ? loadRuleText(file) : pastedAs(shared, pasted)[0])?.text;
  };
  try {
    const rule = readRuleFile(text, sharedFor, line);
    // A saved pattern must hold the rule if its name alone would never lead back to it.
    const builtIn = tryParseRule(rule.name)?.rule;
    const isFindable = mayNameRuleFile(rule.name) && (!builtIn || isTableRule(builtIn));
    if (path !== undefined && isFindable) return { ...rule, path };
    return { ...rule, source: text.trim().replace(/[^\n]+/g, (each) => printable(each).trimEnd()) };
  } catch (error) {
    throw path === undefined ? error : withPlace(error, { file: path });
  }
}

function pastedAs(name: string, pasted: PastedRule[]): PastedRule[] {
  return pasted.filter((rule) => rule.name.toLowerCase() === name.toLowerCase());
}

function unusedPaste(rule: Rule, [first]: PastedRule[]): string | undefined {
  if (!first) return undefined;
  const name = printable(first.name);
  return `the pattern's rule is ${rule.name}, so the rule ${name} on line ${first.line} is not used; --rule ${shellQuotedIfNeeded(name)} runs it`;
}

function unusedFile(
  name: string,
  rule: Rule,
  ruleFinder: RuleFinder | undefined,
): string | undefined {
  if (isTableRule(rule) || hasHistorySuffix(name) || !mayNameRuleFile(name)) return undefined;
  const file = ruleFinder?.findByName(name).find(({ isFromGolly: isGollys }) => !isGollys);
  const text = file && textIfUsable(file, false);
  if (!text || !hasTransitions(text)) return undefined;
  return `${name} is built in as ${rule.name}, so the file of that name is not used; --rule ${shellQuotedIfNeeded(file.path)} runs it`;
}
