// Threads that help one run. An errand's bytes go both ways in shared memory, with a word that says when it
// is done. So the run need not let its event loop turn to learn that, and no buffers pile up. Pool
// libraries answer only through the event loop.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import type { PoolTask, WorkerPool } from "../core/system.js";

/** An errand as a thread is sent it. The result replaces the bytes, and then its length replaces `UNDONE` in `state`. */
export interface TaskMessage {
  state: Int32Array;
  shared: Uint8Array;
  length: number;
  details: object;
}

const UNDONE = -1;
/** One to work on, and the next, so that it need not wait for the run. */
const MAX_ORDERS = 2;

interface PoolThread {
  worker: Worker;
  /** The thread sets its one word when it has started. */
  isReady: Int32Array;
  orders: TaskMessage[];
  failure?: Error;
}

export class ThreadPool implements WorkerPool {
  private readonly threads: PoolThread[] = [];
  private readonly spare: Uint8Array[] = [];

  constructor(
    private readonly script: string,
    private maxThreads: number,
  ) {}

  get size(): number {
    return this.threads.length;
  }

  addWorker(): void {
    if (this.size >= this.maxThreads || !this.threads.every(isReady)) return;
    // Loading this would add to every run's start.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const workerData = sharedWord(0);
    let worker: Worker;
    try {
      worker = new Worker(this.script, { workerData });
    } catch {
      this.maxThreads = this.size;
      return;
    }
    const thread: PoolThread = { worker, isReady: workerData, orders: [] };
    // One that fails to start is never ready, and the run goes on without it.
    worker.on("error", (error: Error) => (thread.failure = error)).unref();
    this.threads.push(thread);
  }

  offer(bytes: Uint8Array, details: object, maxResultBytes: number): PoolTask | undefined {
    for (const thread of this.threads)
      thread.orders = thread.orders.filter((order) => !isDone(order));
    const [thread] = this.threads.filter(isReady).sort((a, b) => a.orders.length - b.orders.length);
    if (!thread || thread.orders.length >= MAX_ORDERS) return undefined;
    const shared = this.roomFor(Math.max(bytes.length, maxResultBytes));
    shared.set(bytes);
    const order = { state: sharedWord(UNDONE), shared, length: bytes.length, details };
    thread.orders.push(order);
    thread.worker.postMessage(order);
    return { isDone: () => isDone(order), result: () => this.resultOf(order, thread) };
  }

  close(): void {
    for (const { worker } of this.threads.splice(0)) void worker.terminate();
  }

  private async resultOf(order: TaskMessage, thread: PoolThread): Promise<Uint8Array> {
    while (!isDone(order)) {
      if (thread.failure) throw thread.failure;
      // Listening keeps the process alive meanwhile.
      await once(thread.worker, "message");
    }
    this.spare.push(order.shared);
    return order.shared.subarray(0, order.state[0]);
  }

  private roomFor(bytes: number): Uint8Array {
    const spare = this.spare.pop();
    return spare && spare.length >= bytes
      ? spare
      : new Uint8Array(new SharedArrayBuffer(2 * bytes));
  }
}

function isReady(thread: PoolThread): boolean {
  return Atomics.load(thread.isReady, 0) === 1;
}

function isDone({ state }: TaskMessage): boolean {
  return Atomics.load(state, 0) !== UNDONE;
}

function sharedWord(value: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4)).fill(value);
}
