import type { Hooks } from "../app/context.js";
import { errorPlaceOf } from "../app/source.js";
import { NeedsWorkerThread, Scheduler } from "../core/scheduler.js";
import { NODE } from "../io/platform.js";
import { explainWriteError } from "../io/write/stream.js";
import { type TaskInput, type TaskName, type TaskResult, TASKS } from "../jobs/threads/tasks.js";
import { beforeStopping, unlessStopping } from "./process/exit.js";
import type { Reporter } from "./reporter.js";

/**
 * Does a task so that a signal can always end it. Node sees a signal only between steps on the
 * main thread, and one step of a heavy task can take seconds. Such a task starts again on a worker
 * thread, which can be stopped anywhere. A light one stays here and saves that thread's start.
 */
export async function perform<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  reporter: Reporter,
): Promise<TaskResult<Name>> {
  const said = new Set<string>();
  const warn = (message: string) => {
    if (!said.has(message)) reporter.warn(errorPlaceOf(input.source).file, message);
    said.add(message);
  };
  const hooks: Hooks = {
    onProgress: ({ stage, done, total }) => reporter.progress(stage, done, total),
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
    return await onWorker(name, input, hooks);
  } finally {
    reporter.clearBar();
    await unlessStopping();
  }
}

async function onWorker<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  hooks: Hooks,
): Promise<TaskResult<Name>> {
  const { WorkerThread } = await import("../jobs/threads/thread.js");
  const thread = new WorkerThread();
  beforeStopping(() => thread.close());
  // A worker's standard output passes through this thread, so a failure to write it shows here.
  const outputFailure = new Promise<never>((_, reject) =>
    process.stdout.on("error", (error) => reject(explainWriteError(error, "standard output"))),
  );
  try {
    return await Promise.race([thread.runTask(name, input, hooks), outputFailure]);
  } finally {
    await thread.close();
  }
}
