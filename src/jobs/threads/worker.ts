// The entry of a worker thread: it takes one task at a time, and reports on it.
import { setFlagsFromString } from "node:v8";
import { parentPort } from "node:worker_threads";
import { LifeError } from "../../core/errors.js";
import { Scheduler, type Progress } from "../../core/scheduler.js";
import { type CleanupItem, setCleanupListener } from "../../io/files/cleanup.js";
import { NODE } from "../../io/platform.js";
import { BrokenPipeError } from "../../io/write/stream.js";
import { type TaskInput, type TaskName, TASKS } from "./tasks.js";

export interface TaskRequest<Name extends TaskName> {
  name: Name;
  input: TaskInput<Name>;
}

export type WorkerMessage =
  | { leftover: CleanupItem; isFinished: boolean }
  | { progress: Progress }
  | { warning: string }
  | { result: unknown }
  | { failure: ConstructorParameters<typeof LifeError> | "reader gone" };

function post(report: WorkerMessage): void {
  parentPort!.postMessage(report);
}

async function carryOut<Name extends TaskName>({ name, input }: TaskRequest<Name>): Promise<void> {
  const context = {
    ...NODE,
    scheduler: new Scheduler(NODE.system, { onProgress: (progress) => post({ progress }) }),
    warn: (warning: string) => post({ warning }),
  };
  try {
    post({ result: await TASKS[name](input, context) });
  } catch (error) {
    if (error instanceof BrokenPipeError) return post({ failure: "reader gone" });
    // Anything else is a bug. It ends this thread, and is reported for this task alone.
    if (!(error instanceof LifeError)) throw error;
    post({ failure: [error.code, error.problem, error.remedy, error.place] });
  }
}

// V8 may guess that a table's rows live long, and put them where only a full collection frees them.
// A large table then takes twice the memory and time.
setFlagsFromString("--no-allocation-site-pretenuring");
setCleanupListener((leftover, isFinished) => post({ leftover, isFinished }));
parentPort!.on("message", (order: TaskRequest<TaskName>) => void carryOut(order));
