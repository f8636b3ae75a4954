// The way into the pipeline for settings that may include --auto. The code for --auto is loaded
// only if they do, so that other runs start sooner.
import type { Pattern } from "../cells/pattern.js";
import { type OutputFormat, type OutputName, OUTPUTS } from "../encode/outputs.js";
import type { PanelPatterns } from "../plan/model/panel.js";
import type { Context } from "./context.js";
import { loadFontFor } from "./load-source.js";
import type { Settings } from "./options/settings.js";
import type { Report } from "./options/write-settings.js";
import { type Output, planOutput } from "./pipeline.js";

export async function buildOutputWithAuto(
  patterns: PanelPatterns,
  name: OutputName,
  given: Settings,
  context: Context,
): Promise<{ output: Output; report?: Report }> {
  const isPicture = OUTPUTS[name].takes === "film";
  const settings = isPicture ? await withLoadedFont(patterns, given, context) : given;
  if (!settings.auto) return { output: await planOutput(patterns, name, settings, context) };
  const { buildAutoOutput } = await import("./auto-output.js");
  return buildAutoOutput(patterns, name, settings, context);
}

/** Text is measured to lay out a page and to frame its notes, so the font is loaded first. */
async function withLoadedFont(patterns: PanelPatterns, settings: Settings, context: Context) {
  const { label, notes = [] } = settings;
  const names = patterns.flatMap(({ title, pattern: { name, rule } }) => [
    title,
    name,
    rule.name,
    ...(rule.stateNames ?? []),
  ]);
  const texts = [label, ...notes.map(({ text }) => text), ...names].map((text) => text || "");
  return { ...settings, loadedFont: await loadFontFor(texts, settings, context) };
}

/** Applies --auto to a run that makes no file, and so has no limit on its bytes. */
export async function resolveAutoSettings(
  pattern: Pattern,
  given: Settings,
  takes: OutputFormat["takes"],
  { scheduler }: Context,
): Promise<{ settings: Settings; report?: Report }> {
  if (!given.auto) return { settings: given };
  const { createChooser } = await import("./auto/choice.js");
  const { chooseSettings, buildReport } = await createChooser(
    [{ pattern }],
    given,
    { takes, shows: "each" },
    scheduler,
  );
  const settings = await chooseSettings({ maxFrames: Infinity });
  return { settings, report: buildReport(settings) };
}
