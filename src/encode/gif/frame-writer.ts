// Compresses a GIF's frames and writes them in order. A frame goes to a worker thread if one is
// free, and is otherwise compressed here, so the bytes do not depend on the number of threads.
import { Scratch } from "../../core/bytes.js";
import { areaOf } from "../../core/geometry.js";
import type { PoolTask, WorkerPool } from "../../core/system.js";
import type { PixelRuns } from "../../render/film/patch.js";
import { type GifFrame, writeFrameBlocks } from "./blocks.js";
import { LzwCompressor, type LzwOptions, maxCompressedBytes } from "./compressor.js";

export type UncompressedFrame = GifFrame & PixelRuns & Pick<LzwOptions, "maskWith">;

/** A worker repays its start if each thread looks likely to get this many more bytes of runs. */
const MIN_BYTES_PER_THREAD = 24_000_000;
/** A patch is compressed in several versions, so it counts as this many times its bytes. */
const VERSIONS_PER_PATCH = 2.5;
/** Fewer bytes of runs than this cost more to send to a worker than to compress here. */
const MIN_TASK_BYTES = 1 << 13;
/** More bytes than this would take too much memory to send. */
const MAX_TASK_BYTES = 1 << 25;
/** For each thread, this many frames may be queued behind one that is not done. */
const MAX_QUEUED_PER_THREAD = 3;

export class FrameWriter {
  private readonly compressor = new LzwCompressor();
  private readonly scratch = new Scratch();

  /** Writes one frame on this thread. The bytes are valid until the next frame is written. */
  write(frame: UncompressedFrame): Uint8Array {
    return writeFrameBlocks(frame, this.compress(frame), this.scratch);
  }

  /** Writes the rest of the film with the pool's help, and then closes the pool and the writer. */
  async *writeAll(
    frames: AsyncIterable<UncompressedFrame>,
    framesLeft: number,
    pool: WorkerPool | undefined,
  ): AsyncGenerator<Uint8Array> {
    const queue: { frame: GifFrame; task: PoolTask }[] = [];
    const writeOldest = async () => {
      const { frame, task } = queue.shift()!;
      return writeFrameBlocks(frame, await task.result(), this.scratch);
    };
    try {
      for await (const frame of frames) {
        framesLeft--;
        const task = pool && offerToPool(frame, framesLeft, pool);
        if (!task && queue.length === 0) {
          yield this.write(frame);
          continue;
        }
        queue.push({ frame, task: task ?? toFinishedTask(this.compress(frame)) });
        while (queue[0]?.task.isDone() || queue.length > MAX_QUEUED_PER_THREAD * (pool!.size + 1))
          yield await writeOldest();
      }
      while (queue.length > 0) yield await writeOldest();
    } finally {
      pool?.close();
      this.compressor.close();
    }
  }

  private compress(frame: UncompressedFrame): Uint8Array {
    return this.compressor.compress(frame.stripes, lzwOptionsOf(frame));
  }
}

/** If no worker is free to take the frame, this may add one for the frames to come. */
function offerToPool(
  frame: UncompressedFrame,
  framesLeft: number,
  pool: WorkerPool,
): PoolTask | undefined {
  const { stripes, maskWith } = frame;
  if (stripes.length < MIN_TASK_BYTES || stripes.length > MAX_TASK_BYTES) return undefined;
  const options = lzwOptionsOf(frame);
  const task = pool.offer(stripes, options, maxCompressedBytes(options));
  const bytesLeft = stripes.length * (maskWith === undefined ? 1 : VERSIONS_PER_PATCH) * framesLeft;
  if (!task && bytesLeft > MIN_BYTES_PER_THREAD * (pool.size + 1)) pool.addWorker();
  return task;
}

function lzwOptionsOf({ box, minCodeSize, maskWith }: UncompressedFrame): LzwOptions {
  return { pixels: areaOf(box), minCodeSize, maskWith };
}

/** Lets a frame that was compressed on this thread wait in the queue with those of the workers. */
function toFinishedTask(imageData: Uint8Array): PoolTask {
  const copy = imageData.slice();
  return { isDone: () => true, result: async () => copy };
}
