// The one way from a source to a pattern, for the command, batches and the library.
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
  /** What `loadSource` gave, if a program has called that already. */
  loaded?: Pattern;
}

/** A pattern and what to do with it. */
export interface PatternRequest extends PatternInput {
  settings: Settings;
}

/** The pattern as it is to be run: loaded and turned. Its file's warnings are passed on. */
export async function preparePattern(request: PatternRequest, context: Context): Promise<Pattern> {
  const { scheduler, warn } = context;
  const { source, settings } = request;
  const pattern = request.loaded ?? (await loadSource(source, settings, context));
  for (const warning of pattern.warnings) warn(warning);
  // A short file can describe millions of cells.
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
    if (kind === "missing") throw notFound(stem, sources);
    const ruleFinder = sources.ruleFiles(source, settings.rulePath, scheduler);
    if (kind === "random")
      return await createSoup({ ...toSoupOptions(settings), ruleFinder: ruleFinder }, scheduler);
    const options = { ...toReadOptions(settings, stem), ruleFinder };
    if (kind === "words")
      return await createWordsPattern(source.content as string, options, scheduler);
    if (kind === "apgcode") options.inputFormat = "apgcode";
    return await readPattern(
      source.content ?? (await sources.read(source, scheduler)),
      options,
      context,
    );
  } catch (error) {
    throw kind === "memory" ? error : withPlace(error, errorPlaceOf(source));
  }
}

function notFound(name: string, sources: Sources): LifeError {
  const hint = didYouMean(name, [...sources.bundledNames(), "random"]);
  return new LifeError("input", "no such file or bundled pattern", hint + sources.missingRemedy);
}
