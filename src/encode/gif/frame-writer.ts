// Compresses a GIF's frames and writes them in order.
import { Scratch } from "../../core/bytes.js";
import { areaOf } from "../../core/geometry.js";
import { compressInOrder } from "../../core/pool-queue.js";
import type { EncodeContext, PoolTask, WorkerPool } from "../../core/system.js";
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

export class FrameWriter {
  private readonly compressor = new LzwCompressor();
  private readonly scratch = new Scratch();

  /** Writes one frame on this thread. The bytes are valid until the next frame is written. */
  write(frame: UncompressedFrame): Uint8Array {
    return writeFrameBlocks(frame, this.compress(frame), this.scratch);
  }

  /** Writes the rest of the film, on as many threads as pay, and then closes the writer. */
  async *writeAll(
    frames: AsyncIterable<UncompressedFrame>,
    framesLeft: number,
    context: EncodeContext,
  ): AsyncGenerator<Uint8Array> {
    const compressor = {
      compress: (frame: UncompressedFrame) => this.compress(frame),
      offer: (frame: UncompressedFrame, pool: WorkerPool) => offerToPool(frame, --framesLeft, pool),
    };
    try {
      for await (const [frame, imageData] of compressInOrder(frames, compressor, context))
        yield writeFrameBlocks(frame, imageData, this.scratch);
    } finally {
      this.compressor.close();
    }
  }

  private compress(frame: UncompressedFrame): Uint8Array {
    return this.compressor.compress(frame.stripes, lzwOptionsOf(frame));
  }
}

function offerToPool(
  frame: UncompressedFrame,
  framesLeft: number,
  pool: WorkerPool,
): PoolTask | undefined {
  const { stripes, maskWith } = frame;
  if (stripes.length < MIN_TASK_BYTES || stripes.length > MAX_TASK_BYTES) return undefined;
  const gif = lzwOptionsOf(frame);
  const task = pool.offer(stripes, { gif }, maxCompressedBytes(gif));
  const bytesLeft = stripes.length * (maskWith === undefined ? 1 : VERSIONS_PER_PATCH) * framesLeft;
  if (!task && bytesLeft > MIN_BYTES_PER_THREAD * (pool.size + 1)) pool.addWorker();
  return task;
}

function lzwOptionsOf({ box, minCodeSize, maskWith }: UncompressedFrame): LzwOptions {
  return { pixels: areaOf(box), minCodeSize, maskWith };
}
