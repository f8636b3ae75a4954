// Reads a pattern from its source, and a font from its file.
import { findNamedObject, listNamedObjects } from "../analysis/objects/names.js";
import type { Pattern } from "../cells/pattern.js";
import { LifeError, withPlace } from "../core/errors.js";
import { didYouMean } from "../core/text.js";
import type { Font } from "../font/font.js";
import { loadFont } from "../font/load-font.js";
import { createWordsPattern, readPattern } from "../formats/read.js";
import { createSoup } from "../formats/soup.js";
import type { Rule } from "../rules/rule.js";
import type { Context } from "./context.js";
import type { Addition } from "./options/additions.js";
import type { Settings } from "./options/settings.js";
import { toReadOptions, toSoupOptions } from "./options/stage-options.js";
import { errorPlaceOf, type Source, type Sources } from "./source.js";

type LoadContext = Omit<Context, "warn">;

/** `hostRule` is given for a pattern that is added to another, and is that one's rule. */
export async function loadSource(
  source: Source,
  settings: Settings,
  context: LoadContext,
  hostRule?: Rule,
): Promise<Pattern> {
  const { sources, scheduler } = context;
  const { kind, stem } = source;
  try {
    if (kind === "missing") throw notFoundError(stem, sources);
    const ruleFinder = sources.ruleFiles(source, settings.rulePath, scheduler);
    if (kind === "random")
      return await createSoup({ ...toSoupOptions(settings), ruleFinder, hostRule }, scheduler);
    const options = { ...toReadOptions(settings, stem), ruleFinder, hostRule };
    if (kind === "words") {
      const words = source.content as string;
      const font = await loadFontFor([words], settings, context);
      return await createWordsPattern(words, font, options, scheduler);
    }
    if (kind === "apgcode" || kind === "rle") options.inputFormat = kind;
    if (kind === "object") options.inputFormat = "apgcode";
    const content = source.content ?? (await sources.read(source, scheduler));
    const pattern = await readPattern(content, options, context);
    return kind === "object" ? { ...pattern, name: findNamedObject(stem)!.title } : pattern;
  } catch (error) {
    // Text that a program passed in has no file to name.
    throw kind === "memory" ? error : withPlace(error, errorPlaceOf(source));
  }
}

/**
 * Finds an added pattern, and keeps its source with it. So what is read from a pipe is still there
 * for the next panel, or if the work starts again on a worker.
 */
export function findAddedSource(
  addition: Addition & { source?: Source },
  { sources }: Pick<Context, "sources">,
): Source {
  return (addition.source ??= sources.find(addition.pattern, addition.base));
}

/** Gives a font for these texts: that of --font, if it is given, and Inter for the rest. */
export async function loadFontFor(
  texts: string[],
  { font }: Settings,
  { sources, system }: LoadContext,
): Promise<Font> {
  const file = typeof font === "string" ? await sources.readFont(font) : font;
  return loadFont(texts, file, system);
}

function notFoundError(name: string, sources: Sources): LifeError {
  const objects = listNamedObjects().map(({ id }) => id);
  const hint = didYouMean(name, [...sources.bundledNames(), "random", "empty", ...objects]);
  return new LifeError("input", "no such file or bundled pattern", hint + sources.missingRemedy);
}
