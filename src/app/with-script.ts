// The way into the pipeline for settings that may include --script. The code for scripts is loaded
// only if they do.
import type { Pattern } from "../cells/pattern.js";
import type { OutputName } from "../encode/outputs.js";
import type { OutputRequest } from "./comparison.js";
import type { Context } from "./context.js";
import { loadSource } from "./load-source.js";
import type { Settings } from "./options/settings.js";
import { buildReport, type Report } from "./options/write-settings.js";

const NO_SCRIPT_WARNING = "--script has no effect, since the file has no script between [[ and ]]";

/**
 * Replaces --script by the options that the script stands for. The panels of a comparison share
 * their options, so there it is the first pattern's script. `format` is absent if no file is made.
 */
export async function resolveScript<Request extends OutputRequest>(
  request: Request,
  format: OutputName | undefined,
  context: Context,
): Promise<{ request: Request; context: Context; report?: Report }> {
  const { compared } = request;
  const { script: isWanted, ...given } = request.settings;
  if (!isWanted) return { request, context };

  const first = compared?.inputs[0] ?? request;
  const rule = compared?.rules[0] ?? given.rule;
  const pattern = first.loaded ?? (await loadSource(first.source, { ...given, rule }, context));
  const { script } = pattern;
  const { settings, chosen, warning } = script
    ? await followScript(pattern, given, format === "gif", context)
    : { settings: given, chosen: {}, warning: NO_SCRIPT_WARNING };
  if (warning) context.warn(warning);
  if (script && compared?.inputs.some(({ source }) => source !== first.source))
    context.warn(`every panel follows the script of ${first.source.input}, and no other`);

  // Reading warns that a script which changes the cells was not followed, and now it has been.
  function warn(message: string): void {
    if (!script?.warning || !message.endsWith(script.warning)) context.warn(message);
  }
  return {
    request: { ...request, settings, loaded: compared ? undefined : pattern },
    context: { ...context, given, warn },
    report: buildReport(script ? "LifeViewer script" : "no script", chosen, settings),
  };
}

async function followScript(pattern: Pattern, given: Settings, isGif: boolean, context: Context) {
  const { applyScript } = await import("./script/index.js");
  const { measureDrawing } = await import("./scene.js");
  return applyScript(pattern, given, isGif, (source, advance) =>
    measureDrawing(source, advance, pattern, context),
  );
}

/** --auto comes after --script, so its report has all the options. */
export function joinReports(script: Report | undefined, auto: Report | undefined) {
  return script && auto
    ? { ...auto, choice: `${script.choice}; ${auto.choice}` }
    : (script ?? auto);
}
