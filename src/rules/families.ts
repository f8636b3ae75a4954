import { LifeError } from "../core/errors.js";
import { quoted } from "../core/text.js";
import { birthSurvival } from "./birth-survival.js";
import { type BoundedGrid, gridSuffix, readBoundedGrid } from "./bounded-grid.js";
import { withoutMarkers } from "./history.js";
import { ruleNamed } from "./names.js";
import type { Rule, RuleFamily } from "./rule.js";
import { refusal } from "./unsupported.js";

/** Every rule family. The first that can read a rule takes it. */
const FAMILIES: RuleFamily[] = [birthSurvival];

export const DEFAULT_RULE = "B3/S23";

/** The longest real rule lists every Hensel letter, in about 130 characters. */
const LONGEST_RULE = 400;

export function parseRule(text: string): { rule: Rule; grid?: BoundedGrid } {
  try {
    if (text.length > LONGEST_RULE) throw refusal(text.slice(0, 20), FAMILIES);
    const bare = withoutMarkers(text.replace(/\s/g, "").split(":")[0]!);
    return { rule: readRule(ruleNamed(bare) ?? bare), grid: gridOfRule(text) };
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError("input", `rule ${quoted(text)} ${error.problem}`, error.remedy);
  }
}

/** The bounded grid in a rule's suffix, whether or not the rule itself can be run. */
export function gridOfRule(text: string): BoundedGrid | undefined {
  const colon = text.indexOf(":");
  const suffix = colon < 0 ? "" : text.slice(colon + 1).replace(/\s/g, "");
  return suffix === "" ? undefined : readBoundedGrid(suffix.toLowerCase());
}

function readRule(text: string): Rule {
  for (const family of FAMILIES) {
    const rule = family.read(text);
    if (rule) return rule;
  }
  throw refusal(text, FAMILIES);
}

export function ruleName(rule: Rule, grid: BoundedGrid | undefined): string {
  return rule.name + (grid ? gridSuffix(grid) : "");
}
