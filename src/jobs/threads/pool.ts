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

  /** Runs each job, and yields it with its summary. */
  run(jobs: Job[]): AsyncGenerator<[Job, Summary]> {
    return this.map(jobs, (job, thread, threads) => runOnThread({ ...job, threads }, thread));
  }

  /**
   * Calls `runOne` for each input as a thread comes free. It must not throw. The results are
   * yielded in the inputs' order, so a report is the same for any number of threads.
   */
  async *map<Input, Result>(
    inputs: Input[],
    runOne: (input: Input, thread: WorkerThread, threadsPerJob: number) => Promise<Result>,
  ): AsyncGenerator<[Input, Result]> {
    const finished = new Map<number, Result>();
    let onFinished = () => {};
    let nextIndex = 0;
    // If there are fewer jobs than threads, each job may use its share of the spare ones.
    const threadsPerJob = Math.floor(this.threads.length / inputs.length);
    const takeJobs = async (thread: WorkerThread) => {
      while (nextIndex < inputs.length) {
        const index = nextIndex++;
        finished.set(index, await runOne(inputs[index]!, thread, threadsPerJob));
        onFinished();
      }
    };
    for (const thread of this.threads) void takeJobs(thread);
    for (const [index, input] of inputs.entries()) {
      while (!finished.has(index)) await new Promise<void>((resolve) => (onFinished = resolve));
      yield [input, finished.get(index)!];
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
  try {
    return (await thread.runTask("run", job)).summary;
  } catch (error) {
    return failedSummary(job, explainTaskFailure(error).at({ file: job.source.input }));
  }
}

/** Puts whatever a thread's task was rejected with as an error for the user. */
export function explainTaskFailure(error: unknown): LifeError {
  if (error instanceof LifeError) return error;
  if (error instanceof BrokenPipeError) {
    const remedy = "Keep its reader running, or write to a file.";
    return new LifeError("io", "the output's pipe was closed early", remedy);
  }
  return new LifeError(
    "io",
    `the worker died: ${(error as Error).message}`,
    "If it did not run out of memory this is a bug: life run on this file shows where.",
  );
}
