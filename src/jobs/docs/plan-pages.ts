// Reads the pages and plans their blocks. Whatever can be found wrong without drawing is found
// here.
import type { Platform } from "../../app/context.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { canonicalisePath } from "../../io/files/paths.js";
import type { Stamps } from "../../io/files/stamps.js";
import type { Block } from "../markdown/blocks.js";
import { explainTaskFailure, type JobPool } from "../threads/pool.js";
import type { WorkerThread } from "../threads/thread.js";
import { MentionedImages } from "./image-paths.js";
import type { MadeImages } from "./made-images.js";
import { MarkdownPage } from "./markdown-page.js";
import { END_MARKER } from "./markup.js";
import { type BlockPlan, imagePathsOf, planBlock, type PlanOptions } from "./plan-block.js";
import { type DocsSummary, summariseFailure, summarisePage, withFailure } from "./summary.js";

export interface PlannedBlock extends BlockPlan {
  page: MarkdownPage;
  block: Block;
}

export interface PlannedPage {
  page: MarkdownPage;
  blocks: Block[];
  /** Those of its blocks in which nothing was found wrong. */
  planned: PlannedBlock[];
}

interface PagesContext {
  options: PlanOptions;
  platform: Platform;
  pool: JobPool;
  scheduler: Scheduler;
  made: MadeImages;
  /** Each page is added to these as it is read. */
  stamps: Stamps;
}

export async function planPages(
  paths: string[],
  { options, platform, pool, made, stamps, scheduler }: PagesContext,
): Promise<{ pages: PlannedPage[]; failures: DocsSummary[] }> {
  const pages: PlannedPage[] = [];
  const failures: DocsSummary[] = [];
  const owners = new Map<string, PlannedBlock>();
  for (const path of paths) stamps.add(path);
  for await (const [path, parsed] of pool.map(paths, parsePage)) {
    if (parsed instanceof LifeError) {
      failures.push(withFailure(summarisePage(path, "failed"), parsed));
      continue;
    }
    const { page, blocks } = parsed;
    const planned: PlannedBlock[] = [];
    for (const block of blocks) {
      try {
        if (block.error) throw new LifeError(...block.error);
        const each = { ...planBlock(block, page.folder, options, platform), page, block };
        checkEndMarker(each, made);
        claimImages(each, owners);
        planned.push(each);
      } catch (error) {
        failures.push(summariseFailure(error, { page, block }));
      }
      if (scheduler.due) await scheduler.yield();
    }
    pages.push({ page, blocks, planned });
  }
  return { pages, failures };
}

async function parsePage(path: string, thread: WorkerThread) {
  try {
    const page = await MarkdownPage.read(path);
    return {
      page,
      blocks: page.mayHaveBlocks() ? await thread.runTask("findBlocks", page.text) : [],
    };
  } catch (error) {
    return explainTaskFailure(error);
  }
}

/** A new block has no end marker either, but nor is it followed by one of our images. */
function checkEndMarker(planned: PlannedBlock, made: MadeImages): void {
  const { page, block } = planned;
  const { picture, hasEndMarker } = block;
  if (hasEndMarker || !picture) return;
  const shown = new MentionedImages().add(page.text.slice(picture.start, picture.end), page.folder);
  if (![...imagePathsOf(planned), ...made.list()].some((path) => shown.has(path))) return;
  throw new LifeError(
    "input",
    "the picture under this block has no end marker",
    `Put ${END_MARKER} after the picture, or before it if it is not this block's.`,
  );
}

/** Two blocks may share an image only if they would make the same one. */
function claimImages(planned: PlannedBlock, owners: Map<string, PlannedBlock>): void {
  const paths = imagePathsOf(planned);
  for (const path of paths) {
    const owner = owners.get(canonicalisePath(path));
    if (!owner || owner.key === planned.key) continue;
    const problem = `${path} is already the image of ${owner.page.path}:${owner.block.line}`;
    throw new LifeError("usage", problem, "Give this block another --out.");
  }
  for (const path of paths) owners.set(canonicalisePath(path), planned);
}
