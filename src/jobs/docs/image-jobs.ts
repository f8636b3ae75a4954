// Makes the jobs for a block's images: one in the theme that it gives, or a light and a dark one.
import { extname } from "node:path";
import { checkFormat } from "../../app/advice/format.js";
import type { OutputRequest } from "../../app/comparison.js";
import { LifeError } from "../../core/errors.js";
import { formatList, quoted } from "../../core/text.js";
import { OUTPUTS } from "../../encode/outputs.js";
import { checkStaysInside } from "../../io/confine.js";
import { isLink } from "../../io/files/paths.js";
import { createJob } from "../batch/output-template.js";
import type { Job } from "../job.js";
import { IMAGE_EXTENSIONS, IMAGE_FORMATS, isImagePath } from "./image-paths.js";

/** Names the images in `folder` by a stem, as in stem-light.gif and stem-dark.gif. */
export function createJobsByStem(request: OutputRequest, stem: string, folder: string): Job[] {
  const { theme, format = "gif" } = request.settings;
  const { extension } = OUTPUTS[format];
  const light = `${stem}${theme ? "" : "-light"}${extension}`;
  return createJobs(request, light, `${stem}-dark${extension}`, folder);
}

/** The light image gets the very name that --out asks for, and the dark one goes beside it. */
export function createJobsByOut(request: OutputRequest, out: string, folder: string): Job[] {
  const extension = extname(out);
  const stem = out.slice(0, out.length - extension.length);
  const dark = out.includes("{theme}") ? out : `${stem}-dark${extension}`;
  return createJobs(request, out, dark, folder);
}

function createJobs(request: OutputRequest, out: string, darkOut: string, folder: string): Job[] {
  const { settings } = request;
  if (!isImagePath(out)) throw notAnImageError(out);
  const pair = [
    [out, "github-light"],
    [darkOut, "github-dark"],
  ] as const;
  const variants = settings.theme ? [[out, settings.theme] as const] : pair;
  return variants.map(([name, theme]) =>
    checkImage(createJob({ ...request, settings: { ...settings, theme } }, name, ".", folder)),
  );
}

function checkImage(job: Job): Job {
  const { path, format } = job.target;
  if (!IMAGE_FORMATS.includes(format)) throw notAnImageError(path);
  checkStaysInside(path);
  // Even a link that leads to nothing would let a block choose any name for what is written.
  if (isLink(path)) {
    const remedy = "Remove it, or give the block another --out.";
    throw new LifeError("io", "an image is not written through a link", remedy, { file: path });
  }
  checkFormat(format, job);
  return job;
}

function notAnImageError(name: string): LifeError {
  const remedy = `Make one ${formatList(IMAGE_EXTENSIONS, "or")}. life batch makes the other formats.`;
  return new LifeError("usage", `a page cannot show ${quoted(name)} as an image`, remedy);
}
