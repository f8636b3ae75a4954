// The entry point of a `WorkerThread`. It runs one task at a time, and reports to the main thread.
import { setFlagsFromString } from "node:v8";
import { parentPort } from "node:worker_threads";
import { type ErrorData, LifeError, toErrorData } from "../../core/errors.js";
import { type Progress, Scheduler } from "../../core/scheduler.js";
import { type CleanupItem, setCleanupListener } from "../../io/files/cleanup.js";
import { NODE } from "../../io/platform.js";
import { BrokenPipeError } from "../../io/write/stream.js";
import { type TaskInput, type TaskName, TASKS } from "./tasks.js";

export interface TaskRequest<Name extends TaskName> {
  name: Name;
  input: TaskInput<Name>;
}

/** What a worker sends back. */
export type WorkerMessage =
  | { cleanupItem: CleanupItem; isFinished: boolean }
  | { progress: Progress }
  | { warning: string }
  | { result: unknown }
  | { failure: ErrorData | "broken pipe" };

function post(message: WorkerMessage): void {
  parentPort!.postMessage(message);
}

async function runTask<Name extends TaskName>({ name, input }: TaskRequest<Name>): Promise<void> {
  const context = {
    ...NODE,
    scheduler: new Scheduler(NODE.system, { onProgress: (progress) => post({ progress }) }),
    warn: (warning: string) => post({ warning }),
  };
  try {
    post({ result: await TASKS[name](input, context) });
  } catch (error) {
    if (error instanceof BrokenPipeError) return post({ failure: "broken pipe" });
    // Anything else is a bug. It ends this thread, and is reported for this task alone.
    if (!(error instanceof LifeError)) throw error;
    post({ failure: toErrorData(error) });
  }
}

// V8 may guess that the rows of a table that is being read will live long, and allocate them where
// only a full collection frees them. A large table then takes twice the memory and time.
setFlagsFromString("--no-allocation-site-pretenuring");
setCleanupListener((cleanupItem, isFinished) => post({ cleanupItem, isFinished }));
parentPort!.on("message", (request: TaskRequest<TaskName>) => void runTask(request));
