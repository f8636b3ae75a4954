// Makes the pattern that a run starts from. The command, batches and the library all come through
// here.
import { orientPattern } from "../cells/orient.js";
import { type Pattern, toOffset } from "../cells/pattern.js";
import type { Corners } from "../core/geometry.js";
import type { Context } from "./context.js";
import { loadSource } from "./load-source.js";
import { formatCorners } from "./options/places.js";
import type { Settings } from "./options/settings.js";
import type { Source } from "./source.js";

export interface PatternInput {
  source: Source;
  /** The result of `loadSource`, if the pattern has been loaded already. */
  loaded?: Pattern;
}

/** A pattern, and the settings to run it with. */
export interface PatternRequest extends PatternInput {
  settings: Settings;
}

/**
 * Loads the pattern if that is still to be done, and passes on its file's warnings. It then applies
 * --crop, --rotate and --flip, and --add, in that order.
 */
export async function preparePattern(request: PatternRequest, context: Context): Promise<Pattern> {
  const { scheduler, warn } = context;
  const { source, settings } = request;
  const { crop, rotate, flip, add } = settings;
  const whole = request.loaded ?? (await loadSource(source, settings, context));
  for (const warning of whole.warnings) warn(warning);
  // The file's size does not tell the cost, since a short file can describe millions of cells.
  scheduler.expectCost(whole.cells.population);

  const cropped = crop ? (await import("../cells/scene.js")).cropPattern(whole, crop) : whole;
  if (cropped.cells.population === 0 && whole.cells.population > 0) warn(describeEmptyCrop(whole));
  const pattern = orientPattern(cropped, { rotate, flip });
  if (!add?.length) return pattern;
  return (await import("./scene.js")).buildScene(pattern, settings, context);
}

function describeEmptyCrop(pattern: Pattern): string {
  const extent: Corners = [pattern.corner, toOffset(pattern, { x: pattern.size.width - 1, y: 0 })];
  return `--crop keeps no live cell; the pattern lies in ${formatCorners(extent)}, and --axes shows its rows and columns`;
}
