// Runs a subcommand's work in such a way that a signal can always end it promptly.
//
// Node handles a signal only when the main thread yields to the event loop, and a single step of a
// heavy task can take seconds. A worker thread can be stopped at any point, but takes time to
// start. So every task begins on the main thread. If it comes to a step that is too costly, the
// scheduler throws `NeedsWorkerThread`, and the task starts again from the beginning on a worker.
import type { Hooks } from "../app/context.js";
import { errorPlaceOf } from "../app/source.js";
import { NeedsWorkerThread, Scheduler } from "../core/scheduler.js";
import { NODE } from "../io/platform.js";
import { explainWriteError } from "../io/write/stream.js";
import { type TaskInput, type TaskName, type TaskResult, TASKS } from "../jobs/threads/tasks.js";
import { beforeStopping, hangIfStopping } from "./process/exit.js";
import type { Reporter } from "./reporter.js";

export async function runTask<Name extends Exclude<TaskName, "findBlocks" | "renderBlock">>(
  name: Name,
  input: TaskInput<Name>,
  reporter: Reporter,
): Promise<TaskResult<Name>> {
  // A task that starts again repeats its warnings, and each is to be printed once.
  const warned = new Set<string>();
  const warn = (message: string) => {
    if (!warned.has(message)) reporter.warn(errorPlaceOf(input.source).file, message);
    warned.add(message);
  };
  const hooks: Hooks = {
    onProgress: ({ stage, done, total }) => reporter.showProgress(stage, done, total),
    onWarning: warn,
  };
  try {
    return await TASKS[name](input, {
      ...NODE,
      scheduler: new Scheduler(NODE.system, hooks, true),
      warn,
    });
  } catch (error) {
    if (!(error instanceof NeedsWorkerThread)) throw error;
    return await runOnWorker(name, input, hooks);
  } finally {
    reporter.clearBar();
    await hangIfStopping();
  }
}

async function runOnWorker<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  hooks: Hooks,
): Promise<TaskResult<Name>> {
  const { WorkerThread } = await import("../jobs/threads/thread.js");
  const thread = new WorkerThread();
  beforeStopping(() => thread.close());
  // A worker's standard output passes through this thread, so a write error is raised here.
  const outputFailure = new Promise<never>((_, reject) =>
    process.stdout.on("error", (error) => reject(explainWriteError(error, "standard output"))),
  );
  try {
    return await Promise.race([thread.runTask(name, input, hooks), outputFailure]);
  } finally {
    await thread.close();
  }
}
