// The entry of a batch's worker thread: it takes one job at a time and reports its summary.
import { parentPort } from "node:worker_threads";
import { announceTemporaries } from "../io/staged-file.js";
import { type Job, runJob, type Summary } from "../job.js";
import { collectBuffers } from "./garbage.js";

export type WorkerMessage = { temporary: string } | { summary: Summary };

function post(message: WorkerMessage): void {
  parentPort!.postMessage(message);
}

announceTemporaries((temporary) => post({ temporary }));
// A rejection is a bug. It ends this thread, and the pool reports it for this job alone.
parentPort!.on("message", (job: Job) => {
  void runJob(job, { onProgress: collectBuffers }).then(({ summary }) => post({ summary }));
});
