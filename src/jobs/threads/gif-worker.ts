// The entry of a thread that packs a GIF's frames, for io/crew.ts.
import { parentPort, workerData } from "node:worker_threads";
import { LzwCompressor, type LzwOptions } from "../../encode/gif/compressor.js";
import type { TaskMessage } from "../../io/thread-pool.js";

const packer = new LzwCompressor();
parentPort!.on("message", ({ state, shared, length, details }: TaskMessage) => {
  const blocks = packer.compress(shared.subarray(0, length), details as LzwOptions);
  shared.set(blocks);
  Atomics.store(state, 0, blocks.length);
  parentPort!.postMessage("done");
});
Atomics.store(workerData as Int32Array, 0, 1);
