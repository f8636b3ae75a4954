// The entry of a batch's worker thread: it takes one job at a time and reports its summary.
import { parentPort } from "node:worker_threads";
import { LifeError } from "../core/errors.js";
import { announceTemporaries } from "../io/staged-file.js";
import { failedSummary, type Job, runJob, type Summary } from "../job.js";

export type WorkerMessage = { temporary: string } | { summary: Summary };

function post(message: WorkerMessage): void {
  parentPort!.postMessage(message);
}

async function summaryOf(job: Job): Promise<Summary> {
  const warnings: string[] = [];
  try {
    return await runJob(job, { onWarning: (message) => warnings.push(message) });
  } catch (error) {
    // Anything else is a bug. It ends this thread, and the pool reports it for this job alone.
    if (!(error instanceof LifeError)) throw error;
    return failedSummary(job.source.input, job.target.path, error, warnings);
  }
}

announceTemporaries((temporary) => post({ temporary }));
parentPort!.on("message", (job: Job) => void summaryOf(job).then((summary) => post({ summary })));
