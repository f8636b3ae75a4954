// Waits for a change to anything that an update of the pages has read or written.
//
// It polls, and uses no watching library. The files' stamps were taken as they were read, so a
// change made during an update is not missed, and polling works on a mounted or shared folder too.
import { setTimeout } from "node:timers/promises";
import { LifeError } from "../../core/errors.js";
import { Scheduler } from "../../core/scheduler.js";
import { Stamps } from "../../io/files/stamps.js";
import { NODE } from "../../io/platform.js";
import type { BlockResult } from "../markdown/render-block.js";
import { findPages } from "./find-pages.js";

/** What one update has read and made. */
export interface UpdateState {
  pages: string[];
  /** Those of the pages, their records and their patterns. Each result has its block's own. */
  stamps: Stamps;
  /** By the blocks' keys. */
  results: Map<string, BlockResult>;
  /** Saves the records of the images made so far. A run that is stopped must call it. */
  saveRecords?: () => void;
}

const MIN_WAIT_MS = 150;
/**
 * In a large tree the wait is this many times as long as a look, so that little time goes on it.
 */
const WAIT_PER_LOOK = 10;

/** An update starts with only the results of the one before it. */
export function createUpdateState(last?: UpdateState): UpdateState {
  return {
    pages: [],
    stamps: new Stamps(),
    results: last?.results ?? new Map<string, BlockResult>(),
  };
}

export async function untilChanged(inputs: string[], state: UpdateState): Promise<void> {
  const all = [
    state.stamps,
    ...[...state.results.values()].map(({ stamps }) => new Stamps(stamps)),
  ];
  for (let wait = MIN_WAIT_MS; ;) {
    await setTimeout(wait);
    const start = Date.now();
    if (all.some((stamps) => stamps.hasChanged())) return;
    if (String(await listPages(inputs)) !== String(state.pages)) return;
    wait = Math.max(MIN_WAIT_MS, WAIT_PER_LOOK * (Date.now() - start));
  }
}

async function listPages(inputs: string[]): Promise<string[]> {
  try {
    return (await findPages(inputs, new Scheduler(NODE.system))).paths;
  } catch (error) {
    if (error instanceof LifeError) return [];
    throw error;
  }
}
