import { Scratch } from "../../core/bytes.js";
import { areaOf } from "../../core/geometry.js";
import type { PoolTask, WorkerPool } from "../../core/system.js";
import type { PixelRuns } from "../../render/film/patch.js";
import { type GifFrame, writeFrameBlocks } from "./blocks.js";
import { LzwCompressor, type LzwOptions, maxPackedBytes } from "./compressor.js";

export type UncompressedFrame = GifFrame & PixelRuns & Pick<LzwOptions, "maskWith">;

/** A thread repays its start if the frames to come look like having this many bytes of runs. */
const WORTH_A_THREAD = 24_000_000;
/** A patch is packed in several ways. */
const WAYS_PER_PATCH = 2.5;
/** Handing over fewer bytes of runs costs more than packing them. More would take too much memory. */
const [MIN_TO_HAND_OVER, MAX_TO_HAND_OVER] = [1 << 13, 1 << 25];
/** For each thread: how many frames may wait for an earlier one. */
const MAX_WAITING = 3;

export class FrameWriter {
  private readonly packer = new LzwCompressor();
  private readonly scratch = new Scratch();

  /** Valid until the next frame. */
  write(frame: UncompressedFrame): Uint8Array {
    return writeFrameBlocks(
      frame,
      this.packer.compress(frame.stripes, packingOf(frame)),
      this.scratch,
    );
  }

  /** The same for the rest of the film. A frame goes to one of the crew if any is free, and else is packed here. */
  async *writeAll(
    frames: AsyncIterable<UncompressedFrame>,
    framesLeft: number,
    crew: WorkerPool | undefined,
  ): AsyncGenerator<Uint8Array> {
    const waiting: [GifFrame, PoolTask][] = [];
    const first = async () => {
      const [frame, errand] = waiting.shift()!;
      return writeFrameBlocks(frame, await errand.result(), this.scratch);
    };
    try {
      for await (const frame of frames) {
        const errand = crew && handedOver(frame, --framesLeft, crew);
        if (!errand && waiting.length === 0) yield this.write(frame);
        else {
          waiting.push([
            frame,
            errand ?? done(this.packer.compress(frame.stripes, packingOf(frame))),
          ]);
          while (waiting[0]?.[1].isDone() || waiting.length > MAX_WAITING * (crew!.size + 1))
            yield await first();
        }
      }
      while (waiting.length > 0) yield await first();
    } finally {
      crew?.close();
    }
  }
}

/** If no thread is free, it may hire one for the frames to come. */
function handedOver(
  frame: UncompressedFrame,
  framesLeft: number,
  crew: WorkerPool,
): PoolTask | undefined {
  const { stripes, maskWith } = frame;
  if (stripes.length < MIN_TO_HAND_OVER || stripes.length > MAX_TO_HAND_OVER) return undefined;
  const packing = packingOf(frame);
  const errand = crew.offer(stripes, packing, maxPackedBytes(packing));
  const workLeft = stripes.length * (maskWith === undefined ? 1 : WAYS_PER_PATCH) * framesLeft;
  if (!errand && workLeft > WORTH_A_THREAD * (crew.size + 1)) crew.addWorker();
  return errand;
}

function packingOf({ box, depth, maskWith }: UncompressedFrame): LzwOptions {
  return { pixels: areaOf(box), depth, maskWith };
}

function done(blocks: Uint8Array): PoolTask {
  const copy = blocks.slice();
  return { isDone: () => true, result: async () => copy };
}
