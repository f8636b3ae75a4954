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

async function loadCompress(details: Details): Promise<(bytes: Uint8Array) => Uint8Array> {
  if ("gif" in details) return (bytes) => compressor.compress(bytes, details.gif);
  const { loadStillEncoder } = await import("../../encode/webp/codec.js");
  const encodeStill = await loadStillEncoder(loadWebpCodec);
  return (bytes) => {
    // V8 would copy from shared memory to the codec's odd address a byte at a time.
    const rgba = unshared.take(bytes.length);
    rgba.set(bytes);
    return encodeStill(rgba, details.webp);
  };
}

parentPort!.on("message", async ({ state, shared, length, details }: TaskMessage) => {
  // Another task may start while this one waits, so the reused buffers are touched only after.
  const compress = await loadCompress(details as Details);
  const result = compress(shared.subarray(0, length));
  shared.set(result);
  Atomics.store(state, 0, result.length);
  parentPort!.postMessage("done");
});
// This tells the pool that the thread is ready for tasks.
Atomics.store(workerData as Int32Array, 0, 1);
