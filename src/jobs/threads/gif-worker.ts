// The entry point of a thread that compresses a GIF's frames. io/thread-pool.ts starts it, and
// explains the shared memory through which each frame comes and goes.
import { parentPort, workerData } from "node:worker_threads";
import { LzwCompressor, type LzwOptions } from "../../encode/gif/compressor.js";
import type { TaskMessage } from "../../io/thread-pool.js";

const compressor = new LzwCompressor();
parentPort!.on("message", ({ state, shared, length, details }: TaskMessage) => {
  const blocks = compressor.compress(shared.subarray(0, length), details as LzwOptions);
  shared.set(blocks);
  Atomics.store(state, 0, blocks.length);
  parentPort!.postMessage("done");
});
// This tells the pool that the thread is ready for tasks.
Atomics.store(workerData as Int32Array, 0, 1);
