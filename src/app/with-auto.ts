// The way into the pipeline for settings that may include --auto. The code for --auto is loaded
// only if they do, so that other runs start sooner.
import type { Pattern } from "../cells/pattern.js";
import type { OutputFormat, OutputName } from "../encode/outputs.js";
import type { PanelPatterns } from "../plan/model/panel.js";
import type { Report } from "./auto/choice.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, planOutput } from "./pipeline.js";

export async function buildOutputWithAuto(
  patterns: PanelPatterns,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<{ output: Output; report?: Report }> {
  if (!settings.auto) return { output: await planOutput(patterns, name, settings, context) };
  const { buildAutoOutput } = await import("./auto-output.js");
  return buildAutoOutput(patterns, name, settings, context);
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
