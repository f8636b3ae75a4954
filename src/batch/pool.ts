import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { LifeError } from "../core/errors.js";
import { WORKER_SCRIPT } from "../io/package-files.js";
import { removeQuietly } from "../io/staged-file.js";
import { failedSummary, type Job, type Summary } from "../job.js";
import type { WorkerMessage } from "./worker.js";

/** Runs jobs on worker threads. A thread that dies fails its job, and another takes its place. */
export class Pool {
  private readonly lanes: Lane[];
  private isClosed = false;

  constructor(size = availableParallelism(), script = WORKER_SCRIPT) {
    this.lanes = Array.from({ length: size }, () => new Lane(script));
  }

  /** Yields in the jobs' order, so that the report is the same for any number of threads. */
  async *run(jobs: Job[]): AsyncGenerator<[Job, Summary]> {
    const finished = new Map<number, Summary>();
    let wake = () => {};
    let next = 0;
    const work = async (lane: Lane) => {
      while (next < jobs.length && !this.isClosed) {
        const index = next++;
        finished.set(index, await lane.run(jobs[index]!));
        wake();
      }
    };
    for (const lane of this.lanes) void work(lane);
    for (const [index, job] of jobs.entries()) {
      // Once closed it waits for good: the jobs that were cut off are not failures to report.
      while (!finished.has(index) || this.isClosed)
        await new Promise<void>((resolve) => (wake = resolve));
      yield [job, finished.get(index)!];
      finished.delete(index);
    }
  }

  /** Stops every thread where it is, and removes what they were writing. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }
}

/** One thread, started when it is first needed and again after it dies. */
class Lane {
  private worker: Worker | undefined;
  private temporaries: string[] = [];
  private settle: (outcome: Summary | Error) => void = () => {};

  constructor(private readonly script: string) {}

  async run(job: Job): Promise<Summary> {
    const outcome = await new Promise<Summary | Error>((settle) => {
      this.settle = settle;
      (this.worker ??= this.start()).postMessage(job);
    });
    if (!(outcome instanceof Error)) return outcome;
    const { input } = job.source;
    const remedy =
      "If it did not run out of memory this is a bug: life run on this file shows where.";
    const error = new LifeError("io", `the worker died: ${outcome.message}`, remedy, {
      file: input,
    });
    return failedSummary(job, error);
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    // The work is in typed arrays, so a large nursery would only add to each thread's memory.
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: 6 } });
    let cause: Error | undefined;
    worker.on("message", (message: WorkerMessage) => {
      if ("temporary" in message) return void this.temporaries.push(message.temporary);
      this.temporaries = [];
      this.settle(message.summary);
    });
    worker.on("error", (error: Error) => (cause = error));
    // Node delivers all of a thread's messages before this, so every temporary file is known.
    worker.on("exit", (code) => {
      this.temporaries.splice(0).forEach(removeQuietly);
      this.worker = undefined;
      this.settle(cause ?? new Error(`it exited with code ${code}`));
    });
    return worker;
  }
}
