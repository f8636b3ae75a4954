// The entry point of a thread that compresses the frames of a GIF or a WebP. io/thread-pool.ts
// starts it, and explains the shared memory through which each frame comes and goes.
import { parentPort, workerData } from "node:worker_threads";
import { Scratch } from "../../core/bytes.js";
import { LzwCompressor, type LzwOptions } from "../../encode/gif/compressor.js";
import type { StillOptions } from "../../encode/webp/codec.js";
import { loadWebpCodec } from "../../io/package-files.js";
import type { TaskMessage } from "../../io/thread-pool.js";

type Details = { gif: LzwOptions } | { webp: StillOptions };

const compressor = new LzwCompressor();
const unshared = new Scratch();

async function compress(bytes: Uint8Array, details: Details): Promise<Uint8Array> {
  if ("gif" in details) return compressor.compress(bytes, details.gif);
  const { loadStillEncoder } = await import("../../encode/webp/codec.js");
  // V8 would copy from shared memory to the codec's odd address a byte at a time.
  const rgba = unshared.take(bytes.length);
  rgba.set(bytes);
  return (await loadStillEncoder(loadWebpCodec))(rgba, details.webp);
}

parentPort!.on("message", async ({ state, shared, length, details }: TaskMessage) => {
  const result = await compress(shared.subarray(0, length), details as Details);
  shared.set(result);
  Atomics.store(state, 0, result.length);
  parentPort!.postMessage("done");
});
// This tells the pool that the thread is ready for tasks.
Atomics.store(workerData as Int32Array, 0, 1);
