// The patterns and rules of `life compare`, and what their panels are called.
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { parseRulePath } from "../formats/find-rule.js";
import { type PanelPatterns, withPanelTitle } from "../plan/model/panel.js";
import { type Context, withWarningPrefix } from "./context.js";
import { type PatternInput, type PatternRequest, preparePattern } from "./load.js";
import type { Settings } from "./options/settings.js";
import type { Source } from "./source.js";

/** Each input has a panel for each rule, or one if there are no rules. */
export interface Comparison {
  inputs: PatternInput[];
  rules: string[];
}

/** What one output shows. The source of a comparison only names it. */
export interface OutputRequest extends PatternRequest {
  compared?: Comparison;
}

export function createComparison(
  given: PatternInput[],
  rules: string[],
  asked: Settings,
): OutputRequest {
  const panels = given.length * Math.max(1, rules.length);
  if (panels > LIMITS.panels) {
    const problem = `there would be ${panels} panels, over the limit of ${LIMITS.panels}`;
    throw new LifeError("limit", problem, "Compare fewer patterns or rules.");
  }
  // A pipe can be read only once, so inputs of one name share their source.
  const inputs = given.map((input) =>
    input.loaded
      ? input
      : given.find(({ source, loaded }) => !loaded && source.input === input.source.input)!,
  );
  // With several of both, a pattern has a row and a rule a column.
  const isTable = inputs.length > 1 && rules.length > 1;
  const settings = isTable ? { columns: rules.length, ...asked } : asked;
  return {
    source: nameOf(inputs.map(({ source }) => source)),
    compared: { inputs, rules },
    settings,
  };
}

function nameOf([first, second, ...more]: Source[]): Source {
  const names = second ? `${first!.input} vs ${second.input}` : first!.input;
  return {
    kind: "comparison",
    input: more.length > 0 ? `${names} and ${more.length} more` : names,
    stem:
      second && more.length === 0 ? `${first!.stem}-vs-${second.stem}` : `${first!.stem}-compared`,
    extension: "",
  };
}

export function sourcesOf({ source, compared }: OutputRequest): Source[] {
  return compared?.inputs.map((input) => input.source) ?? [source];
}

/** The rules that are given in place of the patterns' own. */
export function givenRulesOf({ compared, settings }: OutputRequest): string[] {
  return compared?.rules.length
    ? compared.rules
    : settings.rule === undefined
      ? []
      : [settings.rule];
}

export async function loadPanels(showing: OutputRequest, context: Context): Promise<PanelPatterns> {
  const { compared, settings } = showing;
  if (!compared) return [{ pattern: await preparePattern(showing, context) }];
  const { inputs, rules } = compared;
  const entries: Entry[] = [];
  for (const input of inputs) {
    const named = withWarningPrefix(inputs.length > 1 ? input.source.input : undefined, context);
    for (const rule of rules.length > 0 ? rules : [settings.rule]) {
      const load = () => preparePattern({ ...input, settings: { ...settings, rule } }, named);
      const pattern = await withPanelTitle({ title: rules.length > 1 ? rule : undefined }, load);
      // A path depends on the working folder, and a picture must not.
      const isSpelt = rule !== undefined && !parseRulePath(rule);
      entries.push({
        pattern,
        input: input.source.input,
        rule: isSpelt ? rule : pattern.rule.name,
      });
    }
  }
  const titleOf = titlesFor(entries, compared);
  return entries.map((entry) => ({ pattern: entry.pattern, title: titleOf(entry) }));
}

interface Entry {
  pattern: Pattern;
  /** These are as they were typed, if they were. */
  input: string;
  rule: string;
}

/** The plainest wording that tells the most panels apart. */
function titlesFor(entries: Entry[], { inputs, rules }: Comparison): (entry: Entry) => string {
  if (inputs.length === 1 && rules.length > 1) return ({ rule }) => rule;
  const names = [({ pattern }: Entry) => pattern.name, ({ input }: Entry) => input];
  const wordings = names.flatMap((name) => [
    name,
    (entry: Entry) => `${name(entry)} · ${entry.rule}`,
  ]);
  const distinct = (wording: (entry: Entry) => string) => new Set(entries.map(wording)).size;
  return wordings.reduce((best, each) => (distinct(each) > distinct(best) ? each : best));
}
