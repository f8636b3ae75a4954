// The way into the pipeline for settings that may have --auto. Its code is loaded only if they do.
import type { Pattern } from "../cells/pattern.js";
import type { OutputFormat, OutputName } from "../encode/outputs.js";
import type { PanelPatterns } from "../plan/model/panel.js";
import type { Report } from "./auto/choice.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, planOutput } from "./pipeline.js";

export async function buildOutputWithAuto(
  lineup: PanelPatterns,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<{ output: Output; report?: Report }> {
  if (!settings.auto) return { output: await planOutput(lineup, name, settings, context) };
  return (await import("./auto-output.js")).autoOutputOf(lineup, name, settings, context);
}

/** For a run that makes no file, and so has no weight to keep under. */
export async function resolveAutoSettings(
  pattern: Pattern,
  given: Settings,
  takes: OutputFormat["takes"],
  { scheduler }: Context,
): Promise<{ settings: Settings; report?: Report }> {
  if (!given.auto) return { settings: given };
  const { choiceFor } = await import("./auto/choice.js");
  const { settingsFor, reportOn } = await choiceFor(
    [{ pattern }],
    given,
    { takes, shows: "each" },
    scheduler,
  );
  const settings = await settingsFor({ maxFrames: Infinity });
  return { settings, report: reportOn(settings) };
}
