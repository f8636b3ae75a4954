// The entry of a thread that packs a GIF's frames, for io/crew.ts.
import { parentPort, workerData } from "node:worker_threads";
import { Packer, type Packing } from "../../encode/gif/packer.js";
import type { Order } from "../../io/crew.js";

const packer = new Packer();
parentPort!.on("message", ({ state, shared, length, details }: Order) => {
  const blocks = packer.pack(shared.subarray(0, length), details as Packing);
  shared.set(blocks);
  Atomics.store(state, 0, blocks.length);
  parentPort!.postMessage("done");
});
Atomics.store(workerData as Int32Array, 0, 1);
