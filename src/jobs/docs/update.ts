// Brings Markdown pages up to date, for `life docs`. This is the way into the folder.
//
//     find pages -> plan their blocks -> render images -> save pages -> remove unused images
//
// A page is saved after its images, and an image is removed after the pages that showed it are
// saved. So a run that is stopped leaves no page with a broken picture.
import { Scheduler } from "../../core/scheduler.js";
import { confineSources } from "../../io/confine.js";
import { NODE } from "../../io/platform.js";
import type { JobPool } from "../threads/pool.js";
import { findPages } from "./find-pages.js";
import { MadeImages } from "./made-images.js";
import { imagePathsOf, type PlanOptions } from "./plan-block.js";
import { planPages } from "./plan-pages.js";
import { renderBlocks } from "./render-blocks.js";
import { savePages } from "./save-pages.js";
import type { DocsSummary } from "./summary.js";
import { removeUnusedImages } from "./unused-images.js";
import type { UpdateState } from "./watch.js";

export interface DocsRequest extends PlanOptions {
  /** Files, folders and globs. */
  inputs: string[];
  /** The files outside the working folder that the command line named. */
  trustedPaths: string[];
  onProgress: (blocksDone: number, total: number) => void;
}

/**
 * Fills in `state` as it goes. Any result in it from an earlier update is used if it still holds.
 */
export async function* updateDocs(
  request: DocsRequest,
  pool: JobPool,
  state: UpdateState,
): AsyncGenerator<DocsSummary> {
  const { inputs, trustedPaths, onProgress } = request;
  const { check = false } = request.defaults.settings;
  const { stamps, results } = state;
  const scheduler = new Scheduler(NODE.system);
  const { paths, folders } = await findPages(inputs, scheduler);
  state.pages = paths;
  const made = new MadeImages(folders, stamps);
  if (!check) state.saveRecords = () => made.save();
  const platform = { ...NODE, sources: confineSources(NODE.sources, trustedPaths, stamps) };

  const context = { options: request, platform, pool, scheduler, made, stamps };
  const { pages, failures } = await planPages(paths, context);
  const planned = pages.flatMap((page) => page.planned);
  yield* failures;
  yield* renderBlocks(planned, results, { pool, made, check, trustedPaths, onProgress });
  const unsaved = yield* savePages(pages, results, check, stamps);
  const wanted = planned.flatMap(imagePathsOf);
  yield* removeUnusedImages(made, { wanted, given: paths, unsaved }, check, scheduler);
  state.saveRecords?.();
}
