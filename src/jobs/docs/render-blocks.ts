// Renders the blocks' images on the pool's threads, and records those that it makes.
import { LifeError, toErrorData } from "../../core/errors.js";
import { groupBy } from "../../core/group-by.js";
import { tryStat } from "../../io/files/paths.js";
import { Stamps } from "../../io/files/stamps.js";
import type { BlockResult } from "../markdown/render-block.js";
import { explainTaskFailure, type JobPool } from "../threads/pool.js";
import type { WorkerThread } from "../threads/thread.js";
import type { MadeImages } from "./made-images.js";
import { imagePathsOf } from "./plan-block.js";
import type { PlannedBlock } from "./plan-pages.js";
import { type DocsSummary, summariseFailure, summariseImage } from "./summary.js";

interface RenderContext {
  pool: JobPool;
  made: MadeImages;
  check: boolean;
  trustedPaths: string[];
  onProgress: (blocksDone: number, total: number) => void;
}

/**
 * Leaves each block's result in `results`, by its key. One that is there and still holds is kept.
 */
export async function* renderBlocks(
  blocks: PlannedBlock[],
  results: Map<string, BlockResult>,
  context: RenderContext,
): AsyncGenerator<DocsSummary> {
  const { pool, made, check, onProgress } = context;
  // The blocks of a group make the same images, which are rendered once.
  const groups = groupBy(blocks, ({ key }) => key);
  for (const [key, result] of results) {
    if (!groups.has(key) || !stillHolds(result, groups.get(key)!)) results.delete(key);
  }
  const due = [...groups].flatMap(([key, group]) => (results.has(key) ? [] : [group]));
  if (!check) recordBeforeMaking(due.flat(), made);

  let done = 0;
  onProgress(done, due.length);
  const rendering = pool.map(due, async (group, ...rest) => {
    const result = await render(group, context, ...rest);
    // This is not left until the result's turn, since the run may be stopped before that.
    if (!check) for (const planned of group) recordImages(planned, result, made);
    return result;
  });
  for await (const [group, result] of rendering) {
    results.set(group[0]!.key, result);
    onProgress(++done, due.length);
    yield* summarise(group, result);
  }
}

function stillHolds({ failure, altText, stamps }: BlockResult, group: PlannedBlock[]): boolean {
  if (failure || (needsAltText(group) && altText === undefined)) return false;
  return !new Stamps(stamps).hasChanged();
}

function needsAltText(group: PlannedBlock[]): boolean {
  return group.some(({ alt }) => alt === undefined);
}

/**
 * Nothing in a name from --out says that the file is ours. So it is recorded before it is made, and
 * the next run will know it even if this one is killed.
 */
function recordBeforeMaking(blocks: PlannedBlock[], made: MadeImages): void {
  for (const planned of blocks.filter(({ hasGeneratedNames }) => !hasGeneratedNames)) {
    for (const path of imagePathsOf(planned))
      if (!tryStat(path)) made.add(path, planned.page.folder);
  }
  made.save();
}

async function render(
  group: PlannedBlock[],
  { made, trustedPaths }: RenderContext,
  thread: WorkerThread,
  threads: number,
): Promise<BlockResult> {
  try {
    const images = group[0]!.images.map((image) => {
      const { path } = image.target;
      return { ...image, isForeign: tryStat(path) !== undefined && !made.isIntact(path) };
    });
    const job = { images, needsAltText: needsAltText(group), trustedPaths, threads };
    return await thread.runTask("renderBlock", job);
  } catch (error) {
    return { summaries: [], failure: toErrorData(explainTaskFailure(error)), stamps: new Map() };
  }
}

/** A file of the user's that happens to show the right picture is used, but stays theirs. */
function recordImages(planned: PlannedBlock, { summaries }: BlockResult, made: MadeImages): void {
  for (const { output, status } of summaries) {
    if (status === "written" || planned.hasGeneratedNames || made.has(output))
      made.add(output, planned.page.folder);
  }
}

/** A shared image is reported once, and a failure for each block that has it. */
function summarise(group: PlannedBlock[], { summaries, failure }: BlockResult): DocsSummary[] {
  const images = summaries.map((summary) => summariseImage(summary, group[0]!));
  if (!failure) return images;
  const error = new LifeError(...failure);
  return [
    ...images,
    ...group.map((planned) => summariseFailure(error, planned, planned.images[0])),
  ];
}
