import { located } from "../core/errors.js";
import type { Pattern } from "../formats/pattern.js";
import { loadSource, placeOf, sourceOf } from "../io/source.js";
import { contextFor } from "../job.js";
import type { Settings } from "../options/settings.js";
import type { Context } from "../plan/planner.js";
import type { Reporter } from "./reporter.js";

/** For the verbs that write no file: loads a pattern, and names it in whatever goes wrong. */
export async function withPattern<T>(
  argument: string,
  settings: Settings,
  reporter: Reporter,
  use: (pattern: Pattern, context: Context) => Promise<T>,
): Promise<T> {
  const source = sourceOf(argument);
  const pattern = await loadSource(source, settings);
  if (source.kind === "bundled" && argument.includes("."))
    reporter.note(`using the bundled ${argument}`);
  const context = contextFor(pattern, reporter.hooksFor(source));
  try {
    return await use(pattern, context);
  } catch (error) {
    throw located(error, placeOf(source));
  } finally {
    reporter.clearBar();
  }
}
