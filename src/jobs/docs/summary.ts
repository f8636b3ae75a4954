// What `life docs` reports about each image and page.
import { formatError, LifeError } from "../../core/errors.js";
import { emptySummary, type Job, type Summary } from "../job.js";
import type { Block } from "../markdown/blocks.js";
import type { MarkdownPage } from "./markdown-page.js";

/** A line of `life docs --json`. It has the keys of a batch's, so one script can read both. */
export interface DocsSummary extends Omit<Summary, "status"> {
  status: Summary["status"] | "removed";
  /** An unused image is "removed", or under --check "stale". A block that fails is an "image". */
  kind: "image" | "page" | "unused";
  page: string | null;
  /** The line of the block in its page. */
  line: number | null;
}

interface BlockInPage {
  page: MarkdownPage;
  block: Block;
}

export function summariseImage(summary: Summary, { page, block }: BlockInPage): DocsSummary {
  return { ...summary, kind: "image", page: page.path, line: block.line };
}

export function summarisePage(page: string, status: Summary["status"]): DocsSummary {
  return { ...emptySummary(page, page), status, kind: "page", page, line: null };
}

export function summariseUnused(path: string, status: DocsSummary["status"]): DocsSummary {
  return { ...emptySummary(path, path), status, kind: "unused", page: null, line: null };
}

/** Adds a caught error to a summary. Anything but a LifeError is a bug, and is thrown again. */
export function withFailure(summary: DocsSummary, error: unknown): DocsSummary {
  if (!(error instanceof LifeError)) throw error;
  return { ...summary, status: "failed", error: formatError(error.at({ file: summary.input })) };
}

/**
 * The message starts with the block's place, and goes on with any other file that is at fault. A
 * block that could not be planned has no job, and its page stands for its input and its output.
 */
export function summariseFailure(error: unknown, where: BlockInPage, job?: Job): DocsSummary {
  if (!(error instanceof LifeError)) throw error;
  const { code, problem, message, remedy, place } = error;
  const { page, block } = where;
  const input = job?.source.input ?? page.path;
  const isInFence = block.kind === "fence" && (place.file ?? input) === input;
  const line = block.line + (isInFence ? (place.line ?? 0) : 0);
  return withFailure(
    summariseImage(emptySummary(input, job?.target.path ?? page.path), where),
    new LifeError(code, isInFence ? problem : message, remedy, { file: page.path, line }),
  );
}
