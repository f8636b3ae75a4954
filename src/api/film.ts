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
import { joinChunks } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { OUTPUTS, SINGLE_FILM_FORMATS } from "../encode/outputs.js";
import { createContext } from "./arguments.js";
import { createRequest, type PatternLike } from "./pattern.js";

export interface FilmHooks extends Hooks {
  /**
   * `auto` makes the whole file, to learn whether it must choose a smaller film. With this it keeps
   * its first choice, which is much quicker.
   */
  isDraft?: boolean;
}

export async function openFilm(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: FilmHooks = {},
): Promise<Film> {
  const given = createRequest(platform, pattern, options);
  const { format = "gif" } = given.settings;
  if (!SINGLE_FILM_FORMATS.includes(format)) {
    const remedy = "Give the format of an animation, a video or a PNG, or leave it out.";
    throw new LifeError("usage", `the format ${format} is not one film`, remedy);
  }
  const outer = { ...createContext(platform, hooks), isDraft: hooks.isDraft };
  const scripted = await resolveScript(given, format, outer);
  const { request, context } = scripted;
  const { settings } = request;
  const panels = await loadPanels(request, context);
  checkFormat(format, request);
  const { output, report } = await buildOutputWithAuto(panels, format, settings, context);

  let planned = output.picture!;
  if (OUTPUTS[format].isVector && settings.tile) {
    // An SVG rounds its own tiles, so its film has square ones. This one is drawn as the SVG looks.
    const tiled = { ...planned.settings, tile: settings.tile };
    planned = (await planOutput(panels, "apng", tiled, { ...context, warn() {} })).picture!;
  }
  const chosen = joinReports(scripted.report, report);
  const { createViewer } = await import("../app/viewer/index.js");
  let bytes: Promise<Uint8Array> | undefined;
  return {
    ...createViewer(planned, context),
    options: chosen?.options ?? toOptions(settings),
    choice: chosen?.choice,
    render: () => (bytes ??= joinChunks(output.chunks)),
  };
}
