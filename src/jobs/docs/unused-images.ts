// Removes the images that `life docs` made and that nothing uses any more.
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { canonicalisePath } from "../../io/files/paths.js";
import { removeFile } from "../../io/write/save.js";
import { listAllPages } from "./find-pages.js";
import { MentionedImages } from "./image-paths.js";
import type { MadeImages } from "./made-images.js";
import { MarkdownPage } from "./markdown-page.js";
import { type DocsSummary, summariseUnused, withFailure } from "./summary.js";

export interface Usage {
  /** The images of this run's blocks. */
  wanted: string[];
  /** The pages that this run was given. They need not be all that there are. */
  given: string[];
  /** Under --check, the stale pages as they would have been written. */
  unsaved: MarkdownPage[];
}

export async function* removeUnusedImages(
  made: MadeImages,
  usage: Usage,
  check: boolean,
  scheduler: Scheduler,
): AsyncGenerator<DocsSummary> {
  for (const path of await findUnused(made, usage, scheduler)) {
    const summary = summariseUnused(path, check ? "stale" : "removed");
    try {
      const isIntact = made.isIntact(path);
      if (isIntact && !check) removeFile(path);
      made.forget(path);
      if (isIntact) yield summary;
    } catch (error) {
      yield withFailure(summary, error);
    }
  }
}

/**
 * Any page may show an image: the old picture of a block that failed, a page that was not given, or
 * a link that was written by hand. So all are read, but only if there is an image to ask about.
 */
async function findUnused(
  made: MadeImages,
  { wanted, given, unsaved }: Usage,
  scheduler: Scheduler,
): Promise<string[]> {
  const wantedPaths = new Set(wanted.map(canonicalisePath));
  const candidates = made.list().filter((path) => !wantedPaths.has(canonicalisePath(path)));
  if (candidates.length === 0) return [];

  const mentioned = new MentionedImages();
  for (const path of new Set([...given, ...(await listAllPages(scheduler))])) {
    const page = unsaved.find((each) => each.path === path) ?? (await tryReadPage(path));
    // There is no telling what a page uses if it cannot be read.
    if (!page) return [];
    mentioned.add(page.text, page.folder);
  }
  return candidates.filter((path) => !mentioned.has(path));
}

async function tryReadPage(path: string): Promise<MarkdownPage | undefined> {
  try {
    return await MarkdownPage.read(path);
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}
