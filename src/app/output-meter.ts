import { LifeError } from "../core/errors.js";
import { formatBytes } from "../core/text.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";

/**
 * Counts the frames and bytes of an output as it is made, and throws as soon as it is larger than
 * --max-bytes or its format allows.
 */
export class OutputMeter {
  /** This includes the bytes that the encoder has made but is still holding back. */
  bytes = 0;
  frames = 0;
  /** How many of those frames have not reached `bytes` yet, because threads have run ahead. */
  queuedFrames = 0;

  constructor(
    private readonly name: OutputName,
    private readonly maxBytes = Infinity,
  ) {}

  async *countFrames<Frame>(frames: AsyncIterable<Frame>): AsyncGenerator<Frame> {
    for await (const frame of frames) {
      this.frames++;
      yield frame;
    }
  }

  async *countBytes(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      this.recordSize(bytes);
      yield chunk;
    }
  }

  /** Records the output's total size so far, and throws if it is over a limit. */
  recordSize(bytes: number): void {
    const { name, maxBytes } = this;
    const { byteLimit = Infinity, shrinkAdvice } = OUTPUTS[name];
    this.bytes = bytes;
    if (bytes <= Math.min(maxBytes, byteLimit)) return;
    if (maxBytes < byteLimit) {
      const problem = `the output is larger than --max-bytes allows (${formatBytes(maxBytes)})`;
      throw new LifeError("limit", problem, `To shrink it, try ${shrinkAdvice}.`);
    }
    const problem = `the picture is too busy for ${name.toUpperCase()}: it is past the limit of ${formatBytes(byteLimit)}`;
    throw new LifeError("limit", problem, `Write .webp or .mp4, or try ${shrinkAdvice}.`);
  }
}
