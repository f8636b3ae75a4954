// The one way from a source to a pattern, for the command, batches and the library.
import type { Pattern } from "../cells/pattern.js";
import { turned } from "../cells/turn.js";
import { LifeError, located } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";
import { readPattern, spellPattern } from "../formats/read.js";
import { soupOf } from "../formats/soup.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { readOptionsOf, soupOptionsOf } from "./options/stages.js";
import { placeOf, type Source, type Sources } from "./source.js";

export interface Input {
  source: Source;
  /** What `loadSource` gave, if a program has called that already. */
  loaded?: Pattern;
}

/** A pattern and what to do with it. */
export interface Request extends Input {
  settings: Settings;
}

/** The pattern as it is to be run: loaded and turned. Its file's warnings are passed on. */
export async function patternOf(request: Request, context: Context): Promise<Pattern> {
  const { pacer, warn } = context;
  const { source, settings } = request;
  const pattern = request.loaded ?? (await loadSource(source, settings, context));
  for (const warning of pattern.warnings) warn(warning);
  // A short file can describe millions of cells.
  pacer.weigh(pattern.cells.population);
  return turned(pattern, { rotate: settings.rotate, flip: settings.flip });
}

export async function loadSource(
  source: Source,
  settings: Settings,
  context: Omit<Context, "warn">,
): Promise<Pattern> {
  const { sources, pacer } = context;
  const { kind, stem } = source;
  try {
    if (kind === "missing") throw notFound(stem, sources);
    const shelf = sources.ruleFiles(source, settings.rulePath, pacer);
    if (kind === "random") return await soupOf({ ...soupOptionsOf(settings), shelf }, pacer);
    const options = { ...readOptionsOf(settings, stem), shelf };
    if (kind === "words") return await spellPattern(source.content as string, options, pacer);
    if (kind === "apgcode") options.inputFormat = "apgcode";
    return await readPattern(
      source.content ?? (await sources.read(source, pacer)),
      options,
      context,
    );
  } catch (error) {
    throw kind === "memory" ? error : located(error, placeOf(source));
  }
}

function notFound(name: string, sources: Sources): LifeError {
  const hint = didYouMean(name, [...sources.bundledNames(), "random"]);
  return new LifeError("input", "no such file or bundled pattern", hint + sources.missingRemedy);
}
