import { LifeError } from "../../core/errors.js";
import { BrokenPipeError } from "../../io/write/stream.js";
import { failedSummary, type Job, type Summary } from "../job.js";
import { WorkerThread } from "./thread.js";

/** Runs jobs on worker threads. A thread that dies fails its job, and another takes its place. */
export class JobPool {
  private readonly threads: WorkerThread[];

  constructor(size: number, script?: string) {
    this.threads = Array.from({ length: size }, () => new WorkerThread(script));
  }

  /** Yields in the jobs' order, so that the report is the same for any number of threads. */
  async *run(jobs: Job[]): AsyncGenerator<[Job, Summary]> {
    const finished = new Map<number, Summary>();
    let wake = () => {};
    let next = 0;
    // Jobs that are fewer than the threads share the rest.
    const threads = Math.floor(this.threads.length / jobs.length);
    const work = async (thread: WorkerThread) => {
      while (next < jobs.length) {
        const index = next++;
        finished.set(index, await summaryOf({ ...jobs[index]!, threads }, thread));
        wake();
      }
    };
    for (const thread of this.threads) void work(thread);
    for (const [index, job] of jobs.entries()) {
      while (!finished.has(index)) await new Promise<void>((resolve) => (wake = resolve));
      yield [job, finished.get(index)!];
      finished.delete(index);
    }
  }

  /** Stops every thread. Jobs that were still running are not reported. */
  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }
}

async function summaryOf(job: Job, thread: WorkerThread): Promise<Summary> {
  try {
    return (await thread.runTask("run", job)).summary;
  } catch (error) {
    const [problem, remedy] =
      error instanceof BrokenPipeError
        ? ["the output's pipe was closed early", "Keep its reader running, or write to a file."]
        : [
            `the worker died: ${(error as Error).message}`,
            "If it did not run out of memory this is a bug: life run on this file shows where.",
          ];
    return failedSummary(job, new LifeError("io", problem, remedy, { file: job.source.input }));
  }
}
