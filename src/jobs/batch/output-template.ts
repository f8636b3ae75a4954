// Fills in the template for a batch's outputs, such as gifs/{dir}/{name}.gif.
import { dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";
import { listAllSources, type OutputRequest } from "../../app/comparison.js";
import type { Source } from "../../app/source.js";
import { LifeError } from "../../core/errors.js";
import { didYouMean, fillTemplate } from "../../core/text.js";
import { NODE } from "../../io/platform.js";
import { DEFAULT_THEME } from "../../render/colours/themes.js";
import type { Job } from "../job.js";
import { defaultOutputPath, resolveTarget } from "../target.js";

const SLOTS = ["{name}", "{ext}", "{dir}", "{theme}"];

/**
 * Makes a job whose target is the template `out`, filled in for the request's source. `{dir}` is
 * the source's folder relative to `root`. A relative output starts from `base`.
 */
export function createJob(
  request: OutputRequest,
  out: string | undefined,
  root: string,
  base: string,
): Job {
  const { source, settings } = request;
  const template = out ?? defaultOutputPath("{name}", settings.format);
  if (listAllSources(request, NODE).some(({ kind }) => kind === "stdin") || template === "-") {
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
  const subfolder = isOnDisk(source) ? relative(root, dirname(source.input)) : "";
  // On Windows there is no relative path to another drive, so its letter becomes a folder.
  const dir = (isAbsolute(subfolder) ? subfolder.replace(":", "") : subfolder) || ".";
  const values = {
    name: source.stem,
    ext: source.extension || source.kind,
    dir,
    theme: settings.theme ?? DEFAULT_THEME,
  };
  const fillSlots = (text: string) => fillTemplate(text, values);
  const resolvePath = (path: string) => (isAbsolute(path) ? normalize(path) : join(base, path));
  return {
    ...request,
    target: resolveTarget(template, settings.format, { fillSlots, resolvePath }),
  };
}

/** Says whether the source's name is a path, even if no pattern is there. */
export function isOnDisk({ kind }: Source): boolean {
  return kind === "file" || kind === "folder" || kind === "missing";
}

/**
 * Finds the deepest folder that contains all of these. Relative to it `{dir}` never has a "..",
 * which would lead out of the output's folder.
 */
export function findCommonFolder(folders: string[]): string {
  let common = resolve(folders[0] ?? ".");
  for (const folder of new Set(folders)) {
    while (relative(common, folder).split(sep)[0] === "..") common = dirname(common);
  }
  return common;
}
