// Threads that help one run. An errand's bytes go both ways in shared memory, with a word that says when it
// is done. So the run need not let its event loop turn to learn that, and no buffers pile up. Pool
// libraries answer only through the event loop.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import type { Crew, Errand } from "../core/workshop.js";

/** What a thread is sent. The result replaces the bytes, and then its length replaces `UNDONE` in `state`. */
export interface Order {
  state: Int32Array;
  shared: Uint8Array;
  length: number;
  details: object;
}

const UNDONE = -1;
/** One to work on, and the next, so that it need not wait for the run. */
const MOST_IN_HAND = 2;

interface Hand {
  worker: Worker;
  /** The thread sets its one word when it has started. */
  isReady: Int32Array;
  orders: Order[];
  failure?: Error;
}

export class ThreadCrew implements Crew {
  private readonly hands: Hand[] = [];
  private readonly spare: Uint8Array[] = [];

  constructor(
    private readonly script: string,
    private readonly mostThreads: number,
  ) {}

  get size(): number {
    return this.hands.length;
  }

  hire(): void {
    if (this.size >= this.mostThreads || !this.hands.every(isReady)) return;
    // Loading this would add to every run's start.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const workerData = sharedWord(0);
    const worker = new Worker(this.script, { workerData });
    const hand: Hand = { worker, isReady: workerData, orders: [] };
    // One that fails to start is never ready, and the run goes on without it.
    worker.on("error", (error: Error) => (hand.failure = error)).unref();
    this.hands.push(hand);
  }

  offer(bytes: Uint8Array, details: object, mostResultBytes: number): Errand | undefined {
    for (const hand of this.hands) hand.orders = hand.orders.filter((order) => !isDone(order));
    const [hand] = this.hands.filter(isReady).sort((a, b) => a.orders.length - b.orders.length);
    if (!hand || hand.orders.length >= MOST_IN_HAND) return undefined;
    const shared = this.roomFor(Math.max(bytes.length, mostResultBytes));
    shared.set(bytes);
    const order = { state: sharedWord(UNDONE), shared, length: bytes.length, details };
    hand.orders.push(order);
    hand.worker.postMessage(order);
    return { isDone: () => isDone(order), result: () => this.resultOf(order, hand) };
  }

  dismiss(): void {
    for (const { worker } of this.hands.splice(0)) void worker.terminate();
  }

  private async resultOf(order: Order, hand: Hand): Promise<Uint8Array> {
    while (!isDone(order)) {
      if (hand.failure) throw hand.failure;
      // Listening keeps the process alive meanwhile.
      await once(hand.worker, "message");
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

function isReady(hand: Hand): boolean {
  return Atomics.load(hand.isReady, 0) === 1;
}

function isDone({ state }: Order): boolean {
  return Atomics.load(state, 0) !== UNDONE;
}

function sharedWord(value: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4)).fill(value);
}
