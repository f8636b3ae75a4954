import { Worker } from "node:worker_threads";
import type { Hooks } from "../../app/context.js";
import { LifeError } from "../../core/errors.js";
import { cleanUpAll, type CleanupItem, killChildProcesses } from "../../io/files/cleanup.js";
import { WORKER_SCRIPT } from "../../io/package-files.js";
import { BrokenPipeError } from "../../io/write/stream.js";
import type { TaskInput, TaskName, TaskResult } from "./tasks.js";
import type { TaskRequest, WorkerMessage } from "./worker.js";

interface Call {
  hooks: Hooks;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/**
 * One worker thread, started when it is first needed and again after it dies.
 *
 * No pool library is used. tinypool never settles the task of a thread that exits, so a batch would
 * end in silence with exit code 0. It also adds about 50 ms to a thread's start, and piscina 30 ms
 * and 6 MB, which every heavy run would pay.
 */
export class WorkerThread {
  private worker: Worker | undefined;
  private readonly leftovers = new Set<CleanupItem>();
  private call: Call | undefined;

  constructor(private readonly script = WORKER_SCRIPT) {}

  /** One task at a time. If the thread dies, the promise is rejected with the cause. */
  runTask<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    hooks: Hooks = {},
  ): Promise<TaskResult<Name>> {
    return new Promise((resolve, reject) => {
      this.call = { hooks, resolve, reject };
      (this.worker ??= this.start()).postMessage({ name, input } satisfies TaskRequest<Name>);
    });
  }

  /**
   * Stops it where it is, and removes what it was writing. A task that is cut off never settles.
   */
  async close(): Promise<void> {
    this.call = undefined;
    await killChildProcesses(this.leftovers);
    await this.worker?.terminate();
  }

  private start(): Worker {
    // With a small young generation V8 collects often, so finished jobs' buffers do not pile up.
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: 6 } });
    let cause: Error | undefined;
    worker.on("message", (report: WorkerMessage) => this.take(report));
    worker.on("error", (error: Error) => (cause = error));
    // Node delivers all of a thread's messages before this, so every leftover is known.
    worker.on("exit", (code) => {
      cleanUpAll(this.leftovers);
      this.leftovers.clear();
      this.worker = undefined;
      this.call?.reject(cause ?? new Error(`it exited with code ${code}`));
    });
    return worker;
  }

  private take(report: WorkerMessage): void {
    const { call } = this;
    if ("leftover" in report)
      return void this.leftovers[report.isFinished ? "delete" : "add"](report.leftover);
    if ("progress" in report) return call?.hooks.onProgress?.(report.progress);
    if ("warning" in report) return call?.hooks.onWarning?.(report.warning);
    if ("result" in report) call?.resolve(report.result);
    else if (report.failure === "reader gone") call?.reject(new BrokenPipeError());
    else call?.reject(new LifeError(...report.failure));
  }
}
