import { LifeError } from "../../core/errors.js";
import { BrokenPipeError } from "../../io/write/stream.js";
import { failedSummary, type Job, type Summary } from "../job.js";
import { WorkerThread } from "./thread.js";

/**
 * Runs a batch's jobs on worker threads. If a thread dies, its job fails and a new thread takes its
 * place.
 */
export class JobPool {
  private readonly threads: WorkerThread[];

  constructor(size: number, script?: string) {
    this.threads = Array.from({ length: size }, () => new WorkerThread(script));
  }

  /**
   * Yields the summaries in the jobs' order, so the report is the same for any number of threads.
   */
  async *run(jobs: Job[]): AsyncGenerator<[Job, Summary]> {
    const finished = new Map<number, Summary>();
    let onFinished = () => {};
    let nextIndex = 0;
    // If there are fewer jobs than threads, each job may use its share of the spare ones.
    const threadsPerJob = Math.floor(this.threads.length / jobs.length);
    const takeJobs = async (thread: WorkerThread) => {
      while (nextIndex < jobs.length) {
        const index = nextIndex++;
        const job = { ...jobs[index]!, threads: threadsPerJob };
        finished.set(index, await runOnThread(job, thread));
        onFinished();
      }
    };
    for (const thread of this.threads) void takeJobs(thread);
    for (const [index, job] of jobs.entries()) {
      while (!finished.has(index)) await new Promise<void>((resolve) => (onFinished = resolve));
      yield [job, finished.get(index)!];
      finished.delete(index);
    }
  }

  /** Stops every thread. Jobs that were still running are not reported. */
  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }
}

/** Never throws: if the thread dies or the output's pipe closes, the summary reports a failure. */
async function runOnThread(job: Job, thread: WorkerThread): Promise<Summary> {
  const fail = (problem: string, remedy: string) =>
    failedSummary(job, new LifeError("io", problem, remedy, { file: job.source.input }));
  try {
    return (await thread.runTask("run", job)).summary;
  } catch (error) {
    if (error instanceof BrokenPipeError)
      return fail(
        "the output's pipe was closed early",
        "Keep its reader running, or write to a file.",
      );
    return fail(
      `the worker died: ${(error as Error).message}`,
      "If it did not run out of memory this is a bug: life run on this file shows where.",
    );
  }
}
