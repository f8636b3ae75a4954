// Turns a rule's text, such as "B3/S23:T30,20" or "HighLife", into a rule and a bounded grid, and
// turns those back into text.
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { quoted, withCommas } from "../core/text.js";
import { birthSurvival } from "./birth-survival.js";
import { unrecognisedRule } from "./errors.js";
import { withoutHistorySuffix } from "./history.js";
import { adaptGridToRange, isRangeRule, largerThanLife } from "./larger-than-life.js";
import { map } from "./map.js";
import { findNamedRule } from "./names.js";
import type { Rule, RuleFamily } from "./rule.js";
import { type BoundedGrid, formatGridSuffix, readBoundedGrid } from "./topology.js";
import { wireWorld } from "./wireworld.js";
import { wolfram } from "./wolfram.js";

/** The families are tried in this order, and the first that can read the text makes the rule. */
const FAMILIES: RuleFamily[] = [birthSurvival, largerThanLife, map, wolfram, wireWorld];

export const DEFAULT_RULE = "B3/S23";

export interface RuleAndGrid {
  rule: Rule;
  grid?: BoundedGrid;
}

/**
 * Throws a LifeError if the text is not a built-in rule. A "History" or "Super" suffix is dropped,
 * so LifeHistory gives plain Life, and `makeHistoryRule` adds the extra states if they are wanted.
 */
export function parseRule(text: string): RuleAndGrid {
  const rule = withRuleInErrors(text, () => {
    const bare = withoutHistorySuffix(withoutGrid(text).replace(/\s/g, ""));
    const parsed = readRule(findNamedRule(bare) ?? bare.slice(0, LIMITS.ruleLength));
    if (text.length <= LIMITS.ruleLength) return parsed;
    const problem = `is over the limit of ${withCommas(LIMITS.ruleLength)} characters`;
    throw new LifeError("limit", problem, "Write its counts as spans, such as 4-9.");
  });
  return { rule, grid: parseGridSuffix(text, rule) };
}

/** Like `parseRule`, but returns undefined where that would throw a LifeError. */
export function tryParseRule(text: string): RuleAndGrid | undefined {
  try {
    return parseRule(text);
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}

export function withoutGrid(text: string): string {
  return text.split(":")[0]!.trim();
}

/**
 * Reads the bounded grid after the colon in `text`, if there is one, and adapts it to `rule`. That
 * need not be the rule that `text` names, since a file keeps its grid when --rule replaces its
 * rule.
 */
export function parseGridSuffix(text: string, rule: Rule): BoundedGrid | undefined {
  const colon = text.indexOf(":");
  const suffix = colon < 0 ? "" : text.slice(colon + 1).replace(/\s/g, "");
  return withRuleInErrors(text, () => {
    const grid = suffix === "" ? undefined : readBoundedGrid(suffix.toLowerCase());
    return grid && isRangeRule(rule) ? adaptGridToRange(rule, grid) : grid;
  });
}

function readRule(text: string): Rule {
  for (const family of FAMILIES) {
    const rule = family.read(text);
    if (rule) return rule;
  }
  throw unrecognisedRule(text, FAMILIES);
}

/** Calls `read`, and puts the rule's text in front of the problem of any LifeError. */
function withRuleInErrors<T>(text: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError(error.code, `rule ${quoted(text)} ${error.problem}`, error.remedy);
  }
}

export function ruleName(rule: Rule, grid: BoundedGrid | undefined): string {
  return rule.name + (grid ? formatGridSuffix(grid) : "");
}

/** Like `ruleName`, but in a spelling that Golly knows, for the files that this program writes. */
export function savedRuleName(rule: Rule, grid: BoundedGrid | undefined): string {
  return ruleName({ ...rule, name: rule.savedName ?? rule.name }, grid);
}
