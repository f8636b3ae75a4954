// Describes what one output shows, which is one pattern or a comparison of several, and loads its
// panels. For a comparison it also chooses their titles.
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { parseRulePath } from "../formats/find-rule.js";
import { type PanelPatterns, withPanelTitle } from "../plan/model/panel.js";
import { type Context, type Platform, withWarningPrefix } from "./context.js";
import { findAddedSource } from "./load-source.js";
import { type PatternInput, type PatternRequest, preparePattern } from "./load.js";
import type { Settings } from "./options/settings.js";
import type { Source } from "./source.js";

/** Each input gets a panel for each rule, or a single panel if there are no rules. */
interface Comparison {
  inputs: PatternInput[];
  rules: string[];
}

/**
 * What one output is to show. In a comparison the patterns come from `compared`, and `source` only
 * gives a name for messages and for the output's file.
 */
export interface OutputRequest extends PatternRequest {
  compared?: Comparison;
}

export function createComparison(
  given: PatternInput[],
  rules: string[],
  givenSettings: Settings,
): OutputRequest {
  const panels = given.length * Math.max(1, rules.length);
  if (panels > LIMITS.panels) {
    const problem = `there would be ${panels} panels, over the limit of ${LIMITS.panels}`;
    throw new LifeError("limit", problem, "Compare fewer patterns or rules.");
  }
  // A pipe can be read only once, so inputs with the same name share one source.
  const inputs = given.map((input) =>
    input.loaded
      ? input
      : given.find(({ source, loaded }) => !loaded && source.input === input.source.input)!,
  );
  // With several of both, each pattern gets a row and each rule a column.
  const isTable = inputs.length > 1 && rules.length > 1;
  const settings = isTable ? { columns: rules.length, ...givenSettings } : givenSettings;
  return {
    source: nameComparison(inputs.map(({ source }) => source)),
    compared: { inputs, rules },
    settings,
  };
}

/** Makes the source that names a comparison, as "a vs b" in messages and a-vs-b in files. */
function nameComparison([first, second, ...more]: Source[]): Source {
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

/** The same, with the sources of the patterns that are added. */
export function listAllSources(request: OutputRequest, platform: Platform): Source[] {
  const added = request.settings.add?.map((addition) => findAddedSource(addition, platform));
  return [...sourcesOf(request), ...(added ?? [])];
}

/** The rules that the user gave in place of the patterns' own. */
export function givenRulesOf({ compared, settings }: OutputRequest): string[] {
  if (compared?.rules.length) return compared.rules;
  return settings.rule === undefined ? [] : [settings.rule];
}

/** Loads the pattern of each panel. A request that is not a comparison has one, with no title. */
export async function loadPanels(request: OutputRequest, context: Context): Promise<PanelPatterns> {
  const { compared, settings } = request;
  if (!compared) return [{ pattern: await preparePattern(request, context) }];
  const { inputs, rules } = compared;
  const panels: LoadedPanel[] = [];
  for (const input of inputs) {
    const inputContext = withWarningPrefix(
      inputs.length > 1 ? input.source.input : undefined,
      context,
    );
    for (const rule of rules.length > 0 ? rules : [settings.rule]) {
      const load = () =>
        preparePattern({ ...input, settings: { ...settings, rule } }, inputContext);
      const pattern = await withPanelTitle({ title: rules.length > 1 ? rule : undefined }, load);
      // A title never shows a rule file's path, since a picture must not depend on the working
      // folder.
      const showsGivenRule = rule !== undefined && !parseRulePath(rule);
      panels.push({
        pattern,
        input: input.source.input,
        rule: showsGivenRule ? rule : pattern.rule.name,
      });
    }
  }
  const titleOf = chooseTitleStyle(panels, compared);
  return panels.map((panel) => ({ pattern: panel.pattern, title: titleOf(panel) }));
}

interface LoadedPanel {
  pattern: Pattern;
  /** The input's name, as it was typed. */
  input: string;
  /** The rule as it was typed, or its own name if none was typed or it was a path. */
  rule: string;
}

/**
 * Chooses the simplest style of title that tells the most panels apart. In order, the styles are
 * the pattern's name, that with the rule, the input's name, and that with the rule.
 */
function chooseTitleStyle(
  panels: LoadedPanel[],
  { inputs, rules }: Comparison,
): (panel: LoadedPanel) => string {
  if (inputs.length === 1 && rules.length > 1) return ({ rule }) => rule;
  const names = [({ pattern }: LoadedPanel) => pattern.name, ({ input }: LoadedPanel) => input];
  const styles = names.flatMap((name) => [
    name,
    (panel: LoadedPanel) => `${name(panel)} · ${panel.rule}`,
  ]);
  const countDistinct = (style: (panel: LoadedPanel) => string) => new Set(panels.map(style)).size;
  return styles.reduce((best, each) => (countDistinct(each) > countDistinct(best) ? each : best));
}
