// The library's function that opens a film, so that a program can look at any of its frames.
import { checkFormat } from "../app/advice/format.js";
import { loadPanels } from "../app/comparison.js";
import type { Hooks, Platform } from "../app/context.js";
import type { Options } from "../app/options/options.js";
import { toOptions } from "../app/options/write-settings.js";
import { planOutput } from "../app/pipeline.js";
import type { Film } from "../app/viewer/types.js";
import { buildOutputWithAuto } from "../app/with-auto.js";
import { joinReports, resolveScript } from "../app/with-script.js";
import { LifeError } from "../core/errors.js";
import { OUTPUTS } from "../encode/outputs.js";
import { createContext } from "./arguments.js";
import { createRequest, type PatternLike } from "./pattern.js";

export async function openFilm(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Film> {
  const given = createRequest(platform, pattern, options);
  const { format = "gif" } = given.settings;
  const { takes, isVector } = OUTPUTS[format];
  if (takes !== "film")
    throw new LifeError("usage", `the format ${format} has no pictures`, "Leave out the format.");
  const scripted = await resolveScript(given, format, createContext(platform, hooks));
  const { request, context } = scripted;
  const { settings } = request;
  const panels = await loadPanels(request, context);
  checkFormat(format, request);
  const { output, report } = await buildOutputWithAuto(panels, format, settings, context);

  let planned = output.picture!;
  if (isVector && settings.tile) {
    // An SVG rounds its own tiles, so its film has square ones. This one is drawn as the SVG looks.
    const tiled = { ...planned.settings, tile: settings.tile };
    planned = (await planOutput(panels, "apng", tiled, { ...context, warn() {} })).picture!;
  }
  const chosen = joinReports(scripted.report, report);
  const { createViewer } = await import("../app/viewer/index.js");
  return createViewer(
    planned,
    { options: chosen?.options ?? toOptions(settings), choice: chosen?.choice },
    context,
  );
}
