// Fills an output's template, such as gifs/{dir}/{name}.gif, for one source.
import { dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";
import { type OutputRequest, sourcesOf } from "../../app/comparison.js";
import type { Source } from "../../app/source.js";
import { LifeError } from "../../core/errors.js";
import { didYouMean, fillTemplate } from "../../core/text.js";
import { DEFAULT_THEME } from "../../render/colours/themes.js";
import type { Job } from "../job.js";
import { defaultOutputPath, resolveTarget } from "../target.js";

const SLOTS = ["{name}", "{ext}", "{dir}", "{theme}"];

/** `{dir}` counts from `root`, and a relative output starts from `base`. */
export function createJob(
  showing: OutputRequest,
  out: string | undefined,
  root: string,
  base: string,
): Job {
  const { source, settings } = showing;
  const template = out ?? defaultOutputPath("{name}", settings.format);
  if (sourcesOf(showing).some(({ kind }) => kind === "stdin") || template === "-") {
    throw new LifeError(
      "usage",
      "a batch cannot use standard input or output",
      "Use life run for that.",
    );
  }
  for (const [slot] of template.matchAll(/\{\w+\}/g)) {
    if (SLOTS.includes(slot)) continue;
    const remedy = `${didYouMean(slot, SLOTS)}The slots are ${SLOTS.join(", ")}.`;
    throw new LifeError("usage", `the output has an unknown slot, ${slot}`, remedy);
  }
  const below = isOnDisk(source) ? relative(root, dirname(source.input)) : "";
  // On Windows there is no relative path to another drive, so its letter becomes a folder.
  const dir = (isAbsolute(below) ? below.replace(":", "") : below) || ".";
  const values = {
    name: source.stem,
    ext: source.extension || source.kind,
    dir,
    theme: settings.theme ?? DEFAULT_THEME,
  };
  const fill = (text: string) => fillTemplate(text, values);
  const placed = (path: string) => (isAbsolute(path) ? normalize(path) : join(base, path));
  return { ...showing, target: resolveTarget(template, settings.format, { fill, placed }) };
}

export function isOnDisk({ kind }: Source): boolean {
  return kind === "file" || kind === "folder" || kind === "missing";
}

/** The deepest folder that holds them all, so that `{dir}` never climbs out of the output's. */
export function findCommonFolder(folders: string[]): string {
  let common = resolve(folders[0] ?? ".");
  for (const folder of new Set(folders)) {
    while (relative(common, folder).split(sep)[0] === "..") common = dirname(common);
  }
  return common;
}
