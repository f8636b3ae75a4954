// Makes the images of one block of a Markdown page, and its alt text. It runs on a worker.
import { writeAltText } from "../../app/alt-text.js";
import type { Context } from "../../app/context.js";
import { loadSource } from "../../app/load-source.js";
import { type ErrorData, LifeError, toErrorData } from "../../core/errors.js";
import { confineSources } from "../../io/confine.js";
import { Stamps } from "../../io/files/stamps.js";
import { type Job, runJob, type Summary } from "../job.js";

export interface ImageJob extends Job {
  /**
   * Whether a file is at the job's path that `life docs` did not make, or that has changed since.
   */
  isForeign: boolean;
}

export interface BlockJob {
  /** One image, or a light one and a dark one. */
  images: ImageJob[];
  needsAltText: boolean;
  /** The files outside the working folder that the command line named. */
  trustedPaths: string[];
  threads?: number;
}

export interface BlockResult {
  /** Those of the images that were made or checked. After a failure some are missing. */
  summaries: Summary[];
  altText?: string;
  failure?: ErrorData;
  /** The stamps of the files that were read and written. */
  stamps: Map<string, string>;
}

export async function renderBlock(job: BlockJob, outer: Context): Promise<BlockResult> {
  const stamps = new Stamps();
  const context = { ...outer, sources: confineSources(outer.sources, job.trustedPaths, stamps) };
  const summaries: Summary[] = [];
  const result = { summaries, stamps: stamps.byPath };
  const first = job.images[0]!;
  try {
    // A pattern's fate is cached with its cells, so the images and the alt text share one search.
    const loaded = first.compared
      ? undefined
      : await loadSource(first.source, first.settings, context);
    // Somebody else's file may make the block fail, so it is tried before anything is written.
    const foreign = job.images.filter(({ isForeign }) => isForeign);
    for (const image of new Set([...foreign, ...job.images])) {
      const imageJob = { ...image, loaded, threads: job.threads };
      try {
        summaries.push(await renderImage(imageJob, context));
      } finally {
        stamps.renew(image.target.path);
      }
    }
    if (!job.needsAltText) return result;
    return { ...result, altText: await writeAltText({ ...first, loaded }, context) };
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    return { ...result, failure: toErrorData(error) };
  }
}

/** A file that is not ours is never replaced, but it will do if it shows the right picture. */
async function renderImage(job: ImageJob, context: Context): Promise<Summary> {
  const { isForeign } = job;
  const { check } = job.settings;
  const settings = { ...job.settings, check: check || isForeign };
  const { summary, error } = await runJob({ ...job, settings }, context);
  if (error) throw error;
  if (summary.status !== "stale" || !isForeign) return summary;
  const problem = "life docs did not make this file, or it has been changed since";
  const { path } = job.target;
  if (check)
    return {
      ...summary,
      warnings: [...summary.warnings, `${path}: ${problem}; move it or delete it first`],
    };
  const remedy = "Move it or delete it, or give the block another --out.";
  throw new LifeError("io", `${problem}, so it is not replaced`, remedy, { file: path });
}
