// Films made as the pipeline makes them, for tests of what no option reaches.
import { createComparison, loadPanels } from "../../src/app/comparison.ts";
import { addPlanContexts } from "../../src/app/context.ts";
import { readSettings } from "../../src/app/options/settings.ts";
import { toFilmOptions, toPlanOptions } from "../../src/app/options/stage-options.ts";
import { findSource } from "../../src/io/sources.ts";
import { planPanels } from "../../src/plan/planner.ts";
import { createFilm } from "../../src/render/renderer.ts";
import { newContext } from "./context.js";

/** `names` is one pattern's name, or a list of them to compare. */
export async function makeFilm(names, options, checkpoints, context = newContext()) {
  const settings = readSettings(options);
  const request = Array.isArray(names)
    ? createComparison(
        names.map((name) => ({ source: findSource(name) })),
        [],
        settings,
      )
    : { source: findSource(names), settings };
  const patterns = await loadPanels(request, context);
  const panels = addPlanContexts(patterns, context, settings);
  const filmOptions = toFilmOptions(settings, false, patterns);
  const plans = await planPanels(panels, toPlanOptions(settings, false, filmOptions));
  return { ...createFilm(plans, panels, filmOptions, checkpoints), plans };
}
