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

/** Every rule family that has a spelling. The first that can read a rule takes it. */
const FAMILIES: RuleFamily[] = [birthSurvival, largerThanLife, map, wolfram, wireWorld];

export const DEFAULT_RULE = "B3/S23";

export interface RuleAndGrid {
  rule: Rule;
  grid?: BoundedGrid;
}

export function parseRule(text: string): RuleAndGrid {
  const rule = about(text, () => {
    const bare = withoutHistorySuffix(withoutGrid(text).replace(/\s/g, ""));
    const read = readRule(findNamedRule(bare) ?? bare.slice(0, LIMITS.ruleLength));
    if (text.length <= LIMITS.ruleLength) return read;
    const problem = `is over the limit of ${withCommas(LIMITS.ruleLength)} characters`;
    throw new LifeError("limit", problem, "Write its counts as spans, such as 4-9.");
  });
  return { rule, grid: parseGridSuffix(text, rule) };
}

/** Undefined if the text spells no rule that can be run. */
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

/** The bounded grid in the suffix of one rule's text, as it is under `rule`, which may be another. */
export function parseGridSuffix(text: string, rule: Rule): BoundedGrid | undefined {
  const colon = text.indexOf(":");
  const suffix = colon < 0 ? "" : text.slice(colon + 1).replace(/\s/g, "");
  return about(text, () => {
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

/** Puts the rule's spelling before any error. */
function about<T>(text: string, read: () => T): T {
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

/** For the files that we write. */
export function savedRuleName(rule: Rule, grid: BoundedGrid | undefined): string {
  return ruleName({ ...rule, name: rule.savedName ?? rule.name }, grid);
}
