// The way into the pipeline for settings that may have --auto. Its code is loaded only if they do.
import type { Pattern } from "../cells/pattern.js";
import type { OutputFormat, OutputName } from "../encode/outputs.js";
import type { Lineup } from "../plan/panel.js";
import type { Report } from "./auto/report.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, outputOf } from "./pipeline.js";

export async function chosenOutputOf(
  lineup: Lineup,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<{ output: Output; report?: Report }> {
  if (!settings.auto) return { output: await outputOf(lineup, name, settings, context) };
  return (await import("./auto-output.js")).autoOutputOf(lineup, name, settings, context);
}

/** For a run that makes no file, and so has no weight to keep under. */
export async function chosenSettingsOf(
  pattern: Pattern,
  given: Settings,
  takes: OutputFormat["takes"],
  { pacer }: Context,
): Promise<{ settings: Settings; report?: Report }> {
  if (!given.auto) return { settings: given };
  const { choiceFor } = await import("./auto/choice.js");
  const { settingsFor, reportOn } = await choiceFor(
    [{ pattern }],
    given,
    { takes, shows: "each" },
    pacer,
  );
  const settings = await settingsFor({ mostFrames: Infinity });
  return { settings, report: reportOn(settings) };
}
