// A pool of worker threads that help with one run. A task's input and its result both travel in
// shared memory, beside a shared word that says when the task is done:
//
//             shared                 state[0]
//   offered   the input bytes        NOT_DONE
//   done      the result's bytes     the result's length
//
// So the run can see that a task is done without letting its event loop turn, and the buffers are
// reused and do not pile up. Pool libraries report only through the event loop.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import type { PoolTask, WorkerPool } from "../core/system.js";

/** What a worker is sent for each task. jobs/threads/frame-worker.ts is the other end. */
export interface TaskMessage {
  state: Int32Array;
  shared: Uint8Array;
  /** The length of the input, at the start of `shared`. */
  length: number;
  details: object;
}

const NOT_DONE = -1;
/** A thread has one task to work on and one queued, so that it need not wait for the run. */
const MAX_TASKS_PER_THREAD = 2;

interface PoolThread {
  worker: Worker;
  /** The thread sets this shared word to 1 once it has started. */
  readyFlag: Int32Array;
  tasks: TaskMessage[];
  failure?: Error;
}

export class ThreadPool implements WorkerPool {
  private readonly threads: PoolThread[] = [];
  private readonly spareBuffers: Uint8Array[] = [];

  constructor(
    private readonly script: string,
    private maxThreads: number,
  ) {}

  get size(): number {
    return this.threads.length;
  }

  addWorker(): void {
    if (this.size >= this.maxThreads || !this.threads.every(isReady)) return;
    // A static import of this module would slow the start of every run.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const workerData = createSharedWord(0);
    let worker: Worker;
    try {
      worker = new Worker(this.script, { workerData });
    } catch {
      this.maxThreads = this.size;
      return;
    }
    const thread: PoolThread = { worker, readyFlag: workerData, tasks: [] };
    // A thread that fails to start is never ready, and the run goes on without it.
    worker.on("error", (error: Error) => (thread.failure = error)).unref();
    this.threads.push(thread);
  }

  offer(bytes: Uint8Array, details: object, maxResultBytes: number): PoolTask | undefined {
    for (const thread of this.threads) thread.tasks = thread.tasks.filter((task) => !isDone(task));
    const [thread] = this.threads.filter(isReady).sort((a, b) => a.tasks.length - b.tasks.length);
    if (!thread || thread.tasks.length >= MAX_TASKS_PER_THREAD) return undefined;
    const shared = this.takeBuffer(Math.max(bytes.length, maxResultBytes));
    shared.set(bytes);
    const task = { state: createSharedWord(NOT_DONE), shared, length: bytes.length, details };
    thread.tasks.push(task);
    thread.worker.postMessage(task);
    return { isDone: () => isDone(task), result: () => this.awaitResult(task, thread) };
  }

  close(): void {
    for (const { worker } of this.threads.splice(0)) void worker.terminate();
  }

  private async awaitResult(task: TaskMessage, thread: PoolThread): Promise<Uint8Array> {
    while (!isDone(task)) {
      if (thread.failure) throw thread.failure;
      // The worker is unref'd, so it is this listener that keeps the process alive meanwhile.
      await once(thread.worker, "message");
    }
    this.spareBuffers.push(task.shared);
    return task.shared.subarray(0, task.state[0]);
  }

  private takeBuffer(bytes: number): Uint8Array {
    const spare = this.spareBuffers.pop();
    return spare && spare.length >= bytes
      ? spare
      : new Uint8Array(new SharedArrayBuffer(2 * bytes));
  }
}

function isReady(thread: PoolThread): boolean {
  return Atomics.load(thread.readyFlag, 0) === 1;
}

function isDone({ state }: TaskMessage): boolean {
  return Atomics.load(state, 0) !== NOT_DONE;
}

function createSharedWord(value: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4)).fill(value);
}
