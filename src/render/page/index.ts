// Lays out a film's page, as a single run's or as a comparison's, and answers questions about it.
import type { Size } from "../../core/geometry.js";
import type { Plan } from "../../plan/model/plan.js";
import { layOutComparison, measurePanelRoom } from "./comparison.js";
import { checkLayoutOptions, DEFAULT_SIDE } from "./layout.js";
import { type FilmOptions, layOutSinglePage, type Page, resolveLayoutOptions } from "./page.js";
import { listViewportAspects } from "./pixel-layout.js";

/** Refuses, before any work is done, options that no pattern could be drawn with. */
export function checkFilmOptions(options: FilmOptions): void {
  checkLayoutOptions(options.layout);
  if (options.comparison) measurePanelRoom(options);
  else resolveLayoutOptions(options);
}

/** Lists the ratios of width to height that a free camera's view may have. */
export function listViewAspects(options: FilmOptions): number[] {
  if (!options.comparison) return listViewportAspects(resolveLayoutOptions(options));
  const { width, height } = measurePanelRoom(options);
  return [options.layout.exactSize ? width / height : 1];
}

export function layOutPage(plans: Plan[], options: FilmOptions): Page {
  return options.comparison
    ? layOutComparison(plans, options)
    : layOutSinglePage(plans[0]!, options);
}

/** Gives the most pixels that one panel's cells may take. */
export function measureCellRoom(options: FilmOptions): Size {
  if (options.comparison) return measurePanelRoom(options);
  const { exactSize, longerSide = DEFAULT_SIDE } = resolveLayoutOptions(options);
  return exactSize ?? { width: longerSide, height: longerSide };
}
