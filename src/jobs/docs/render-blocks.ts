// Renders the blocks' images on the pool's threads, and records those that it makes.
import { LifeError, toErrorData } from "../../core/errors.js";
import { tryStat } from "../../io/files/paths.js";
import { Stamps } from "../../io/files/stamps.js";
import type { BlockResult } from "../markdown/render-block.js";
import { explainTaskFailure, type JobPool } from "../threads/pool.js";
import type { WorkerThread } from "../threads/thread.js";
import type { MadeImages } from "./made-images.js";
import { imagePathsOf } from "./plan-block.js";
import { keyOf, type PlannedBlock } from "./plan-pages.js";
import { type DocsSummary, summariseFailure, summariseImage } from "./summary.js";

interface RenderContext {
  pool: JobPool;
  made: MadeImages;
  check: boolean;
  trustedPaths: string[];
  onProgress: (blocksDone: number, total: number) => void;
}

/** The blocks that make the same images. There is at least one. */
type Twins = [PlannedBlock, ...PlannedBlock[]];

/**
 * Leaves each block's result in `results`, by its key. One that is there and still holds is kept.
 */
export async function* renderBlocks(
  blocks: PlannedBlock[],
  results: Map<string, BlockResult>,
  context: RenderContext,
): AsyncGenerator<DocsSummary> {
  const { pool, made, check, onProgress } = context;
  const groups = groupTwins(blocks);
  for (const [key, result] of results) {
    if (!groups.has(key) || !stillHolds(result, groups.get(key)!)) results.delete(key);
  }
  const due = [...groups].flatMap(([key, twins]) => (results.has(key) ? [] : [twins]));
  if (!check) announceImages(due.flat(), made);

  let done = 0;
  onProgress(done, due.length);
  const rendering = pool.map(due, async (twins, ...rest) => {
    const result = await render(twins, context, ...rest);
    // This is not left until the result's turn, since the run may be stopped before that.
    if (!check) for (const planned of twins) recordImages(planned, result, made);
    return result;
  });
  for await (const [twins, result] of rendering) {
    results.set(keyOf(twins[0]), result);
    onProgress(++done, due.length);
    yield* summarise(twins, result);
  }
}

function groupTwins(blocks: PlannedBlock[]): Map<string, Twins> {
  const groups = new Map<string, Twins>();
  for (const planned of blocks) {
    const key = keyOf(planned);
    if (groups.has(key)) groups.get(key)!.push(planned);
    else groups.set(key, [planned]);
  }
  return groups;
}

function stillHolds({ failure, altText, stamps }: BlockResult, twins: Twins): boolean {
  if (failure || (needsAltText(twins) && altText === undefined)) return false;
  return !new Stamps(stamps).hasChanged();
}

function needsAltText(twins: Twins): boolean {
  return twins.some(({ alt }) => alt === undefined);
}

/**
 * Nothing in a name from --out says that the file is ours. So it is recorded before it is made, and
 * the next run will know it even if this one is killed.
 */
function announceImages(blocks: PlannedBlock[], made: MadeImages): void {
  for (const planned of blocks.filter(({ hasOwnNames }) => !hasOwnNames)) {
    for (const path of imagePathsOf(planned))
      if (!tryStat(path)) made.add(path, planned.page.folder);
  }
  made.save();
}

async function render(
  twins: Twins,
  { made, trustedPaths }: RenderContext,
  thread: WorkerThread,
  threads: number,
): Promise<BlockResult> {
  const images = twins[0].images.map((job) => ({
    ...job,
    ownDigests: made.digestsOf(job.target.path),
  }));
  try {
    const job = { images, needsAltText: needsAltText(twins), trustedPaths, threads };
    return await thread.runTask("renderBlock", job);
  } catch (error) {
    return { summaries: [], failure: toErrorData(explainTaskFailure(error)), stamps: new Map() };
  }
}

/** A file of the user's that happens to show the right picture is used, but stays theirs. */
function recordImages(planned: PlannedBlock, { summaries }: BlockResult, made: MadeImages): void {
  for (const { output, status } of summaries) {
    if (status === "written" || planned.hasOwnNames || made.has(output))
      made.add(output, planned.page.folder);
  }
}

/** A shared image is reported once, and a failure for each block that has it. */
function summarise(twins: Twins, { summaries, failure }: BlockResult): DocsSummary[] {
  const images = summaries.map((summary) => summariseImage(summary, twins[0]));
  if (!failure) return images;
  const error = new LifeError(...failure);
  return [
    ...images,
    ...twins.map((planned) => summariseFailure(error, planned, planned.images[0])),
  ];
}
