// Compresses a film's frames in order, with the help of a worker pool. A frame goes to a worker if
// one is free, and is otherwise compressed here, so no byte depends on the number of threads.
import type { EncodeContext, PoolTask, WorkerPool } from "./system.js";

/** For each thread, this many frames may be queued behind one that is not done. */
const MAX_QUEUED_PER_THREAD = 3;

export interface FrameCompressor<Frame> {
  /** Compresses a frame on this thread. The result is valid until the next call. */
  compress(frame: Frame): Uint8Array;
  /** Offers a frame to the pool. If no worker takes it, this may add one for the frames to come. */
  offer(frame: Frame, pool: WorkerPool): PoolTask | undefined;
}

/**
 * Yields each frame with its compressed bytes, which are valid until the next. By then later frames
 * may have been drawn, so the frame's own pixels must not be read.
 */
export async function* compressInOrder<Frame>(
  frames: AsyncIterable<Frame>,
  compressor: FrameCompressor<Frame>,
  { system, threads, onQueued }: EncodeContext,
): AsyncGenerator<[Frame, Uint8Array]> {
  const pool = threads > 1 ? system.createWorkerPool(threads - 1) : undefined;
  const queue: { frame: Frame; task: PoolTask }[] = [];
  async function takeOldest(): Promise<[Frame, Uint8Array]> {
    const { frame, task } = queue.shift()!;
    onQueued(queue.length);
    return [frame, await task.result()];
  }
  try {
    for await (const frame of frames) {
      const task = pool && compressor.offer(frame, pool);
      if (!task && queue.length === 0) {
        yield [frame, compressor.compress(frame)];
        continue;
      }
      queue.push({ frame, task: task ?? toFinishedTask(compressor.compress(frame)) });
      while (queue[0]?.task.isDone() || queue.length > MAX_QUEUED_PER_THREAD * (pool!.size + 1))
        yield await takeOldest();
    }
    while (queue.length > 0) yield await takeOldest();
  } finally {
    pool?.close();
  }
}

/** Lets a frame that was compressed on this thread wait in the queue with those of the workers. */
function toFinishedTask(bytes: Uint8Array): PoolTask {
  const copy = bytes.slice();
  return { isDone: () => true, result: async () => copy };
}
