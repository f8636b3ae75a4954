// Loads a pattern from its source. The command, batches and the library all come through here.
import { orientPattern } from "../cells/orient.js";
import type { Pattern } from "../cells/pattern.js";
import { LifeError, withPlace } from "../core/errors.js";
import { didYouMean } from "../core/text.js";
import { createWordsPattern, readPattern } from "../formats/read.js";
import { createSoup } from "../formats/soup.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { toReadOptions, toSoupOptions } from "./options/stage-options.js";
import { errorPlaceOf, type Source, type Sources } from "./source.js";

export interface PatternInput {
  source: Source;
  /** The result of `loadSource`, if a user of the library has loaded the pattern already. */
  loaded?: Pattern;
}

/** A pattern, and the settings to run it with. */
export interface PatternRequest extends PatternInput {
  settings: Settings;
}

/**
 * Loads the pattern if that is still to be done, passes on its file's warnings, and applies
 * --rotate and --flip.
 */
export async function preparePattern(request: PatternRequest, context: Context): Promise<Pattern> {
  const { scheduler, warn } = context;
  const { source, settings } = request;
  const pattern = request.loaded ?? (await loadSource(source, settings, context));
  for (const warning of pattern.warnings) warn(warning);
  // The file's size does not tell the cost, since a short file can describe millions of cells.
  scheduler.expectCost(pattern.cells.population);
  return orientPattern(pattern, { rotate: settings.rotate, flip: settings.flip });
}

export async function loadSource(
  source: Source,
  settings: Settings,
  context: Omit<Context, "warn">,
): Promise<Pattern> {
  const { sources, scheduler } = context;
  const { kind, stem } = source;
  try {
    if (kind === "missing") throw notFoundError(stem, sources);
    const ruleFinder = sources.ruleFiles(source, settings.rulePath, scheduler);
    if (kind === "random")
      return await createSoup({ ...toSoupOptions(settings), ruleFinder }, scheduler);
    const options = { ...toReadOptions(settings, stem), ruleFinder };
    if (kind === "words")
      return await createWordsPattern(source.content as string, options, scheduler);
    if (kind === "apgcode") options.inputFormat = "apgcode";
    const content = source.content ?? (await sources.read(source, scheduler));
    return await readPattern(content, options, context);
  } catch (error) {
    // Text that a program passed in has no file to name.
    throw kind === "memory" ? error : withPlace(error, errorPlaceOf(source));
  }
}

function notFoundError(name: string, sources: Sources): LifeError {
  const hint = didYouMean(name, [...sources.bundledNames(), "random"]);
  return new LifeError("input", "no such file or bundled pattern", hint + sources.missingRemedy);
}
