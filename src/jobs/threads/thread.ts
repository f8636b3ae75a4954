import { Worker } from "node:worker_threads";
import type { Hooks } from "../../app/context.js";
import { LifeError } from "../../core/errors.js";
import { cleanUpAll, type CleanupItem, killChildProcesses } from "../../io/files/cleanup.js";
import { WORKER_SCRIPT } from "../../io/package-files.js";
import { BrokenPipeError } from "../../io/write/stream.js";
import type { TaskInput, TaskName, TaskResult } from "./tasks.js";
import type { TaskRequest, WorkerMessage } from "./worker.js";

interface PendingTask {
  hooks: Hooks;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/**
 * A worker thread that runs tasks. It is started when it is first needed, and again after it dies.
 *
 * No pool library is used. tinypool never settles the task of a thread that exits, so a batch would
 * end in silence with exit code 0. It also adds about 50 ms to a thread's start, and piscina adds
 * 30 ms and 6 MB, which every heavy run would pay.
 */
export class WorkerThread {
  private worker: Worker | undefined;
  /** The worker's temporary files and child processes, which are cleaned up here if it dies. */
  private readonly cleanupItems = new Set<CleanupItem>();
  private pending: PendingTask | undefined;

  constructor(private readonly script = WORKER_SCRIPT) {}

  /**
   * Only one task may run at a time. If the thread dies, the promise is rejected with the cause.
   */
  runTask<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    hooks: Hooks = {},
  ): Promise<TaskResult<Name>> {
    return new Promise((resolve, reject) => {
      this.pending = { hooks, resolve, reject };
      this.worker ??= this.start();
      this.worker.postMessage({ name, input } satisfies TaskRequest<Name>);
    });
  }

  /**
   * Stops the thread wherever it is, and removes what it was writing. The promise of a task that is
   * cut off never settles.
   */
  async close(): Promise<void> {
    this.pending = undefined;
    await killChildProcesses(this.cleanupItems);
    await this.worker?.terminate();
  }

  private start(): Worker {
    // With a small young generation V8 collects often, so finished jobs' buffers do not pile up.
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: 6 } });
    let cause: Error | undefined;
    worker.on("message", (message: WorkerMessage) => this.handleMessage(message));
    worker.on("error", (error: Error) => (cause = error));
    // Node delivers all of a thread's messages before this, so the cleanup list is complete.
    worker.on("exit", (code) => {
      cleanUpAll(this.cleanupItems);
      this.cleanupItems.clear();
      this.worker = undefined;
      this.pending?.reject(cause ?? new Error(`it exited with code ${code}`));
    });
    return worker;
  }

  private handleMessage(message: WorkerMessage): void {
    const { pending } = this;
    if ("cleanupItem" in message) {
      if (message.isFinished) this.cleanupItems.delete(message.cleanupItem);
      else this.cleanupItems.add(message.cleanupItem);
    } else if ("progress" in message) pending?.hooks.onProgress?.(message.progress);
    else if ("warning" in message) pending?.hooks.onWarning?.(message.warning);
    else if ("result" in message) pending?.resolve(message.result);
    else if (message.failure === "broken pipe") pending?.reject(new BrokenPipeError());
    else pending?.reject(new LifeError(...message.failure));
  }
}
